// The read-only form in which offices publish notices. Anyone may open it: each section carries its own key, as
// Hancom's "한글 문서 파일 구조: 배포용 문서" describes.
import { createDecipheriv } from 'node:crypto';

const RECORD_HEADER_BYTES = 4;
const KEY_RECORD_BYTES = 256;
const SEED_BYTES = 4;
const AES_BYTES = 16;

/** The `rand()` of Microsoft's C library. */
function randomFrom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 214_013) + 2_531_011) | 0;
    return (state >> 16) & 0x7fff;
  };
}

/** The record is masked with runs of random bytes. Its seed also says where in it the key lies. */
export function keyIn(record: Buffer): Uint8Array {
  const seed = record.readInt32LE(0);
  const random = randomFrom(seed);
  const mask: number[] = [];
  while (mask.length < KEY_RECORD_BYTES) {
    const byte = random() & 0xff;
    mask.push(...Array<number>((random() & 0xf) + 1).fill(byte));
  }
  const start = SEED_BYTES + (seed & 0xf);
  return record.subarray(start, start + AES_BYTES).map((byte, index) => byte ^ (mask[start + index] ?? 0));
}

export function decryptSection(section: Buffer): Buffer {
  const key = keyIn(section.subarray(RECORD_HEADER_BYTES));
  const cipher = createDecipheriv('aes-128-ecb', key, null).setAutoPadding(false);
  return cipher.update(section.subarray(RECORD_HEADER_BYTES + KEY_RECORD_BYTES));
}

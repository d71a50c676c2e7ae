import { createHash } from 'node:crypto';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const DIGEST_BYTES = new Map([
  ['md5', 16],
  ['sha1', 20],
  ['sha256', 32],
  ['sha512', 64],
]);

function fromBase32(text: string): Buffer {
  const bits = [...text.toUpperCase()].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  return Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
}

/** As `sha1:HEX`. Tools write a digest in base 16, 32 or 64, and only its length tells which. */
export function parseDigest(field: string | undefined): string | undefined {
  const [, label = '', value = ''] = /^([\w-]+):\s*([\w+/-]+)=*$/.exec(field ?? '') ?? [];
  const algorithm = label.toLowerCase().replace('-', '');
  const bytes = DIGEST_BYTES.get(algorithm) ?? 0;
  const base = bytes > 0 && [4, 5, 6].find((bits) => value.length === Math.ceil((bytes * 8) / bits));
  if (!base) return undefined;
  const digest = base === 5 ? fromBase32(value) : Buffer.from(value, base === 4 ? 'hex' : 'base64');
  return `${algorithm}:${digest.toString('hex')}`;
}

/** Takes bytes, and then says whether they have the digest. Any bytes pass if there is none that we know. */
export function digestCheck(field: string | undefined): { add(bytes: Buffer): void; passes(): boolean } {
  const [algorithm, expected] = parseDigest(field)?.split(':') ?? [];
  const hash = algorithm === undefined ? undefined : createHash(algorithm);
  return { add: (bytes) => void hash?.update(bytes), passes: () => hash?.digest('hex') === expected };
}

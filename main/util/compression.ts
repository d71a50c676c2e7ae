import { hash } from 'node:crypto';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** On real sites, level 6 takes 1.6 to 2 times as long and saves only a further 2% of the body. */
const DEFLATE_LEVEL = 3;

/** A body as it is stored: raw deflate. */
export function compress(body: Uint8Array): Uint8Array {
  // zlib returns a view of a larger buffer, all of which would be copied to another thread.
  return new Uint8Array(deflateRawSync(body, { level: DEFLATE_LEVEL }));
}

export function decompress(packed: Uint8Array): Buffer {
  return inflateRawSync(packed);
}

/** SHA-256, in base64. */
export function checksumOf(body: Uint8Array): string {
  return hash('sha256', body, 'base64');
}

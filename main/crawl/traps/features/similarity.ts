import { mix, mixSigned } from './hash.ts';
import { Piece, splitWords } from './words.ts';

const BUCKETS = 48;
const EMPTY = 0xffffffff;
/** The share of equal buckets that makes two texts nearly the same: a changed line passes, a new paragraph not. */
const MIN_AGREEMENT_SHARE = 0.85;

function addShingles(block: string, minima: Uint32Array): void {
  const { count, pieces, hashes } = splitWords(block);
  let last = 0;
  let beforeLast = 0;
  for (let at = 0; at < count; at++) {
    if (pieces[at] === Piece.stop) continue;
    const word = hashes[at] ?? 0;
    const shingle = mixSigned((last + Math.imul(beforeLast, 31)) | 0, word) >>> 0;
    // With both sides known to be unsigned, V8 divides integers and not doubles.
    const bucket = shingle % (BUCKETS >>> 0);
    if (shingle < (minima[bucket] ?? 0)) minima[bucket] = shingle;
    beforeLast = last;
    last = word;
  }
}

/** A one-permutation MinHash of three-word shingles: a byte for each bucket, 0 where it stayed empty. */
export function similarityOf(blocks: string[]): string {
  const minima = new Uint32Array(BUCKETS).fill(EMPTY);
  for (const block of blocks) addShingles(block, minima);
  return Buffer.from(Array.from(minima, (hash) => (hash === EMPTY ? 0 : 1 + (mix(hash, 0) % 255)))).toString('base64');
}

/** Whether two similarity hashes come from nearly the same text. Pages without text are like nothing. */
export function nearlySame(a: string, b: string): boolean {
  const first = Buffer.from(a, 'base64');
  const second = Buffer.from(b, 'base64');
  if (first.length !== second.length) return false;
  const used = first.filter((byte, bucket) => byte !== 0 || second[bucket] !== 0).length;
  const agreeing = first.filter((byte, bucket) => byte !== 0 && second[bucket] === byte).length;
  return used > 0 && agreeing >= used * MIN_AGREEMENT_SHARE;
}

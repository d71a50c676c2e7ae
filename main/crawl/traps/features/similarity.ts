import { mix, mixSigned } from './hash.ts';
import { Piece, type Words } from './words.ts';

const BUCKETS = 48;
const EMPTY = 0xffffffff;
/** The share of equal buckets that makes two texts nearly the same: a changed line passes, a new paragraph not. */
const MIN_AGREEMENT_SHARE = 0.85;

/** A one-permutation MinHash of the three-word shingles in a page's blocks. */
export class Shingles {
  private readonly minima = new Uint32Array(BUCKETS).fill(EMPTY);
  private last = 0;
  private beforeLast = 0;

  startBlock(): void {
    this.last = this.beforeLast = 0;
  }

  add({ count, pieces, hashes }: Words): void {
    const { minima } = this;
    for (let at = 0; at < count; at++) {
      if (pieces[at] === Piece.stop) continue;
      const word = hashes[at] ?? 0;
      const shingle = mixSigned((this.last + Math.imul(this.beforeLast, 31)) | 0, word) >>> 0;
      // With both sides known to be unsigned, V8 divides integers and not doubles.
      const bucket = shingle % (BUCKETS >>> 0);
      if (shingle < (minima[bucket] ?? 0)) minima[bucket] = shingle;
      this.beforeLast = this.last;
      this.last = word;
    }
  }

  /** A byte for each bucket, 0 where it stayed empty. */
  toString(): string {
    const bytes = this.minima.map((hash) => (hash === EMPTY ? 0 : 1 + (mix(hash, 0) % 255)));
    return Buffer.from(bytes).toString('base64');
  }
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

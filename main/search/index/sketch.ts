// A MinHash of a page's pairs of words, for telling how alike two pages are.
import { hashPair } from '../analysis/hash.ts';
import type { StemSet } from './term-dictionary.ts';

/** A byte for each bin. A pair's low six bits choose its bin, and the other 26 compete for the minimum. */
const SKETCH_BYTES = 64;
const EMPTY_BIN = 1 << 26;

/** Leaves out the title's words, so that "Plumber in Leeds" and "Plumber in York" come out alike. Empty bins are 0. */
export function sketchOf(hashes: Int32Array, title: StemSet): Uint8Array {
  const minima = new Int32Array(SKETCH_BYTES).fill(EMPTY_BIN);
  let last = 0;
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] ?? 0;
    if (title.has(hash)) continue;
    const pair = hashPair(last, hash);
    const bin = pair & (SKETCH_BYTES - 1);
    if (pair >>> 6 < (minima[bin] ?? 0)) minima[bin] = pair >>> 6;
    last = hash;
  }
  return new Uint8Array(minima.map((value) => (value === EMPTY_BIN ? 0 : 1 + (value % 255))));
}

/** Whether two pages have about this share of their pairs in common, or more. */
export function resemble(one: Uint8Array, other: Uint8Array, share: number): boolean {
  const maxDifferent = (1 - share) * SKETCH_BYTES;
  let same = 0;
  let used = 0;
  for (let bin = 0; bin < SKETCH_BYTES; bin++) {
    if (one[bin] === 0 && other[bin] === 0) continue;
    used++;
    if (one[bin] === other[bin]) same++;
    else if (used - same > maxDifferent) return false;
  }
  return used > 0 && same / used >= share;
}

// A MinHash of a page's pairs of words, for telling how alike two pages are.
import { hashPair } from '../analysis/hash.ts';
import type { StemSet } from './stem-set.ts';

export const SKETCH_BYTES = 64;

/** Leaves out the title's words, so that pages made by swapping those come out alike. A zero marks an empty bin. */
export function sketchOf(hashes: Int32Array, title: StemSet): Uint8Array {
  const least = new Int32Array(SKETCH_BYTES).fill(1 << 26);
  let last = 0;
  for (let at = 0; at < hashes.length; at++) {
    const hash = hashes[at] ?? 0;
    if (title.has(hash)) continue;
    const pair = hashPair(last, hash);
    const bin = pair & (SKETCH_BYTES - 1);
    if (pair >>> 6 < (least[bin] ?? 0)) least[bin] = pair >>> 6;
    last = hash;
  }
  const sketch = new Uint8Array(SKETCH_BYTES);
  least.forEach((value, bin) => (sketch[bin] = value === 1 << 26 ? 0 : 1 + (value % 255)));
  return sketch;
}

/** Whether two pages have about this share of their pairs in common, or more. */
export function resemble(one: Uint8Array, other: Uint8Array, share: number): boolean {
  const mostUnlike = (1 - share) * SKETCH_BYTES;
  let same = 0;
  let used = 0;
  for (let bin = 0; bin < SKETCH_BYTES; bin++) {
    if (one[bin] === 0 && other[bin] === 0) continue;
    used++;
    if (one[bin] === other[bin]) same++;
    else if (used - same > mostUnlike) return false;
  }
  return used > 0 && same / used >= share;
}

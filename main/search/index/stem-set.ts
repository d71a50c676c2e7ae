import { hashOf, type TermIds } from './lexicon.ts';

/** A few stems, to be asked about for every word of a page. Most answers need no look-up. */
export class StemSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(256);

  constructor(...lists: TermIds[]) {
    for (const terms of lists) {
      for (const term of terms) {
        this.hashes.add(hashOf(term));
        this.maybe[hashOf(term) & 255] = 1;
      }
    }
  }

  has(hash: number): boolean {
    return this.maybe[hash & 255] === 1 && this.hashes.has(hash);
  }
}

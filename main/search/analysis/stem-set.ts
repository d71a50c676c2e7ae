import type { Term } from './terms.ts';

/** A few stems, to be asked about for every word of a page. Most answers need no look-up. */
export class StemSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(64);

  constructor(terms: readonly Term[]) {
    for (const { hash } of terms) {
      this.hashes.add(hash);
      this.maybe[hash & 63] = 1;
    }
  }

  has({ hash }: Term): boolean {
    return this.maybe[hash & 63] === 1 && this.hashes.has(hash);
  }
}

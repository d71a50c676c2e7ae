import { hashOf, type TermIds } from './term-dictionary.ts';

/** A few stems' hashes, tested against every word of a page. A table by low byte answers most tests without the Set. */
export class StemSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(256);

  constructor(...lists: TermIds[]) {
    for (const term of lists.flatMap((terms) => [...terms])) {
      this.hashes.add(hashOf(term));
      this.maybe[hashOf(term) & 255] = 1;
    }
  }

  has(hash: number): boolean {
    return this.maybe[hash & 255] === 1 && this.hashes.has(hash);
  }
}

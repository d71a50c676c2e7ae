const SLOTS = 4096;

/** The hashes of a few words, to be asked about for every word of a page. Most answers need no look-up. */
export class WordSet {
  private readonly hashes = new Set<number>();
  private readonly maybe = new Uint8Array(SLOTS);

  add(hash: number): void {
    this.hashes.add(hash);
    this.maybe[hash & (SLOTS - 1)] = 1;
  }

  has(hash: number): boolean {
    return this.maybe[hash & (SLOTS - 1)] === 1 && this.hashes.has(hash);
  }
}

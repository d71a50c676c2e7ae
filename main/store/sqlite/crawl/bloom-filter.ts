const BITS_PER_KEY = 12;
const PROBES = 6;

/** Says "no" or "maybe". At capacity about 0.4% of its answers for new keys are "maybe". */
export class BloomFilter {
  private readonly words: Uint32Array;
  private readonly mask: number;
  private bitsSet = 0;
  private keys = 0;

  constructor(readonly capacity: number) {
    const bits = 2 ** Math.min(31, Math.ceil(Math.log2(Math.max(capacity * BITS_PER_KEY, 32))));
    this.words = new Uint32Array(bits / 32);
    this.mask = bits - 1;
  }

  get fill(): number {
    return this.bitsSet / (this.mask + 1);
  }

  get overfull(): boolean {
    return this.keys > this.capacity;
  }

  add(key: string): void {
    this.keys++;
    this.probe(key, true);
  }

  mayHave(key: string): boolean {
    return this.probe(key, false);
  }

  /** Double hashing: probe i looks at `first + i * second`. */
  private probe(key: string, set: boolean): boolean {
    let first = 0x811c9dc5;
    let second = key.length;
    for (let i = 0; i < key.length; i++) {
      const code = key.charCodeAt(i);
      first = Math.imul(first ^ code, 0x01000193);
      second = Math.imul(second + code, 0x9e3779b1) ^ (second >>> 15);
    }
    first ^= first >>> 16;
    second = (second ^ (second >>> 13)) | 1;
    for (let i = 0; i < PROBES; i++) {
      const bit = (first + Math.imul(i, second)) & this.mask;
      const word = this.words[bit >>> 5] ?? 0;
      if (word & (1 << bit)) continue;
      if (!set) return false;
      this.words[bit >>> 5] = word | (1 << bit);
      this.bitsSet++;
    }
    return true;
  }
}

import { codeOf } from './keys.ts';
import { keyBytes, keyLength, keyStart, records, SCRATCH, type TermIds } from './lexicon.ts';

/** Further distinct words of one page are not indexed. */
export const MAX_KEYS = 250_000;
const HEX = Buffer.from('0123456789abcdef');

// These three go together. A term's record holds its place in them, which spares a look-up for every word of the page.
const ids = new Int32Array(MAX_KEYS);
const weights = new Float32Array(MAX_KEYS);
const fields = new Uint8Array(MAX_KEYS);

/** Adds up the words of one page, or of the links to it. Only the newest tally of a thread may be used. */
export class KeyTally {
  private count = 0;
  private bytes = 0;
  private readonly labels = new Map<string, { weight: number; fields: number }>();

  addTerms(found: TermIds, weight: number, bits: number): void {
    for (let at = 0; at < found.length; at++) {
      const id = found[at] ?? 0;
      const place = records[id + SCRATCH] ?? 0;
      if (place < this.count && ids[place] === id) {
        weights[place] = (weights[place] ?? 0) + weight;
        fields[place] = (fields[place] ?? 0) | bits;
      } else if (this.count < MAX_KEYS) {
        ids[this.count] = id;
        weights[this.count] = weight;
        fields[this.count] = bits;
        records[id + SCRATCH] = this.count++;
        this.bytes += keyLength(id) + 3;
      }
    }
  }

  addLabel(label: string, weight: number, bits: number): void {
    const known = this.labels.get(label);
    this.labels.set(label, { weight: weight + (known?.weight ?? 0), fields: bits | (known?.fields ?? 0) });
  }

  /** The keys, each followed by a space. */
  toString(): string {
    const [from, to] = [keyBytes, Buffer.allocUnsafe(this.bytes)];
    for (let place = 0, end = 0; place < this.count; place++) {
      const id = ids[place] ?? 0;
      for (let at = keyStart(id), last = at + keyLength(id); at < last; at++) to[end++] = from[at] ?? 0;
      const code = codeOf(weights[place] ?? 0, fields[place] ?? 0);
      to[end++] = HEX[code >> 4] ?? 0;
      to[end++] = HEX[code & 15] ?? 0;
      to[end++] = 0x20;
    }
    let keys = to.toString();
    for (const [label, sum] of this.labels) {
      keys += `${label}~~${codeOf(sum.weight, sum.fields).toString(16).padStart(2, '0')} `;
    }
    return keys;
  }
}

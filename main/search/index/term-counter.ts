import { codeOf } from './keys.ts';
import { keyBytes, keyLength, keyStart, records, SCRATCH, type TermIds } from './term-dictionary.ts';
import type { Tokenized } from './tokenize.ts';

/** Further distinct words of one page are not indexed. */
const MAX_KEYS = 250_000;
const HEX = Buffer.from('0123456789abcdef');

// Parallel arrays. A term's record holds its row in them, which spares a look-up for every word of the page.
const ids = new Int32Array(MAX_KEYS);
const weights = new Float32Array(MAX_KEYS);
const fields = new Uint8Array(MAX_KEYS);

/** Counts the term frequencies of one page, or of the links to it. They share arrays, so only the newest may be used. */
export class TermCounter {
  private count = 0;
  private bytes = 0;
  private readonly exactTerms = new Map<string, { weight: number; fields: number }>();

  addText({ terms, bigrams, spellings }: Tokenized, weight: number, bits: number): void {
    this.addTerms(terms, weight, bits);
    this.addTerms(bigrams, weight, bits);
    this.addTerms(spellings, weight, bits);
  }

  addTerms(terms: TermIds, weight: number, bits: number): void {
    for (let at = 0; at < terms.length; at++) {
      const id = terms[at] ?? 0;
      const row = records[id + SCRATCH] ?? 0;
      if (row < this.count && ids[row] === id) {
        weights[row] = (weights[row] ?? 0) + weight;
        fields[row] = (fields[row] ?? 0) | bits;
      } else if (this.count < MAX_KEYS) {
        ids[this.count] = id;
        weights[this.count] = weight;
        fields[this.count] = bits;
        records[id + SCRATCH] = this.count++;
        this.bytes += keyLength(id) + 3;
      }
    }
  }

  addExactTerms(terms: string[], weight: number, bits: number): void {
    for (const term of terms) {
      const known = this.exactTerms.get(term);
      this.exactTerms.set(term, { weight: weight + (known?.weight ?? 0), fields: bits | (known?.fields ?? 0) });
    }
  }

  /** The keys, each followed by a space. */
  toString(): string {
    const [from, to] = [keyBytes, Buffer.allocUnsafe(this.bytes)];
    for (let row = 0, end = 0; row < this.count; row++) {
      const id = ids[row] ?? 0;
      for (let at = keyStart(id), last = at + keyLength(id); at < last; at++) to[end++] = from[at] ?? 0;
      const code = codeOf(weights[row] ?? 0, fields[row] ?? 0);
      to[end++] = HEX[code >> 4] ?? 0;
      to[end++] = HEX[code & 15] ?? 0;
      to[end++] = 0x20;
    }
    let keys = to.toString();
    for (const [term, sum] of this.exactTerms) {
      keys += `${term}~~${codeOf(sum.weight, sum.fields).toString(16).padStart(2, '0')} `;
    }
    return keys;
  }
}

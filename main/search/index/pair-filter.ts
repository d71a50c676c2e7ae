// A Bloom filter of a page's neighbouring words. It stands in for positions, at a fraction of their size: most pages
// that have a phrase's words but not the phrase are ruled out without reading their text.
import { hashPair } from '../analysis/hash.ts';
import type { Term } from '../analysis/words.ts';

/** About one absent pair in seven passes. That costs a read of the text, never a wrong result. */
const BITS_PER_PAIR = 4;
const PROBES = 3;
/** Short pages can afford a filter that hardly ever errs. */
const SPARE_BYTES = 48;

function bitOf(pair: number, probe: number, bits: number): number {
  return (((pair + Math.imul(probe, (pair >>> 15) | (pair << 17) | 1)) >>> 0) * 2 ** -32 * bits) | 0;
}

export function pairsOf(terms: readonly Term[]): Int32Array {
  return Int32Array.from(terms.slice(1), ({ hash }, before) => hashPair(terms[before]?.hash ?? 0, hash));
}

/** Each sequence is the hashes of a text's stems. */
export function buildPairFilter(sequences: readonly Int32Array[]): Uint8Array {
  const count = sequences.reduce((sum, terms) => sum + terms.length, 0);
  const filter = new Uint8Array(SPARE_BYTES + Math.ceil((count * BITS_PER_PAIR) / 8));
  for (const terms of sequences) {
    for (let at = 1; at < terms.length; at++) {
      const pair = hashPair(terms[at - 1] ?? 0, terms[at] ?? 0);
      for (let probe = 0; probe < PROBES; probe++) {
        const bit = bitOf(pair, probe, filter.length * 8);
        filter[bit >> 3] = (filter[bit >> 3] ?? 0) | (1 << (bit & 7));
      }
    }
  }
  return filter;
}

/** False only where the page certainly lacks one of the pairs. */
export function mayHavePairs(filter: Uint8Array, pairs: Int32Array): boolean {
  for (const pair of pairs) {
    for (let probe = 0; probe < PROBES; probe++) {
      const bit = bitOf(pair, probe, filter.length * 8);
      if (((filter[bit >> 3] ?? 0) & (1 << (bit & 7))) === 0) return false;
    }
  }
  return true;
}

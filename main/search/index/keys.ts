// The index maps keys to pages and knows nothing else. A key is `STEM~ENDING~WF`: the word's stem, how its form
// differs from that, the level of its weighted count on the page, and the fields that it stands in. A page therefore
// costs one entry for each distinct word, and everything that BM25 needs comes with the list of pages.
import { hashPair } from '../analysis/hash.ts';
import type { Term } from '../analysis/terms.ts';

/** Raise it whenever a page would get other keys, text or signals: older entries are then made again. */
export const ANALYSER_VERSION = 1;

/** The ASCII punctuation that keys may hold. */
export const KEY_PUNCTUATION = '~=_.:+#';

/** Bits. With `anchor`, the weight is that of incoming links and not of the page's own text. */
export const Field = { title: 1, heading: 2, url: 4, anchor: 8 } as const;

const LEVELS = [0, 0.02, 0.15, 0.4, 1, 2, 3, 4, 5.5, 8, 12, 18, 28, 45, 80, 160];
const CODES = Array.from({ length: 256 }, (_, code) => `${code.toString(16).padStart(2, '0')} `);
/** Where one level gives way to the next. */
const STEPS = LEVELS.slice(1).map((level, below) => Math.sqrt(level * (LEVELS[below] ?? 0)));

function codeOf(weight: number, fields: number): string {
  let level = 0;
  while (weight > (STEPS[level] ?? Infinity)) level++;
  return CODES[level * 16 + fields] ?? '';
}

export interface KeyMeaning {
  stem: string;
  form: string;
  weight: number;
  fields: number;
}

export function readKey(key: string): KeyMeaning {
  const [stem = '', ending = '', code = ''] = key.split('~');
  const form = ending ? stem.slice(0, stem.length - parseInt(ending.charAt(0), 36)) + ending.slice(1) : stem;
  const bits = parseInt(code, 16);
  return { stem, form, weight: LEVELS[bits >> 4] ?? 0, fields: bits & 15 };
}

/** How the keys of all forms of a stem begin. */
export function stemPrefix(stem: string): string {
  return `${stem}~`;
}

const LONGEST_LABEL = 12;
const ARTICLES = new Set(['a', 'an', 'the']);

/** A title, heading or anchor text as one term, so that a query can be told to say just the same. Numbering and articles are left out. */
export function labelOf(terms: readonly Term[]): string | undefined {
  const first = terms.findIndex(({ form }) => form >= ':' || !/^\d+$/.test(form));
  const telling = terms.slice(Math.max(first, 0)).filter(({ form }) => !ARTICLES.has(form));
  const named = telling.length > 0 ? telling : terms;
  if (named.length === 0 || named.length > LONGEST_LABEL) return undefined;
  return `=${(named.reduce((hash, term) => hashPair(hash, term.hash), 0) >>> 0).toString(36)}`;
}

/** Further distinct words of one page are not indexed. */
export const MAX_KEYS = 250_000;

/** Adds up the words of one page, or of the links to it. */
export class KeyTally {
  // These three go together. A term remembers its place in them, which spares a look-up for every word of the page.
  private readonly terms: Term[] = [];
  private readonly weights: number[] = [];
  private readonly fields: number[] = [];
  private readonly labels = new Map<string, { weight: number; fields: number }>();

  addTerms(found: readonly Term[], weight: number, bits: number): void {
    const { terms, weights, fields } = this;
    for (const term of found) {
      const { place } = term;
      if (place < terms.length && terms[place] === term) {
        weights[place] = (weights[place] ?? 0) + weight;
        fields[place] = (fields[place] ?? 0) | bits;
      } else if (terms.length < MAX_KEYS) {
        term.place = terms.push(term) - 1;
        weights.push(weight);
        fields.push(bits);
      }
    }
  }

  addLabel(label: string, weight: number, fields: number): void {
    const known = this.labels.get(label);
    this.labels.set(label, { weight: weight + (known?.weight ?? 0), fields: fields | (known?.fields ?? 0) });
  }

  /** The keys, each followed by a space. */
  toString(): string {
    const pieces: string[] = [];
    this.terms.forEach(({ key }, at) => pieces.push(key, codeOf(this.weights[at] ?? 0, this.fields[at] ?? 0)));
    this.labels.forEach(({ weight, fields }, label) => pieces.push(label, '~~', codeOf(weight, fields)));
    return pieces.join('');
  }
}

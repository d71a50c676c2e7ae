// The inverted index maps keys to pages and knows nothing else. A key is `STEM~ENDING~WF`: the word's stem, how its form
// differs from that, the level of its weighted term frequency, and the bits of its fields. `run~0ning~51` says that the
// text has "running" twice, and that the title has it. So all that BM25 needs comes with the posting list.
import type { Term } from '../analysis/words.ts';

/**
 * Raise it whenever a page would get other keys, text or signals: older entries are then made again. Those of noarchive
 * pages cannot be, so a query must go on finding the keys of every earlier version.
 */
export const ANALYSER_VERSION = 2;

/** The ASCII punctuation that keys may hold. */
export const KEY_PUNCTUATION = '~=_.:+#';

/** Bits. In a key with `anchor`, the frequency is that of incoming anchor text and not of the page's own text. */
export const Field = { title: 1, heading: 2, url: 4, anchor: 8 } as const;

/** A frequency is rounded to one of these 16. They thin out because BM25 saturates: 45 scores nearly as 80 does. */
const LEVELS = [0, 0.02, 0.15, 0.4, 1, 2, 3, 4, 5.5, 8, 12, 18, 28, 45, 80, 160];
/** The geometric mean of each level and the next. */
const BOUNDS = LEVELS.slice(1).map((level, below) => Math.sqrt(level * (LEVELS[below] ?? 0)));
const LEVEL_OF_ONE = LEVELS.indexOf(1);

/** The byte `WF` that ends a key. */
export function codeOf(weight: number, fields: number): number {
  let level = weight >= 1 ? LEVEL_OF_ONE : 0;
  while (level < BOUNDS.length && weight > (BOUNDS[level] ?? 0)) level++;
  return level * 16 + fields;
}

export interface DecodedKey {
  stem: string;
  form: string;
  weight: number;
  fields: number;
}

export function decodeKey(key: string): DecodedKey {
  const [stem = '', ending = '', code = ''] = key.split('~');
  const form = ending ? stem.slice(0, stem.length - parseInt(ending.charAt(0), 36)) + ending.slice(1) : stem;
  const bits = parseInt(code, 16);
  return { stem, form, weight: LEVELS[bits >> 4] ?? 0, fields: bits & 15 };
}

/** How the keys of all forms of a stem begin. */
export function stemPrefix(stem: string): string {
  return `${stem}~`;
}

/** How the keys of one form begin. ENDING is the number of letters to cut from the stem, then the letters to add. */
export function keyPrefix({ stem, form }: Term): string {
  if (stem === form) return `${stem}~~`;
  let shared = 0;
  while (shared < stem.length && stem[shared] === form[shared]) shared++;
  return `${stem}~${(stem.length - shared).toString(36)}${form.slice(shared)}~`;
}

// The index maps keys to pages and knows nothing else. A key is `STEM~ENDING~WF`: the word's stem, how its form
// differs from that, the level of its weighted count on the page, and the fields that it stands in. A page therefore
// costs one entry for each distinct word, and everything that BM25 needs comes with the list of pages.
import type { Term } from '../analysis/terms.ts';

/** Raise it whenever a page would get other keys, text or signals: older entries are then made again. */
export const ANALYSER_VERSION = 1;

/** The ASCII punctuation that keys may hold. */
export const KEY_PUNCTUATION = '~=_.:+#';

/** Bits. With `anchor`, the weight is that of incoming links and not of the page's own text. */
export const Field = { title: 1, heading: 2, url: 4, anchor: 8 } as const;

const LEVELS = [0, 0.02, 0.15, 0.4, 1, 2, 3, 4, 5.5, 8, 12, 18, 28, 45, 80, 160];
/** Where one level gives way to the next. */
const STEPS = LEVELS.slice(1).map((level, below) => Math.sqrt(level * (LEVELS[below] ?? 0)));

const LEVEL_OF_ONE = LEVELS.indexOf(1);

/** The byte that ends a key, in hexadecimal. */
export function codeOf(weight: number, fields: number): number {
  let level = weight >= 1 ? LEVEL_OF_ONE : 0;
  while (level < STEPS.length && weight > (STEPS[level] ?? 0)) level++;
  return level * 16 + fields;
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

/** How the keys of one form begin. */
export function keyPrefix({ stem, form }: Term): string {
  if (stem === form) return `${stem}~~`;
  let shared = 0;
  while (shared < stem.length && stem[shared] === form[shared]) shared++;
  return `${stem}~${(stem.length - shared).toString(36)}${form.slice(shared)}~`;
}

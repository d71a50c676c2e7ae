import { stem } from 'porter2';
import { hashText } from './hash.ts';

/** English words that say little about a topic. They are indexed, but a query that has other words does not need them. */
const STOP_WORDS = new Set(
  `a about also am an and any anyone are as at be been being but by can could did do does doing for from had has have
  having he her here him his how i if in into is it its may me might must my of on onto or our shall she should so
  some such than that the their them then there these they this those to upon us very was we were what when where
  whether which who whom whose why will with would you your`.split(/\s+/),
);
/** Longer words are cut, in pages and queries alike. */
const MAX_TERM_CHARS = 64;
const ENGLISH_LETTERS = /^[a-z]{3,}$/;

export interface Term {
  /** The word as written, but folded: `running`. */
  readonly form: string;
  /** What all forms of the word share: `run`. Only English is stemmed. */
  readonly stem: string;
  /** Of the stem. */
  readonly hash: number;
  readonly stop: boolean;
}

export function termOf(folded: string): Term {
  const form = folded.slice(0, MAX_TERM_CHARS);
  const shared = ENGLISH_LETTERS.test(form) ? stem(form) : form;
  return { form, stem: shared, hash: hashText(shared), stop: STOP_WORDS.has(form) };
}

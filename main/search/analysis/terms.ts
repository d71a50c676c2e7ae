import { stem } from 'porter2';
import { hashText } from './hash.ts';
import { STOP_WORDS } from './stop-words.ts';

/** Longer words are cut, in pages and queries alike. */
export const MAX_TERM_LENGTH = 64;
const ENGLISH_LETTERS = /^[a-z]{3,}$/;

export interface Term {
  /** Folded, as it was written. */
  readonly form: string;
  /** What all forms of the word share. */
  readonly stem: string;
  /** Of the stem. */
  readonly hash: number;
  readonly stop: boolean;
}

/** The term for a folded word. */
export function termOf(folded: string): Term {
  const form = folded.slice(0, MAX_TERM_LENGTH);
  const shared = ENGLISH_LETTERS.test(form) ? stem(form) : form;
  return { form, stem: shared, hash: hashText(shared), stop: STOP_WORDS.has(form) };
}

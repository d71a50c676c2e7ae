import stemOf from 'wink-porter2-stemmer';
import { hashText } from './hash.ts';
import { STOP_WORDS } from './stop-words.ts';

/** Longer words are cut, in pages and queries alike. */
export const MAX_TERM_LENGTH = 64;
const CACHED_TERMS = 100_000;
/** All that the stemmer, which is slow, could change. */
const INFLECTED = /^[a-z]*(?:[seyil]|ed|ing|[eo]r|ion|ism|nt|ic)$/;

export interface Term {
  /** Folded, as it was written. */
  readonly form: string;
  /** What all forms of the word share. */
  readonly stem: string;
  /** Of the stem. */
  readonly hash: number;
  readonly stop: boolean;
  /** How the term's keys begin: see index/keys.ts. */
  readonly key: string;
  /** Scratch space for the tally that last saw it. */
  place: number;
}

const terms = new Map<string, Term>();

function createTerm(form: string): Term {
  const stem = form.length > 2 && INFLECTED.test(form) ? stemOf(form).toLowerCase() : form;
  let shared = 0;
  while (shared < stem.length && stem[shared] === form[shared]) shared++;
  const ending = stem === form ? '' : (stem.length - shared).toString(36) + form.slice(shared);
  return { form, stem, hash: hashText(stem), stop: STOP_WORDS.has(form), key: [stem, ending, ''].join('~'), place: 0 };
}

/** The term for a folded word. Equal words give the same object until `forgetTerms`. */
export function termOf(folded: string): Term {
  const form = folded.length > MAX_TERM_LENGTH ? folded.slice(0, MAX_TERM_LENGTH) : folded;
  let term = terms.get(form);
  if (!term) terms.set(form, (term = createTerm(form)));
  return term;
}

/** Empties the cache if it is full, and says whether it did. */
export function forgetTerms(): boolean {
  if (terms.size < CACHED_TERMS) return false;
  terms.clear();
  return true;
}

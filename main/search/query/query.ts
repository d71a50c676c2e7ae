import type { Term } from '../analysis/words.ts';

/** With this many words a query is a question, whose best answer may well lack one. */
export const MIN_QUESTION_CLAUSES = 3;

/** Something to look up in the index. */
export interface QueryTerm {
  term: Term;
  /** It stands for every word that begins with `term.form`. */
  prefix: boolean;
  /** Against 1 for a word. */
  weight: number;
}

export const queryTerm = (term: Term, weight = 1): QueryTerm => ({ term, prefix: false, weight });

/** One of a query's terms in a text. */
export interface Hit {
  /** See `termName`. */
  name: string;
  start: number;
  end: number;
}

export type HitFinder = (text: string) => Hit[];

/** A word that a page may write with spaces in it: 수소차 as 수소 차, sha256 as SHA 256. */
export interface Wording {
  /** Finds it in a text, with or without the spaces. */
  find: HitFinder;
  /** Its syllables or pieces, for the pair filter. */
  parts: Term[];
  /** A page that writes it with spaces has at least `minClues` of these. */
  clues: Term[];
  minClues: number;
  /** A page with all its bigrams may still lack it, as one with 대학은 and 학생을 lacks 대학생. */
  mayBeScattered: boolean;
}

/** The ways in which a page may write a plain word as two: database as data base. */
export interface Splits {
  pairs: [first: Term, second: Term][];
  /** Finds any of them in a text. */
  find: HitFinder;
}

/** A word, an identifier, a prefix or a phrase, as typed. */
export interface Atom {
  /** A page must have all of these. */
  required: QueryTerm[];
  /** These only add to the score. */
  optional: QueryTerm[];
  /** Its parts in reading order. */
  parts: Term[];
  /** The parts must follow each other on the page. */
  phrase: boolean;
  titleOnly: boolean;
  /** How to tell from a page's text that it has the word. */
  wording?: Wording;
  /** `wording` is for the whole atom, so a page can match by it without having the required terms. */
  mayBeSplit?: boolean;
  splits?: Splits;
  /** The bigrams before what may be a particle, as in 등대가. They make a partial match. */
  stem?: QueryTerm[];
  /** Only words such as "the". */
  stop: boolean;
}

/** Atoms joined by OR. */
export type Clause = Atom[];

/** By a typed term's stem: lists of terms, each of which stands for it on a page that has the whole list. */
export type OtherSpellings = Map<string, Term[][]>;

export interface Filter {
  field: 'site' | 'inurl' | 'lang' | 'after' | 'before' | 'is' | 'type';
  value: string;
  negated: boolean;
}

export interface Query {
  /** Normalized, and cut to the limit. */
  text: string;
  /** What is searched for. Stop words are among them only if there is nothing else. */
  clauses: Clause[];
  excluded: Atom[];
  filters: Filter[];
  spellings: OtherSpellings;
  /** The words that are not excluded, in the order typed, stop words included. */
  words: Term[];
  /** The ranges of `text` whose spelling is checked: no filter, prefix or excluded word. */
  spans: { start: number; end: number }[];
}

export const atomsOf = ({ clauses, excluded }: Query): Atom[] => [...clauses.flat(), ...excluded];
export const termsOfAtom = (atom: Atom): QueryTerm[] => [...atom.required, ...atom.optional];
export const scoredTerms = (query: Query): QueryTerm[] => query.clauses.flat().flatMap(termsOfAtom);

/** The stem, or `prefix*`. It is equal for terms that have the same postings. */
export const termName = ({ term, prefix }: QueryTerm): string => (prefix ? `${term.form}*` : term.stem);

import type { Term } from '../analysis/terms.ts';

/** Something to look up in the index. */
export interface QueryTerm {
  term: Term;
  /** It stands for every word that begins so. */
  prefix: boolean;
  /** Against 1 for a word. */
  weight: number;
}

/** A word, an identifier, a prefix or a phrase, as typed. */
export interface Atom {
  /** A page must have all of these. */
  required: QueryTerm[];
  /** These only add to the score. */
  helpful: QueryTerm[];
  /** Its parts in reading order. */
  parts: Term[];
  /** The parts must follow each other on the page. */
  phrase: boolean;
  titleOnly: boolean;
  /** Only words such as "the". */
  stop: boolean;
}

/** Atoms joined by OR. */
export type Clause = Atom[];

export interface Filter {
  field: 'site' | 'inurl' | 'lang' | 'after' | 'before' | 'is';
  value: string;
  negated: boolean;
}

export interface Query {
  /** As it was read: tidy, and cut to the limit. */
  text: string;
  /** What is searched for. Stop words are among them only if there is nothing else. */
  clauses: Clause[];
  excluded: Atom[];
  filters: Filter[];
  /** All wanted words in the order typed, stop words included. */
  wording: Term[];
  /** The stretches of `text` that hold words which could be misspelt. */
  spans: { start: number; end: number }[];
}

export function termsOfAtom(atom: Atom): QueryTerm[] {
  return [...atom.required, ...atom.helpful];
}

export function wantedTerms(query: Query): QueryTerm[] {
  return query.clauses.flat().flatMap(termsOfAtom);
}

/** Equal for terms that the index cannot tell apart. */
export function nameOf({ term, prefix }: QueryTerm): string {
  return prefix ? `${term.form}*` : term.stem;
}

import { compoundsOf, typedSpellings } from '../analysis/spellings.ts';
import { termOf, wordsOf, type Term } from '../analysis/words.ts';
import { atomsOf, type Atom, type Clause, type OtherSpellings, type Query } from './query.ts';
import { SHORT_SECOND_PIECES, splitsOf } from './splits.ts';

/** In a longer query, neighbouring words are seldom one word, and each try costs a look-up. */
const MAX_JOINED_CLAUSES = 3;
/** Each word costs a look-up for every place where it may be split. */
const MAX_SPLIT_WORDS = 4;
/** A word that may be an identifier without its joiner. */
const RUN_TOGETHER = /^[a-z][a-z\d]{3,15}$/;
const MIN_PART_CHARS = 2;

/** What the index must have of a text: an identifier's bigrams, and any other word's parts. */
function keyTermsOf(text: string): Term[] {
  return wordsOf(text).flatMap(({ parts, bigrams }) => (bigrams.length > 0 ? bigrams : parts).map(({ term }) => term));
}

function add(spellings: OtherSpellings, typed: Term[], other: Term[]): void {
  for (const { stem } of typed) {
    const isNew = other.length > 0 && other.every((term) => term.stem !== stem);
    if (isNew) spellings.set(stem, [...(spellings.get(stem) ?? []), other]);
  }
}

/** Lets `email` stand for both words of e-mail, and `2.14` for the `v2.14` of v2.14.1. */
export function addCompoundSpellings(spellings: OtherSpellings, text: string): void {
  for (const compound of compoundsOf(text)) {
    for (const other of typedSpellings(compound)) add(spellings, keyTermsOf(compound), keyTermsOf(other));
  }
}

function plainWordOf([atom, other]: Clause): Term | undefined {
  const isPlain = ({ parts, required, phrase, stop }: Atom): boolean =>
    parts.length === 1 && !required[0]?.prefix && !phrase && (!stop || SHORT_SECOND_PIECES.has(parts[0]?.form ?? ''));
  const term = atom && !other && isPlain(atom) ? atom.parts[0] : undefined;
  return term && compoundsOf(term.form).length > 0 ? term : undefined;
}

/** Every way to read a word as an identifier of two parts: `pg_dump` and `node.js` are among those of pgdump and nodejs. */
function identifiersFor({ form }: Term): Term[] {
  const identifiers: Term[] = [];
  for (let at = MIN_PART_CHARS; RUN_TOGETHER.test(form) && at <= form.length - MIN_PART_CHARS; at++) {
    for (const joiner of '_.') identifiers.push(termOf(form.slice(0, at) + joiner + form.slice(at)));
  }
  return identifiers.filter((term) => !/\d[_.]\d/.test(term.form));
}

/** In a short query, lets `sha256` stand for both words of "sha 256", and `node.js` for nodejs. */
export function addGuessedSpellings(spellings: OtherSpellings, clauses: Clause[]): void {
  const words = clauses.length <= MAX_JOINED_CLAUSES ? clauses.map(plainWordOf) : [];
  words.forEach((first, at) => {
    if (first) for (const identifier of identifiersFor(first)) add(spellings, [first], [identifier]);
    const second = words[at + 1];
    if (!first || first.stop || !second || (/\d$/.test(first.form) && /^\d/.test(second.form))) return;
    add(spellings, [first, second], [termOf(first.form + second.form)]);
  });
}

/** In a short query, lets "data base" stand for database. */
export function addGuessedSplits(query: Query): void {
  const atoms = atomsOf(query);
  if (atoms.filter(({ stop }) => !stop).length > MAX_SPLIT_WORDS) return;
  for (const atom of atoms) {
    const word = atom.mayBeSplit && !atom.wording ? plainWordOf([atom]) : undefined;
    if (word) atom.splits = splitsOf(word);
  }
}

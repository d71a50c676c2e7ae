import { normalize } from '../analysis/characters.ts';
import { atomOf, splitSentence } from './atoms.ts';
import { readFilter } from './filters.ts';
import { addCompoundSpellings, addGuessedSpellings, addGuessedSplits } from './other-spellings.ts';
import { termsOfAtom, type Atom, type Query } from './query.ts';

/** The rest of a longer query is ignored. */
export const MAX_QUERY_CHARS = 1000;
/** Words beyond this many terms are ignored. */
export const MAX_QUERY_TERMS = 96;
/** A later `word*` is taken for the word itself. */
export const MAX_PREFIXES = 4;
/** In a longer query, a word is not looked for with spaces in it. */
const MAX_SPLIT_CLAUSES = 4;

/** An optional minus and field, then a quotation, which need not be closed, or a word. */
const TOKEN =
  /(-(?![\s-]))?(?:(site|title|intitle|inurl|lang|after|before|type|filetype|is):(?=\S))?(?:["“”]([^"“”]*)["“”]?|([^\s"“”]+))/giu;

function withoutStopWords(clauses: Atom[][]): Atom[][] {
  const kept = clauses.filter((clause) => !clause.every((atom) => atom.stop));
  return kept.length > 0 ? kept : clauses;
}

/** Never fails: an open quote closes itself, and a filter that makes no sense is searched for as words. */
export function parseQuery(typed: string): Query {
  const text = normalize(typed.slice(0, MAX_QUERY_CHARS));
  const query: Query = { text, clauses: [], excluded: [], filters: [], spellings: new Map(), words: [], spans: [] };
  const tokens = [...text.matchAll(TOKEN)];
  const alone = tokens.filter(([, minus, field]) => !minus && !field).length <= 1;
  let termsLeft = MAX_QUERY_TERMS;
  let prefixesLeft = MAX_PREFIXES;
  /** The clause that an OR would add to. */
  let open: Atom[] | undefined;
  let afterOr = false;

  for (const { 0: token, 1: minus, 2: typedField, 3: quoted, 4: bare = '', index } of tokens) {
    if ((token === 'OR' || token === 'AND') && tokens.length > 1) {
      afterOr = token === 'OR';
      continue;
    }
    const field = typedField?.toLowerCase();
    const titleOnly = field === 'title' || field === 'intitle';
    const filter = field && readFilter(field, quoted ?? bare, Boolean(minus));
    if (filter) query.filters.push(filter);
    if (filter || minus) open = undefined;
    if (filter) continue;

    const words = field && !titleOnly ? `${field} ${quoted ?? bare}` : (quoted ?? bare);
    const phrase = quoted !== undefined;
    const prefix = /[^*]\*+\W*$/.test(bare) && prefixesLeft-- > 0;
    for (const piece of phrase || minus ? [words] : splitSentence(words)) {
      const atom = atomOf(piece, { phrase, prefix, titleOnly, alone: alone || Boolean(minus) });
      if (!atom || termsLeft <= 0) continue;
      atom.required = atom.required.slice(0, termsLeft);
      atom.optional = atom.optional.slice(0, termsLeft - atom.required.length);
      termsLeft -= termsOfAtom(atom).length;
      if (!atom.phrase && !prefix) addCompoundSpellings(query.spellings, piece);
      if (minus) query.excluded.push(atom);
      else if (afterOr && open) open.push(atom);
      else query.clauses.push((open = [atom]));
      if (!minus) query.words.push(...atom.parts);
      afterOr = false;
    }
    const start = index + (field ? field.length + 1 : 0);
    if (!minus && !prefix) query.spans.push({ start, end: index + token.length });
  }
  // A question finds such pages as partial matches, and is spared reading pair filters for each of its words.
  if (query.clauses.length > MAX_SPLIT_CLAUSES) for (const atom of query.clauses.flat()) atom.mayBeSplit = false;
  addGuessedSpellings(query.spellings, query.clauses);
  addGuessedSplits(query);
  return { ...query, clauses: withoutStopWords(query.clauses) };
}

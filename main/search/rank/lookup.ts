import { changeTest } from '../query/filters.ts';
import { termOf, type Term } from '../analysis/words.ts';
import { exactTermOf } from '../index/exact-match.ts';
import { readTypes } from '../index/file-types.ts';
import { Field } from '../index/keys.ts';
import type { PageFacts, SearchSource } from '../index/storage.ts';
import { idOf, resetDictionaryIfFull } from '../index/term-dictionary.ts';
import { catalogOf, type PageUrl, type SearchedCrawl } from '../query/catalog.ts';
import type { PageGroups } from '../query/page-groups.ts';
import {
  atomsOf,
  MIN_QUESTION_CLAUSES,
  queryTerm,
  scoredTerms,
  termName,
  termsOfAtom,
  type Atom,
  type Query,
} from '../query/query.ts';
import { evidenceOf, type AtomEvidence, type TermLookup } from './evidence.ts';
import { addOwnTitles } from './own-titles.ts';
import {
  combinePostings,
  lookUpStem,
  lookUpTerm,
  mergePostings,
  type KeyPostings,
  type PostingList,
} from './postings.ts';
import { lookUpSplits } from './split-words.ts';
import type { Workspace } from './workspace.ts';

/** What one crawl's index has on a query. */
export interface Lookup extends TermLookup {
  isVisible(url: PageUrl): boolean;
  /** Under the same rules as `isVisible`. */
  groups: PageGroups;
  passesChanges(page: PageFacts): boolean;
  /** Pages whose title, heading or anchor text is the whole query: first as typed, then without its stop words. */
  exactMatches: PostingList[];
  /** Pages that have the query's words written as one, as URLs do: `createindex`. */
  concatenated?: PostingList;
  /** Pages that lack one of its words, but may have it as two. */
  splitWords: PostingList[];
  /** The format of each page that is a file. It is read only for a query with `type:`. */
  types?: Map<number, string>;
  evidence: Map<Atom, AtomEvidence>;
}

/** URLs seldom run more words together. */
const MAX_CONCATENATED_WORDS = 3;

function exactTermsOfQuery({ words, clauses }: Query): string[] {
  if (clauses.some((clause) => clause.length > 1)) return [];
  resetDictionaryIfFull();
  const variants = [words, words.filter((term) => !term.stop)];
  return [...new Set(variants.flatMap((terms) => exactTermOf(Int32Array.from(terms, ({ form }) => idOf(form)))))];
}

async function lookUpConcatenated(source: SearchSource, { words }: Query): Promise<KeyPostings[]> {
  const word = words.map(({ form }) => form).join('');
  const isLikely = words.length > 1 && words.length <= MAX_CONCATENATED_WORDS && /^[a-z]+$/.test(word);
  return isLikely ? lookUpStem(source, termOf(word).stem) : [];
}

/** `concatenated` has the points for /typehints under the query "type hints", and they must not be given twice. */
const withoutUrl = (list: PostingList): PostingList => ({
  ...list,
  fields: list.fields.map((bits) => bits & ~Field.url),
});

/** Adds to each term's postings those of its other spellings, which `terms` must hold too. */
function addOtherSpellings(lookup: Lookup, { spellings }: Query): void {
  const { terms } = lookup;
  const own = new Map(terms);
  for (const [name, others] of spellings) {
    const typed = own.get(name);
    const listsOf = (other: Term[]): PostingList[] => other.flatMap(({ stem }) => own.get(stem) ?? []);
    const found = others
      .map((other) => combinePostings(lookup, listsOf(other), 'all'))
      .filter(({ count }) => count)
      .map(withoutUrl);
    if (typed) terms.set(name, combinePostings(lookup, [typed, ...found], 'any'));
  }
}

export async function lookUpQuery(crawl: SearchedCrawl, query: Query, workspace: Workspace): Promise<Lookup> {
  const { source } = crawl;
  const catalog = await catalogOf(source);
  const isVisible = catalog.visibilityTest(crawl);
  const lookup: Lookup = {
    crawl,
    catalog,
    workspace,
    size: 0,
    isVisible,
    groups: catalog.groups,
    passesChanges: await changeTest(query.filters, crawl),
    terms: new Map(),
    exactMatches: [],
    splitWords: [],
    evidence: new Map(),
  };
  if (catalog.totals.pages === 0) return lookup;

  if (query.filters.some(({ field }) => field === 'type')) lookup.types = await readTypes(source);

  const others = [...query.spellings.values()].flat(2).map((term) => queryTerm(term));
  const all = [...others, ...query.excluded.flatMap(termsOfAtom), ...scoredTerms(query)];
  const distinct = [...new Map(all.map((term) => [termName(term), term])).values()];
  const [byTerm, exactMatches, concatenated] = await Promise.all([
    Promise.all(distinct.map((term) => lookUpTerm(source, term))),
    Promise.all(exactTermsOfQuery(query).map((term) => lookUpStem(source, term))),
    lookUpConcatenated(source, query),
  ]);
  lookup.size = catalog.pages.length;
  distinct.forEach((term, at) => {
    lookup.terms.set(termName(term), mergePostings(lookup, byTerm[at] ?? [], term.term.form));
  });
  addOtherSpellings(lookup, query);
  lookup.exactMatches = exactMatches.map((keys) => mergePostings(lookup, keys));
  lookup.concatenated = mergePostings(lookup, concatenated);

  const isQuestion = query.clauses.length >= MIN_QUESTION_CLAUSES;
  for (const atom of atomsOf(query)) {
    const evidence = await evidenceOf(lookup, atom, isQuestion);
    if (atom.titleOnly) await addOwnTitles(lookup, atom, evidence);
    const split = atom.splits ? await lookUpSplits(lookup, atom.splits, evidence) : [];
    if (!query.excluded.includes(atom)) lookup.splitWords.push(...split);
    lookup.evidence.set(atom, evidence);
  }
  return lookup;
}

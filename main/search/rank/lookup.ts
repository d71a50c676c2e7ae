import { termOf } from '../analysis/words.ts';
import { exactTermOf } from '../index/exact-match.ts';
import { Field } from '../index/keys.ts';
import { mayHavePairs, pairsOf } from '../index/pair-filter.ts';
import type { SearchSource } from '../index/storage.ts';
import { idOf, resetDictionaryIfFull } from '../index/term-dictionary.ts';
import { catalogOf, type Catalog, type Page, type PageUrl, type SearchedCrawl } from '../query/catalog.ts';
import { scoredTerms, termName, type Atom, type Query } from '../query/query.ts';
import { lookUpStem, lookUpTerm, mergePostings, type KeyPostings, type PostingList } from './postings.ts';

/** What one crawl's index has on a query. */
export interface Lookup {
  crawl: SearchedCrawl;
  catalog: Catalog;
  /** How many slots the catalog had at the look-up. A running crawl adds more. */
  size: number;
  isVisible(url: PageUrl): boolean;
  /** By `termName`. */
  terms: Map<string, PostingList>;
  /** Pages whose title, heading or anchor text is the whole query: first as typed, then without its stop words. */
  exactMatches: PostingList[];
  /** Pages that have the query's words written as one, as URLs do: `createindex`. */
  concatenated?: PostingList;
  /** For each atom and slot, how many of its required terms the page has; 0 where it cannot have the phrase. */
  termCounts: Map<Atom, Uint8Array>;
}

const PAIR_FILTERS_PER_READ = 5000;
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

function countRequiredTerms(atom: Atom, { terms, size }: Lookup): Uint8Array {
  const counts = new Uint8Array(size);
  for (const term of atom.required) {
    const postings = terms.get(termName(term));
    for (let at = 0; postings && at < postings.count; at++) {
      const slot = postings.slots[at] ?? 0;
      if (!atom.titleOnly || (postings.fields[at] ?? 0) & Field.title) counts[slot] = (counts[slot] ?? 0) + 1;
    }
  }
  return counts;
}

/** Zeroes the count of each page whose pair filter rules the phrase out. */
async function applyPairFilters({ crawl, catalog }: Lookup, phrase: Atom, counts: Uint8Array): Promise<void> {
  const pairs = pairsOf(phrase.parts);
  const unread: Page[] = [];
  for (let slot = 0; slot < counts.length; slot++) {
    const page = counts[slot] === phrase.required.length ? catalog.pages[slot] : undefined;
    if (page && !page.pairs) unread.push(page);
    if (!page?.pairs || !mayHavePairs(page.pairs, pairs)) counts[slot] = 0;
  }
  for (let at = 0; at < unread.length; at += PAIR_FILTERS_PER_READ) {
    const batch = unread.slice(at, at + PAIR_FILTERS_PER_READ);
    const filters = await crawl.source.pairFilters(batch.map(({ id }) => id));
    for (const page of batch) {
      const filter = filters.get(page.id);
      if (!filter) continue;
      catalog.cachePairFilter(page, filter);
      if (mayHavePairs(filter, pairs)) counts[catalog.slotOf(page.id)] = phrase.required.length;
    }
  }
}

export async function lookUpQuery(crawl: SearchedCrawl, query: Query): Promise<Lookup> {
  const { source } = crawl;
  const catalog = await catalogOf(source);
  const isVisible = catalog.visibilityTest(crawl);
  const lookup: Lookup = {
    crawl,
    catalog,
    size: 0,
    isVisible,
    terms: new Map(),
    exactMatches: [],
    termCounts: new Map(),
  };
  if (catalog.totals.pages === 0) return lookup;

  const all = [...query.excluded.flatMap((atom) => atom.required), ...scoredTerms(query)];
  const distinct = [...new Map(all.map((term) => [termName(term), term])).values()];
  const [byTerm, exactMatches, concatenated] = await Promise.all([
    Promise.all(distinct.map((term) => lookUpTerm(source, term))),
    Promise.all(exactTermsOfQuery(query).map((term) => lookUpStem(source, term))),
    lookUpConcatenated(source, query),
  ]);
  lookup.size = catalog.pages.length;
  const scratch = new Int32Array(lookup.size);
  distinct.forEach((term, at) => {
    lookup.terms.set(termName(term), mergePostings(catalog, byTerm[at] ?? [], scratch, term.term.form));
  });
  lookup.exactMatches = exactMatches.map((keys) => mergePostings(catalog, keys, scratch));
  lookup.concatenated = mergePostings(catalog, concatenated, scratch);

  for (const atom of [...query.clauses.flat(), ...query.excluded]) {
    const counts = countRequiredTerms(atom, lookup);
    if (atom.phrase) await applyPairFilters(lookup, atom, counts);
    lookup.termCounts.set(atom, counts);
  }
  return lookup;
}

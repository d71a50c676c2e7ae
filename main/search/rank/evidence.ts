// What the index says of each atom on each page, before any text is read.
import { CharClass, charClassAt } from '../analysis/characters.ts';
import type { Term } from '../analysis/words.ts';
import { Field } from '../index/keys.ts';
import { mayHavePairs, pairsOf } from '../index/pair-filter.ts';
import type { Catalog, Page, SearchedCrawl } from '../query/catalog.ts';
import { queryTerm, termName, type Atom, type QueryTerm } from '../query/query.ts';
import type { PostingList } from './postings.ts';

/** The postings of a query's terms in one crawl. */
export interface TermLookup {
  crawl: SearchedCrawl;
  catalog: Catalog;
  /** How many slots the catalog had at the look-up. A running crawl adds more. */
  size: number;
  /** By `termName`. They include the pages that spell the term in another way. */
  terms: Map<string, PostingList>;
}

/**
 * Bits. `some`: enough of its terms for a partial match. `all`: all of them. `unsure`: the text decides whether the page
 * has the atom, with or without `all`.
 */
export const Evidence = { some: 1, all: 2, unsure: 4 } as const;

/** The share of its bigrams by which 로봇공학 partly matches a page that has 로봇 and 공학. */
const MIN_BIGRAM_SHARE = 0.6;
const PAIR_FILTERS_PER_READ = 5000;

/** For each slot, how many of the terms the page has; with `fields`, in one of those. */
export function countTerms({ terms, size }: TermLookup, wanted: QueryTerm[], fields: number): Uint8Array {
  const counts = new Uint8Array(size);
  for (const term of wanted) {
    const postings = terms.get(termName(term));
    for (let at = 0; postings && at < postings.count; at++) {
      const slot = postings.slots[at] ?? 0;
      if (fields === 0 || (postings.fields[at] ?? 0) & fields) counts[slot] = (counts[slot] ?? 0) + 1;
    }
  }
  return counts;
}

/** Visits those of the slots whose pair filter allows that the parts follow each other. */
export async function filterByPairs(
  { crawl, catalog, size }: TermLookup,
  parts: Term[],
  isAmong: (slot: number) => boolean,
  visit: (slot: number) => void,
): Promise<void> {
  const pairs = pairsOf(parts);
  const unread: Page[] = [];
  for (let slot = 0; slot < size; slot++) {
    const page = isAmong(slot) ? catalog.pages[slot] : undefined;
    if (page && !page.pairs) unread.push(page);
    if (page?.pairs && mayHavePairs(page.pairs, pairs)) visit(slot);
  }
  for (let at = 0; at < unread.length; at += PAIR_FILTERS_PER_READ) {
    const batch = unread.slice(at, at + PAIR_FILTERS_PER_READ);
    const filters = await crawl.source.pairFilters(batch.map(({ id }) => id));
    for (const page of batch) {
      const filter = filters.get(page.id);
      if (!filter) continue;
      catalog.cachePairFilter(page, filter);
      if (mayHavePairs(filter, pairs)) visit(catalog.slotOf(page.id));
    }
  }
}

/** How many of an atom's terms make a partial match. */
function minTermsOf({ required, parts, titleOnly }: Atom, isQuestion: boolean): number {
  if (titleOnly || charClassAt(parts[0]?.form ?? '', 0) !== CharClass.unspaced) return required.length;
  return isQuestion ? 1 : Math.ceil(MIN_BIGRAM_SHARE * required.length);
}

function mark(evidence: Uint8Array, counts: Uint8Array, minCount: number, bits: number): void {
  for (let slot = 0; slot < evidence.length; slot++) {
    if ((counts[slot] ?? 0) >= minCount) evidence[slot] = (evidence[slot] ?? 0) | bits;
  }
}

/** `Evidence` bits for each slot. */
export async function evidenceOf(lookup: TermLookup, atom: Atom, isQuestion: boolean): Promise<Uint8Array> {
  const { required, wording, stem } = atom;
  const fields = atom.titleOnly ? Field.title : 0;
  const counts = countTerms(lookup, required, fields);
  const evidence = new Uint8Array(lookup.size);
  const hasAll = (slot: number): boolean => counts[slot] === required.length;
  const add = (bits: number) => (slot: number) => (evidence[slot] = (evidence[slot] ?? 0) | bits);
  if (atom.phrase) {
    await filterByPairs(lookup, atom.parts, hasAll, add(Evidence.all | Evidence.unsure));
    return evidence;
  }
  mark(evidence, counts, required.length, Evidence.all);
  mark(evidence, counts, minTermsOf(atom, isQuestion), Evidence.some);
  if (stem) mark(evidence, countTerms(lookup, stem, fields), stem.length, Evidence.some);
  if (wording?.mayBeScattered) {
    // Anchor text and the address are not in the stored text, and are too short to scatter a word.
    const named = countTerms(lookup, atom.titleOnly ? [] : required, Field.anchor | Field.url);
    const doubt = add(Evidence.unsure);
    for (let slot = 0; slot < lookup.size; slot++) if (hasAll(slot) && named[slot] !== required.length) doubt(slot);
  }
  if (wording && atom.mayBeSplit) {
    const clues = countTerms(
      lookup,
      wording.clues.map((term) => queryTerm(term)),
      fields,
    );
    const isLikely = (slot: number): boolean => !hasAll(slot) && (clues[slot] ?? 0) >= wording.minClues;
    await filterByPairs(lookup, wording.parts, isLikely, add(Evidence.unsure));
  }
  return evidence;
}

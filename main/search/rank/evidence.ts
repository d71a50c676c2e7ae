// What the index says of each atom on each page, before any text is read.
import { CharClass, charClassAt } from '../analysis/characters.ts';
import type { Term } from '../analysis/words.ts';
import { Field } from '../index/keys.ts';
import { mayHavePairs, pairsOf } from '../index/pair-filter.ts';
import type { Page, SearchedCrawl } from '../query/catalog.ts';
import { queryTerm, termName, type Atom, type QueryTerm } from '../query/query.ts';
import type { PostingList, PostingSpace } from './postings.ts';
import type { Workspace } from './workspace.ts';

/** The postings of a query's terms in one crawl. */
export interface TermLookup extends PostingSpace {
  crawl: SearchedCrawl;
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

/** An atom's `Evidence` on each page. It lists the pages that have any, since most words are on few. */
export class AtomEvidence {
  hasUnsure = false;
  private readonly bits: Uint8Array;
  private readonly listed: Int32Array;
  private count = 0;

  constructor(workspace: Workspace, size: number) {
    this.listed = workspace.array(Int32Array, size);
    this.bits = workspace.array(Uint8Array, size);
  }

  get slots(): Int32Array {
    return this.listed.subarray(0, this.count);
  }

  on(slot: number): number {
    return this.bits[slot] ?? 0;
  }

  add(slot: number, bits: number): void {
    this.set(slot, this.on(slot) | bits);
  }

  set(slot: number, bits: number): void {
    if (this.bits[slot] === 0) this.listed[this.count++] = slot;
    this.bits[slot] = bits;
    if (bits & Evidence.unsure) this.hasUnsure = true;
  }
}

/** The share of its bigrams by which 로봇공학 partly matches a page that has 로봇 and 공학. */
const MIN_BIGRAM_SHARE = 0.6;
const PAIR_FILTERS_PER_READ = 5000;

/** For each slot, how many of the terms the page has; with `fields`, in one of those. */
export function countTerms({ terms, size, workspace }: TermLookup, wanted: QueryTerm[], fields: number): Uint8Array {
  const counts = workspace.array(Uint8Array, size);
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

/** Visits the pages of each term. */
function eachSlot({ terms }: TermLookup, wanted: QueryTerm[], visit: (slot: number) => void): void {
  for (const term of wanted) {
    const postings = terms.get(termName(term));
    for (let at = 0; postings && at < postings.count; at++) visit(postings.slots[at] ?? 0);
  }
}

export async function evidenceOf(lookup: TermLookup, atom: Atom, isQuestion: boolean): Promise<AtomEvidence> {
  const { required, wording, stem } = atom;
  const fields = atom.titleOnly ? Field.title : 0;
  const counts = countTerms(lookup, required, fields);
  const evidence = new AtomEvidence(lookup.workspace, lookup.size);
  const hasAll = (slot: number): boolean => counts[slot] === required.length;
  const add = (bits: number) => (slot: number) => evidence.add(slot, bits);
  if (atom.phrase) {
    await filterByPairs(lookup, atom.parts, hasAll, add(Evidence.all | Evidence.unsure));
    return evidence;
  }
  const minTerms = minTermsOf(atom, isQuestion);
  eachSlot(lookup, required, (slot) => {
    if ((counts[slot] ?? 0) >= minTerms) evidence.add(slot, Evidence.some | (hasAll(slot) ? Evidence.all : 0));
  });
  if (stem) {
    const ofStem = countTerms(lookup, stem, fields);
    eachSlot(lookup, stem, (slot) => {
      if (ofStem[slot] === stem.length) evidence.add(slot, Evidence.some);
    });
  }
  if (wording?.mayBeScattered) {
    // Anchor text and the address are not in the stored text, and are too short to scatter a word.
    const named = countTerms(lookup, atom.titleOnly ? [] : required, Field.anchor | Field.url);
    for (const slot of evidence.slots) {
      if (hasAll(slot) && named[slot] !== required.length) evidence.add(slot, Evidence.unsure);
    }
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

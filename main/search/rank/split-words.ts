import type { Term } from '../analysis/words.ts';
import type { Splits } from '../query/query.ts';
import { Evidence, filterByPairs, type AtomEvidence, type TermLookup } from './evidence.ts';
import { combinePostings, lookUpStem, mergePostings, type PostingList } from './postings.ts';

/** The pages that have both pieces. Most pieces are no words, so the longer is asked for first. */
async function pagesWithBoth(lookup: TermLookup, pair: Term[]): Promise<PostingList | undefined> {
  const keys = [];
  // Nearly every page has the "in" of "log in".
  for (const { stem } of pair.filter(({ stop }) => !stop).sort((a, b) => b.form.length - a.form.length)) {
    const found = await lookUpStem(lookup.crawl.source, stem);
    if (found.length === 0) return undefined;
    keys.push(found);
  }
  const lists = keys.map((found) => mergePostings(lookup, found));
  return combinePostings(lookup, lists, 'all');
}

/**
 * Marks as unsure the pages that lack a word but may write it as two, and returns their postings. Pages that have the
 * word itself are left out, so that their order does not depend on its pieces.
 */
export async function lookUpSplits(
  lookup: TermLookup,
  { pairs }: Splits,
  evidence: AtomEvidence,
): Promise<PostingList[]> {
  const lists: PostingList[] = [];
  for (const pair of pairs) {
    const list = await pagesWithBoth(lookup, pair);
    if (!list) continue;
    const withBoth = new Set(list.slots.subarray(0, list.count));
    const likely = new Set<number>();
    const isOpen = (slot: number): boolean => evidence.on(slot) === 0 && withBoth.has(slot);
    await filterByPairs(lookup, pair, isOpen, (slot) => likely.add(slot));
    for (const slot of likely) evidence.add(slot, Evidence.unsure);
    let count = 0;
    for (let at = 0; at < list.count; at++) {
      if (!likely.has(list.slots[at] ?? 0)) continue;
      for (const column of [list.slots, list.text, list.anchors, list.fields]) column[count] = column[at] ?? 0;
      count++;
    }
    lists.push({ ...list, count });
  }
  return lists;
}

import { phraseFinder } from '../query/hits.ts';
import type { Atom, Query } from '../query/query.ts';
import { byRank, loadDetails, withTexts, type Candidate, type Selection } from './candidates.ts';
import { confirmedMatch } from './matches.ts';
import type { Deduplicator } from './near-copies.ts';

/** How many pages, and how many of their words, one query may read to confirm its phrases. */
export const MAX_PHRASE_PAGES = 3000;
const MAX_PHRASE_WORDS = 5_000_000;
/** Up to this many matches the total is exact, however few results are asked for. */
const MIN_CONFIRMED_PAGES = 100;
const PAGES_PER_BATCH = 50;

export function phrasesOf({ clauses, excluded }: Query): Atom[] {
  return [...clauses.flat(), ...excluded].filter((atom) => atom.phrase);
}

/**
 * Reads pages, best first, until `wanted` of them truly match. Those further down stay in the total because they passed
 * their pair filters, as does a noarchive page, which has no text to read.
 */
export async function confirmPhrases(
  query: Query,
  { candidates, facets, hasPartial }: Selection,
  distinct: Deduplicator,
  wanted: number,
): Promise<void> {
  const finders = new Map(phrasesOf(query).map((atom) => [atom, phraseFinder(atom.parts)]));
  const { kept } = distinct;
  const confirmed: Candidate[] = [];

  const confirm = (candidate: Candidate): void => {
    const { lookup, slot, details, text } = candidate;
    const match = confirmedMatch(query, (atom) => {
      const find = finders.get(atom);
      if (lookup.termCounts.get(atom)?.[slot] !== atom.required.length) return false;
      if (!find || find(details?.title ?? '').length > 0) return true;
      if (atom.titleOnly) return false;
      return !text || [text.content, text.collapsed, text.boilerplate].some((part) => find(part).length > 0);
    });
    candidate.full = match === 'full';
    const isResult = candidate.full || (match === 'partial' && hasPartial);
    if (isResult) confirmed.push(candidate);
    else facets.remove(candidate.url.host, candidate.page.language);
    if (!isResult || kept.length > MIN_CONFIRMED_PAGES) candidate.text = undefined;
  };

  let words = 0;
  let next = 0;
  while (next < candidates.length && kept.length < Math.max(wanted, MIN_CONFIRMED_PAGES) && words < MAX_PHRASE_WORDS) {
    const batch = candidates.slice(next, (next += PAGES_PER_BATCH));
    words += batch.reduce((sum, { page }) => sum + page.length, 0);
    await loadDetails(batch);
    await withTexts(batch, confirm);
    await distinct.add(confirmed.splice(0));
  }
  kept.sort(byRank);
}

import { phraseFinder } from '../query/hits.ts';
import type { Atom, Query } from '../query/query.ts';
import { byRank, type Candidate, type Selection } from './candidates.ts';
import type { Folding } from './folding.ts';
import { loadDetails, withTexts } from './load.ts';
import { confirmedMatch, Match } from './matches.ts';

/** How many pages, and how many of their words, one query may read to confirm its phrases. */
export const MAX_PHRASE_PAGES = 3000;
export const MAX_PHRASE_WORDS = 5_000_000;
const LEAST_CONFIRMED = 100;
const BATCH = 50;

export function phrasesOf({ clauses, excluded }: Query): Atom[] {
  return [...clauses.flat(), ...excluded].filter((atom) => atom.phrase);
}

/**
 * Reads pages, best first, until enough truly match. Those further down stay counted on the word of their pair filters,
 * as does a noarchive page, which has no text to read.
 */
export async function confirmPhrases(
  query: Query,
  selection: Selection,
  folding: Folding,
  wanted: number,
): Promise<void> {
  const finders = new Map(phrasesOf(query).map((atom) => [atom, phraseFinder(atom.parts)]));
  const { candidates, facets } = selection;
  const { kept } = folding;
  const confirmed: Candidate[] = [];
  const seems = ({ lookup, slot }: Candidate, atom: Atom): boolean =>
    lookup.held.get(atom)?.[slot] === atom.required.length;

  const judge = (candidate: Candidate): void => {
    const { details, text } = candidate;
    const match = confirmedMatch(query, (atom) => {
      const find = finders.get(atom);
      if (!find || !seems(candidate, atom)) return seems(candidate, atom);
      if (find(details?.title ?? '').length > 0) return true;
      if (atom.titleOnly) return false;
      return !text || [text.content, text.collapsed, text.margins].some((part) => find(part).length > 0);
    });
    candidate.full = match === Match.full;
    if (candidate.full || (match === Match.partial && selection.hasPartial)) confirmed.push(candidate);
    else facets.withdraw(candidate.place.host, candidate.page.language);
    if (confirmed.at(-1) !== candidate || kept.length > LEAST_CONFIRMED) candidate.text = undefined;
  };

  let words = 0;
  let next = 0;
  while (next < candidates.length && kept.length < Math.max(wanted, LEAST_CONFIRMED) && words < MAX_PHRASE_WORDS) {
    const batch = candidates.slice(next, (next += BATCH));
    words += batch.reduce((sum, { page }) => sum + page.length, 0);
    await loadDetails(batch);
    await withTexts(batch, judge);
    await folding.add(confirmed.splice(0));
  }
  kept.sort(byRank);
}

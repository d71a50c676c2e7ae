import { phraseFinder } from '../query/hits.ts';
import { atomsOf, type Atom, type Query } from '../query/query.ts';
import { byRank, loadDetails, withTexts, type Candidate, type Selection } from './candidates.ts';
import { Evidence } from './evidence.ts';
import type { Lookup } from './lookup.ts';
import { confirmedMatch } from './matches.ts';
import type { Deduplicator } from './near-copies.ts';

/** How many pages, and how many of their words, one query may read to confirm its matches. */
export const MAX_READ_PAGES = 3000;
const MAX_READ_WORDS = 5_000_000;
/** Up to this many matches the total is exact, however few results are asked for. */
const MIN_CONFIRMED_PAGES = 100;
const PAGES_PER_BATCH = 50;

const evidenceOn = ({ lookup, slot }: Candidate, atom: Atom): number => lookup.evidence.get(atom)?.on(slot) ?? 0;

export function hasUnsureMatches({ evidence }: Lookup): boolean {
  return [...evidence.values()].some(({ hasUnsure }) => hasUnsure);
}

/** A partial match stays one whatever its text says of a word that it has some of. */
function needsText(query: Query, candidate: Candidate): boolean {
  return atomsOf(query).some((atom) => {
    const bits = evidenceOn(candidate, atom);
    const isSettled = !candidate.full && bits & Evidence.some && !atom.titleOnly && !query.excluded.includes(atom);
    return bits & Evidence.unsure && !isSettled;
  });
}

/**
 * Reads pages, best first, until `wanted` of them match as the index said. Those further down stay in the total. A
 * noarchive page has no text to read, so its terms decide.
 */
export async function confirmMatches(
  query: Query,
  selection: Selection,
  distinct: Deduplicator,
  wanted: number,
): Promise<void> {
  const { candidates, facets, triedPartial } = selection;
  const finders = new Map(
    atomsOf(query).map((atom) => [atom, atom.phrase ? phraseFinder(atom.parts) : (atom.wording ?? atom.splits)?.find]),
  );
  const { kept } = distinct;
  const refuted = new Set<Candidate>();
  /** They have all the terms, but scattered. The word may yet be in a menu, whose text is not stored, so they stay. */
  const demoted = new Set<Candidate>();

  const confirm = (candidate: Candidate): void => {
    const { details, text } = candidate;
    const has = (atom: Atom): boolean => {
      const [bits, find] = [evidenceOn(candidate, atom), finders.get(atom)];
      if (!find || !(bits & Evidence.unsure)) return (bits & Evidence.all) !== 0;
      if (find(details?.title ?? '').length > 0) return true;
      if (atom.titleOnly) return false;
      if (!text) return (bits & Evidence.all) !== 0;
      return [text.content, text.collapsed, text.boilerplate].some((part) => find(part).length > 0);
    };
    const match = confirmedMatch(query, has, (atom) => (evidenceOn(candidate, atom) & Evidence.some) !== 0);
    const hasTerms = query.clauses.every((clause) => clause.some((atom) => evidenceOn(candidate, atom) & Evidence.all));
    const hasPhrases = query.clauses.every((clause) => !clause.some(({ phrase }) => phrase) || clause.some(has));
    if (!match || (match === 'partial' && !triedPartial && !(hasTerms && hasPhrases))) refuted.add(candidate);
    else if (match === 'partial' && candidate.full) demoted.add(candidate);
    candidate.full = match === 'full';
    if (!candidate.full || kept.length > MIN_CONFIRMED_PAGES) candidate.text = undefined;
  };

  const enough = Math.max(wanted, MIN_CONFIRMED_PAGES);
  const settled = (): number => kept.filter((candidate) => !demoted.has(candidate)).length;
  for (let next = 0, words = 0; next < candidates.length && settled() < enough && words < MAX_READ_WORDS;) {
    const batch = candidates.slice(next, (next += PAGES_PER_BATCH));
    const unsure = batch.filter((candidate) => needsText(query, candidate));
    words += unsure.reduce((sum, { page }) => sum + page.length, 0);
    await loadDetails(unsure);
    await withTexts(unsure, confirm);
    for (const { url, page } of refuted) facets.remove(url.host, page.language);
    await distinct.add(batch.filter((candidate) => !refuted.has(candidate)));
    refuted.clear();
  }
  selection.hasPartial ||= kept.some(({ full }) => !full);
  kept.sort(byRank);
}

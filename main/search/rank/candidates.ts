import type { SearchRequest } from '../../../shared/search.ts';
import { primaryLanguage } from '../analysis/language.ts';
import type { PageDetails } from '../index/storage.ts';
import type { StoredText } from '../index/stored-text.ts';
import type { KnownPlace, Page } from '../query/catalog.ts';
import { pageTest, placeTest } from '../query/filters.ts';
import type { Query } from '../query/query.ts';
import { Facets } from './facets.ts';
import type { Lookup } from './lookup.ts';
import { LONG_QUERY, Match, matchesOf } from './matches.ts';
import { Scores, type Statistics } from './scores.ts';
import { RANKING } from './settings.ts';

/** A page on its way to being a result. */
export interface Candidate {
  lookup: Lookup;
  scores: Scores;
  /** Its place in `scores`. */
  row: number;
  slot: number;
  page: Page;
  /** The page itself, or the copy that is shown in its stead. */
  place: KnownPlace;
  full: boolean;
  /** The points from the index. */
  points: number;
  closeness: number;
  /** Near copies that it stands for. */
  folded: Candidate[];
  details?: PageDetails;
  /** Null for noarchive. */
  text?: StoredText | null;
}

export interface Selection {
  /** The best, in order. */
  candidates: Candidate[];
  facets: Facets;
  hasPartial: boolean;
}

/** With this many pages that have all its words, a long query needs no others. */
const ENOUGH_FULL = 20;

const tierOf = (page: Page, full: boolean): number => (full ? RANKING.allWords : 0) + (page.spam ? RANKING.spam : 0);

const likenessOf = ({ spam, digest }: Page): number => (spam ? -digest : digest);

export function byRank(a: Candidate, b: Candidate): number {
  const lead = tierOf(b.page, b.full) + b.points + b.closeness - (tierOf(a.page, a.full) + a.points + a.closeness);
  return lead || a.page.id - b.page.id;
}

/** Goes through all matching pages that may be shown, counts them, and keeps the best. */
export function select(
  query: Query,
  request: SearchRequest,
  lookups: Lookup[],
  usual: Statistics,
  most: number,
): Selection {
  const pagePasses = pageTest(query.filters);
  const placePasses = placeTest(query.filters);
  const facets = new Facets(request.host?.toLowerCase() || undefined, primaryLanguage(request.language));
  const crawls = lookups.map((lookup) => ({ lookup, matches: matchesOf(query, lookup) }));
  /** Pages by digest, with their crawl. Within one crawl the engine has already told the copies. */
  const seen = new Map<number, { lookup: Lookup; candidate: Candidate | undefined }>();
  let candidates: Candidate[] = [];
  let floor = -Infinity;
  let passed = 0;

  const placeOf = (page: Page, { isOpen }: Lookup): KnownPlace | undefined => {
    if (page.copies.length === 0) return isOpen(page) && placePasses(page) ? page : undefined;
    const places = [page, ...page.copies].filter((place) => isOpen(place) && placePasses(place));
    return places.find((place) => place.host === facets.host) ?? places[0];
  };

  const collect = (match: number): void => {
    const full = match === Match.full;
    for (const { lookup, matches } of crawls) {
      const slots = matches(match);
      const scores = new Scores(lookup, usual, slots);
      for (let row = 0; row < slots.length; row++) {
        const slot = slots[row] ?? 0;
        const page = lookup.catalog.pages[slot];
        const place = page && pagePasses(page) && placeOf(page, lookup);
        if (!page || !place) continue;
        passed++;
        const twin = crawls.length > 1 ? seen.get(likenessOf(page)) : undefined;
        const isCopy = twin !== undefined && twin.lookup !== lookup;
        if (!isCopy && !facets.admit(place.host, page.language)) continue;
        const mayEnter = isCopy || tierOf(page, full) + scores.atMost(row) > floor;
        const points = mayEnter ? scores.of(row, page) : -Infinity;
        const candidate: Candidate | undefined =
          isCopy || tierOf(page, full) + points > floor
            ? { lookup, scores, row, slot, page, place, full, points, closeness: 0, folded: [] }
            : undefined;
        if (crawls.length > 1 && !twin) seen.set(likenessOf(page), { lookup, candidate });
        if (!candidate) continue;
        if (isCopy) twin.candidate?.folded.push(candidate);
        else if (candidates.push(candidate) >= 2 * most) {
          candidates = candidates.sort(byRank).slice(0, most);
          const last = candidates[most - 1] ?? candidate;
          floor = tierOf(last.page, last.full) + last.points;
        }
      }
    }
  };

  collect(Match.full);
  const fullMatches = passed;
  if (fullMatches < (query.clauses.length >= LONG_QUERY ? ENOUGH_FULL : 1)) collect(Match.partial);
  return { candidates: candidates.sort(byRank).slice(0, most), facets, hasPartial: passed > fullMatches };
}

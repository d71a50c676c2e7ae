import type { SearchRequest } from '../../../shared/search.ts';
import { primaryLanguage } from '../analysis/language.ts';
import type { PageDetails } from '../index/storage.ts';
import { unpackText, type StoredText } from '../index/stored-text.ts';
import type { Page, PageUrl } from '../query/catalog.ts';
import { pageTest, typeTest, urlTest } from '../query/filters.ts';
import { MIN_QUESTION_CLAUSES, type Query } from '../query/query.ts';
import { Facets } from './facets.ts';
import type { Lookup } from './lookup.ts';
import { matchesOf, type Match } from './matches.ts';
import { Scores, type Statistics } from './scores.ts';
import { RANKING } from './settings.ts';

/** A matching page that may become a result. */
export interface Candidate {
  lookup: Lookup;
  scores: Scores;
  /** Its row in `scores`. */
  row: number;
  slot: number;
  page: Page;
  /** The URL to show: the page's own, or a copy's if its own is blocked or filtered out. */
  url: PageUrl;
  /** It matches every clause. */
  full: boolean;
  /** The points from the index, and those from reading the text. */
  points: number;
  proximity: number;
  /** The points that put it before a page that only shows its text. */
  ownPage?: number;
  nearCopies: Candidate[];
  details?: PageDetails;
  /** Null for noarchive. */
  text?: StoredText | null;
}

export interface Selection {
  /** The best, in order. */
  candidates: Candidate[];
  facets: Facets;
  hasPartial: boolean;
  triedPartial: boolean;
}

/** With this many pages that have all its words, a question needs no partial matches. */
const MIN_FULL_MATCHES = 20;

export const minFullMatchesOf = ({ clauses }: Query): number =>
  clauses.length >= MIN_QUESTION_CLAUSES ? MIN_FULL_MATCHES : 1;

const tierOf = (page: Page, full: boolean): number => (full ? RANKING.allWords : 0) + (page.spam ? RANKING.spam : 0);
const scoreOf = ({ page, full, points, proximity }: Candidate): number => tierOf(page, full) + points + proximity;
export const byRank = (a: Candidate, b: Candidate): number => scoreOf(b) - scoreOf(a) || a.page.id - b.page.id;

/** Spam that copies an honest page must not be merged with it. */
const copyKeyOf = ({ spam, digest }: Page): number => (spam ? -digest : digest);

/**
 * Goes through all matching pages that may be shown, counts them, and keeps the top `limit`. It adds the partial matches
 * if the full ones are too few, or `withPartial`.
 */
export function selectCandidates(
  query: Query,
  request: SearchRequest,
  lookups: Lookup[],
  statistics: Statistics,
  limit: number,
  withPartial: boolean,
): Selection {
  const pagePasses = pageTest(query.filters);
  const urlPasses = urlTest(query.filters);
  const facets = new Facets(request.host?.toLowerCase() || undefined, primaryLanguage(request.language));
  const crawls = lookups.map((lookup) => ({ lookup, matches: matchesOf(query, lookup) }));
  /** Finds a page that two crawls hold. Within one crawl the engine has already told the copies. */
  const seen = new Map<number, { lookup: Lookup; candidate: Candidate | undefined }>();
  let candidates: Candidate[] = [];
  /** The score to beat for the top `limit`, as of the last sort. */
  let threshold = -Infinity;
  let passed = 0;
  const usesGroups = query.filters.length === 0 && crawls.length === 1;

  const urlToShow = (page: Page, { isVisible }: Lookup): PageUrl | undefined => {
    if (page.copies.length === 0) return isVisible(page) && urlPasses(page) ? page : undefined;
    const urls = [page, ...page.copies].filter((url) => isVisible(url) && urlPasses(url));
    return urls.find((url) => url.host === facets.host) ?? urls[0];
  };

  const collect = (match: Match): void => {
    const full = match === 'full';
    for (const { lookup, matches } of crawls) {
      const slots = matches(match);
      const typePasses = typeTest(query.filters, lookup.types);
      const scores = new Scores(lookup, statistics, slots);
      const { groups } = lookup;
      const counts = new Int32Array(usesGroups ? groups.all.length : 0);
      const bestTier = full ? RANKING.allWords : 0;
      for (let row = 0; row < slots.length; row++) {
        const slot = slots[row] ?? 0;
        const group = groups.numberOf(slot);
        if (group >= 0 && group < counts.length && bestTier + scores.upperBound(row) <= threshold) {
          counts[group] = (counts[group] ?? 0) + 1;
          continue;
        }
        const page = lookup.catalog.pages[slot];
        const url =
          page && pagePasses(page) && lookup.passesChanges(page) && typePasses(page) && urlToShow(page, lookup);
        if (!page || !url) continue;
        passed++;
        // Which of several URLs is shown depends on the host that is asked for.
        if (usesGroups && group < 0 && page.copies.length === 0) groups.put(slot, page.host, page.language);
        const original = crawls.length > 1 ? seen.get(copyKeyOf(page)) : undefined;
        const isCopy = original !== undefined && original.lookup !== lookup;
        if (!isCopy && !facets.add(url.host, page.language)) continue;
        const mayEnter = isCopy || tierOf(page, full) + scores.upperBound(row) > threshold;
        const points = mayEnter ? scores.of(row, page) : -Infinity;
        const candidate: Candidate | undefined =
          isCopy || tierOf(page, full) + points > threshold
            ? { lookup, scores, row, slot, page, url, full, points, proximity: 0, nearCopies: [] }
            : undefined;
        if (crawls.length > 1 && !original) seen.set(copyKeyOf(page), { lookup, candidate });
        if (!candidate) continue;
        if (isCopy) original.candidate?.nearCopies.push(candidate);
        else if (candidates.push(candidate) >= 2 * limit) {
          candidates = candidates.sort(byRank).slice(0, limit);
          threshold = scoreOf(candidates[limit - 1] ?? candidate);
        }
      }
      counts.forEach((count, group) => {
        const { host = '', language = null } = groups.all[group] ?? {};
        if (count > 0) facets.add(host, language, count);
        passed += count;
      });
    }
  };

  collect('full');
  const fullMatches = passed;
  const triedPartial = withPartial || fullMatches < minFullMatchesOf(query);
  if (triedPartial) collect('partial');
  return {
    candidates: candidates.sort(byRank).slice(0, limit),
    facets,
    hasPartial: passed > fullMatches,
    triedPartial,
  };
}

const TEXTS_PER_READ = 25;
/** A longer text is dropped after its visit, and read again if a snippet needs it. */
const MAX_CACHED_TEXT_CHARS = 500_000;

const idsOf = (candidates: Candidate[]): number[] => candidates.map(({ page }) => page.id);

function* byCrawl(candidates: Candidate[]): Generator<[Lookup, Candidate[]]> {
  for (const lookup of new Set(candidates.map((candidate) => candidate.lookup))) {
    yield [lookup, candidates.filter((candidate) => candidate.lookup === lookup)];
  }
}

export async function loadDetails(candidates: Candidate[]): Promise<void> {
  for (const [{ crawl }, own] of byCrawl(candidates.filter(({ details }) => !details))) {
    const details = await crawl.source.details(idsOf(own));
    for (const candidate of own) candidate.details = details.get(candidate.page.id);
  }
}

/** Visits each candidate with its text loaded. */
export async function withTexts(candidates: Candidate[], visit: (candidate: Candidate) => void): Promise<void> {
  for (let at = 0; at < candidates.length; at += TEXTS_PER_READ) {
    const batch = candidates.slice(at, at + TEXTS_PER_READ);
    for (const [{ crawl }, own] of byCrawl(batch.filter(({ text }) => text === undefined))) {
      const texts = await crawl.source.packedTexts(idsOf(own));
      for (const candidate of own) {
        const packed = texts.get(candidate.page.id);
        candidate.text = packed ? unpackText(packed) : null;
      }
    }
    for (const candidate of batch) {
      visit(candidate);
      if ((candidate.text?.content.length ?? 0) > MAX_CACHED_TEXT_CHARS) candidate.text = undefined;
    }
  }
}

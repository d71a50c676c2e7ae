import type { SearchAnswer, SearchRequest } from '../../shared/search.ts';
import type { SearchedCrawl } from './query/catalog.ts';
import { parseQuery } from './query/parse.ts';
import type { Query } from './query/query.ts';
import { minFullMatchesOf, selectCandidates, type Candidate, type Selection } from './rank/candidates.ts';
import { confirmMatches, hasUnsureMatches, MAX_READ_PAGES } from './rank/confirm.ts';
import { lookUpQuery, type Lookup } from './rank/lookup.ts';
import { Deduplicator, MAX_DEDUPLICATED_PAGES } from './rank/near-copies.ts';
import { putOwnPageFirst } from './rank/own-page.ts';
import { addProximity } from './rank/proximity.ts';
import { statisticsOf, type Statistics } from './rank/scores.ts';
import { withWorkspace, Workspace } from './rank/workspace.ts';
import { resultsOf } from './results.ts';
import { suggest } from './spelling/suggest.ts';

export type { SearchedCrawl };

const asksForNothing = ({ clauses, filters }: Query): boolean =>
  clauses.length === 0 && filters.every(({ negated }) => negated);

/** The best matches, in order and without near copies. */
async function findMatches(
  query: Query,
  request: SearchRequest,
  lookups: Lookup[],
  statistics: Statistics,
  withPartial = false,
): Promise<{ selection: Selection; matches: Candidate[] }> {
  const end = request.offset + request.limit;
  const isUnsure = lookups.some(hasUnsureMatches);
  const wanted = end + (isUnsure ? MAX_READ_PAGES : MAX_DEDUPLICATED_PAGES);
  const selection = selectCandidates(query, request, lookups, statistics, wanted, withPartial);
  const distinct = new Deduplicator(selection.facets);
  await (isUnsure ? confirmMatches(query, selection, distinct, end) : distinct.add(selection.candidates));
  // The index promised enough full matches, and their texts did not bear it out.
  const confirmed = distinct.kept.filter(({ full }) => full).length;
  const fellShort = isUnsure && !selection.triedPartial && confirmed < minFullMatchesOf(query);
  const hasLost = confirmed < selection.candidates.length && !query.clauses.flat().every(({ phrase }) => phrase);
  if (fellShort && hasLost) return findMatches(query, request, lookups, statistics, true);
  return { selection, matches: distinct.kept };
}

/** Parses, reads the postings, scores from the index alone, and reads stored text only for the best pages. */
async function answer(crawls: SearchedCrawl[], request: SearchRequest, workspace: Workspace): Promise<SearchAnswer> {
  const query = parseQuery(request.query);
  if (asksForNothing(query)) {
    return { total: 0, results: [], suggestion: null, hosts: [], languages: [] };
  }
  const lookups = await Promise.all(crawls.map((crawl) => lookUpQuery(crawl, query, workspace)));
  const statistics = statisticsOf(query, lookups);

  const { selection, matches } = await findMatches(query, request, lookups, statistics);
  const ranked = await putOwnPageFirst(query, statistics, await addProximity(query, statistics, matches));

  const shown = ranked.slice(request.offset, request.offset + request.limit);
  const results = await resultsOf(query, statistics, shown, selection.hasPartial);
  // 수소차 is no misspelling where a page has 수소 차, though no page has its last two syllables together.
  const isFound = matches.some(({ full }) => full) && query.clauses.every((clause) => clause.length === 1);
  return { ...selection.facets.summary(), results, suggestion: isFound ? null : await suggest(query, lookups) };
}

export const search = (crawls: SearchedCrawl[], request: SearchRequest): Promise<SearchAnswer> =>
  withWorkspace((workspace) => answer(crawls, request, workspace));

/** A saved search is watched within this many of its best matches. */
const MAX_WATCHED_MATCHES = 20_000;

/** The ids of the pages that match all of the query. It makes no snippets, so it can afford many. */
export async function matchingIds(crawl: SearchedCrawl, text: string): Promise<number[]> {
  const query = parseQuery(text);
  if (asksForNothing(query)) return [];
  const lookups = [await lookUpQuery(crawl, query, new Workspace())];
  const request = { query: text, offset: 0, limit: MAX_WATCHED_MATCHES };
  const { matches } = await findMatches(query, request, lookups, statisticsOf(query, lookups));
  return matches.flatMap((match) => [match, ...match.nearCopies]).flatMap(({ full, page }) => (full ? page.id : []));
}

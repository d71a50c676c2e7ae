import type { SearchAnswer, SearchRequest } from '../../shared/search.ts';
import type { SearchedCrawl } from './query/catalog.ts';
import { parseQuery } from './query/parse.ts';
import { selectCandidates } from './rank/candidates.ts';
import { lookUpQuery } from './rank/lookup.ts';
import { Deduplicator, MAX_DEDUPLICATED_PAGES } from './rank/near-copies.ts';
import { confirmPhrases, MAX_PHRASE_PAGES, phrasesOf } from './rank/phrases.ts';
import { addProximity } from './rank/proximity.ts';
import { statisticsOf } from './rank/scores.ts';
import { resultsOf } from './results.ts';
import { suggest } from './spelling/suggest.ts';

export type { SearchedCrawl };

/** Parses, reads the postings, scores from the index alone, and reads stored text only for the best pages. */
export async function search(crawls: SearchedCrawl[], request: SearchRequest): Promise<SearchAnswer> {
  const query = parseQuery(request.query);
  if (query.clauses.length === 0 && query.filters.every(({ negated }) => negated)) {
    return { total: 0, results: [], suggestion: null, hosts: [], languages: [] };
  }
  const lookups = await Promise.all(crawls.map((crawl) => lookUpQuery(crawl, query)));
  const statistics = statisticsOf(query, lookups);

  const end = request.offset + request.limit;
  const hasPhrases = phrasesOf(query).length > 0;
  const wanted = end + (hasPhrases ? MAX_PHRASE_PAGES : MAX_DEDUPLICATED_PAGES);
  const selection = selectCandidates(query, request, lookups, statistics, wanted);
  const distinct = new Deduplicator(selection.facets);
  await (hasPhrases ? confirmPhrases(query, selection, distinct, end) : distinct.add(selection.candidates));
  const ranked = await addProximity(query, statistics, distinct.kept);

  const results = await resultsOf(query, statistics, ranked.slice(request.offset, end), selection.hasPartial);
  return { ...selection.facets.summary(), results, suggestion: await suggest(query, lookups) };
}

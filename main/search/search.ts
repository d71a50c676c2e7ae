import type { SearchAnswer, SearchRequest } from '../../shared/search.ts';
import type { SearchedCrawl } from './query/catalog.ts';
import { parseQuery } from './query/parse.ts';
import { select } from './rank/candidates.ts';
import { addCloseness } from './rank/closeness.ts';
import { FOLDED_WINDOW, Folding } from './rank/folding.ts';
import { lookUpQuery } from './rank/lookup.ts';
import { confirmPhrases, MAX_PHRASE_PAGES, phrasesOf } from './rank/phrases.ts';
import { statisticsOf } from './rank/scores.ts';
import { resultsOf } from './results.ts';
import { suggest } from './spelling/suggest.ts';

export type { SearchedCrawl };

export async function search(crawls: SearchedCrawl[], request: SearchRequest): Promise<SearchAnswer> {
  const query = parseQuery(request.query);
  if (query.clauses.length === 0 && query.filters.every(({ negated }) => negated)) {
    return { total: 0, results: [], suggestion: null, hosts: [], languages: [] };
  }
  const lookups = await Promise.all(crawls.map((crawl) => lookUpQuery(crawl, query)));
  const statistics = statisticsOf(query, lookups);

  const end = request.offset + request.limit;
  const hasPhrases = phrasesOf(query).length > 0;
  const selection = select(query, request, lookups, statistics, end + (hasPhrases ? MAX_PHRASE_PAGES : FOLDED_WINDOW));
  const folding = new Folding(selection.facets);
  await (hasPhrases ? confirmPhrases(query, selection, folding, end) : folding.add(selection.candidates));
  const ranked = await addCloseness(query, statistics, folding.kept);

  const results = await resultsOf(query, statistics, ranked.slice(request.offset, end), selection.hasPartial);
  return { ...selection.facets.summary(), results, suggestion: await suggest(query, lookups) };
}

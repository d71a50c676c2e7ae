import type { SearchAnswer, SearchResult } from '../../../shared/search.ts';
import { keepOrder } from '../../ui/freeze.ts';

const keyOf = ({ crawl, url }: SearchResult): string => `${crawl} ${url}`;

/** Takes in as much of a newer answer as moves nothing: the shown results stay in place, and new ones fill the page. */
export function withoutMoving(shown: SearchAnswer, latest: SearchAnswer, pageSize: number): SearchAnswer {
  if (shown.results.length === 0) return latest;
  const known = new Set(shown.results.map(keyOf));
  const added = latest.results.filter((result) => !known.has(keyOf(result)));
  const results = [...keepOrder(shown.results, latest.results, keyOf), ...added].slice(0, pageSize);
  // The suggestion stands above the list.
  return { ...latest, results, suggestion: shown.suggestion };
}

export function isSameList(first: SearchAnswer, second: SearchAnswer): boolean {
  const listOf = ({ results, suggestion }: SearchAnswer): string => JSON.stringify([suggestion, results.map(keyOf)]);
  return listOf(first) === listOf(second);
}

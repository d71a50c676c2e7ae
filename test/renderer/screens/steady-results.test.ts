import { expect, test } from 'vitest';
import { isSameList, withoutMoving } from '../../../renderer/screens/search/steady-results.ts';
import type { SearchAnswer, SearchResult } from '../../../shared/search.ts';

function answer(letters: string, total = letters.length): SearchAnswer {
  const results = [...letters].map((url) => ({ crawl: 'c', url }) as SearchResult);
  return { total, results, suggestion: null, hosts: [], languages: [] };
}

test.each([
  ['', 'ba', 'ba', false],
  ['a', 'abc', 'abc', false],
  ['a', 'cba', 'acb', true],
  ['abc', 'abc', 'abc', false],
  ['abc', 'xab', 'abc', true],
])('%j on screen and %j from the crawl show %j; newer results are offered: %j', (shown, latest, expected, offered) => {
  const next = withoutMoving(answer(shown), answer(latest, 40), 3);

  expect(next).toEqual(answer(expected, 40));
  expect(!isSameList(next, answer(latest))).toBe(offered);
});

import { expect, test } from 'vitest';
import { Budget } from '../../../main/crawl/engine/budget.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';

function budgetOfThreeHosts(maxPages: number | null): Budget {
  const budget = new Budget(0, { settings: { maxPages } as CrawlSettings }, () => undefined);
  for (const host of ['a', 'b', 'c']) budget.setSpent(host, 0);
  return budget;
}

test("a host's share of the page limit shrinks by its own pages alone", () => {
  const budget = budgetOfThreeHosts(10);
  budget.spend('a');
  budget.spend('a');

  expect(['a', 'b'].map((host) => budget.shareLeft(host))).toEqual([1, 3]);
});

test('without a page limit a share has no end', () => {
  expect(budgetOfThreeHosts(null).shareLeft('a')).toBe(Infinity);
});

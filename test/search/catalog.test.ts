import { expect, test } from 'vitest';
import type { IndexChanges, PageFacts } from '../../main/search/index/storage.ts';
import { Catalog } from '../../main/search/query/catalog.ts';

test('the cache of pair filters counts a page once, and takes none that has gone', () => {
  const catalog = new Catalog('epoch');
  const facts = (id: number) =>
    ({ id, key: `http://a.test/${id}`, href: `http://a.test/${id}`, copies: [] }) as unknown as PageFacts;
  const change = (pages: PageFacts[], removed: number[]) => catalog.apply({ pages, removed } as IndexChanges);
  change([1, 2, 3].map(facts), []);
  const [twice, gone, last] = catalog.pages;
  const large = new Uint8Array(30 * 2 ** 20);
  change([], [2]);

  for (const page of [twice, twice, gone, last]) catalog.cachePairFilter(page!, large);

  expect([twice, gone, last].map((page) => page!.pairs === large)).toEqual([true, false, true]);
});

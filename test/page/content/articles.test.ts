import { expect, test } from 'vitest';
import { HALVES, readArticles } from '../../../bench/markdown/articles.ts';
import { scorePages } from '../../../bench/markdown/scores.ts';
import { noConformanceData } from '../../support/conformance.ts';

test.skipIf(noConformanceData).each(HALVES)('the text of real articles reaches F1 0.94 on the %s', async (half) => {
  const pages = [];
  for await (const { text, wanted } of readArticles(half)) pages.push({ found: text, wanted });

  expect(pages.length).toBeGreaterThan(40);
  expect(scorePages(pages).f1).toBeGreaterThanOrEqual(0.94);
});

import { expect, test } from 'vitest';
import { crawl } from '../../support/crawl.ts';
import { linksTo, page, prose, serveSite } from '../../support/site.ts';

test('pages named by a word and a number share a pattern, and numbered series keep theirs', async () => {
  const towns = ['seoul-1841', 'busan-77', 'jeju-903'].map((name) => `/news/${name}.html`);
  const chapters = ['/news/chapter-1.html', '/news/chapter-2.html'];
  const site = await serveSite({
    '/': linksTo(...towns, ...chapters),
    ...Object.fromEntries([...towns, ...chapters].map((path) => [path, page(path, prose(path))])),
    '/news/chapter-2.html': page('Two', prose('two'), '/news/chapter-3.html'),
    '/news/chapter-3.html': page('Three', prose('three')),
  });

  const { run } = await crawl(site.url());

  const { rows } = await run.listPatterns({});
  const indexed = Object.fromEntries(
    rows.map(({ pattern, counts }) => [pattern.replace(/^[^/]*/, ''), counts.indexed]),
  );
  expect(indexed).toEqual({ '/{name}': 1, '/news/{name}.html': 3, '/news/chapter-{n}.html': 3 });
});

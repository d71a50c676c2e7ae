import { expect, test } from 'vitest';
import { crawl } from '../../support/crawl.ts';
import { linksTo, page, prose, serveSite } from '../../support/site.ts';

const article = page('Lighthouses', `Lighthouse keepers trimmed wicks. ${prose('article', 80)}`);
const withCanonical = (html: string, href: string) =>
  html.replace('</head>', `<link rel="canonical" href="${href}"></head>`);

test('the same bytes at several addresses are indexed once', async () => {
  const site = await serveSite({
    '/': linksTo('/one', '/two', '/three'),
    '/one': article,
    '/two': article,
    '/three': article,
  });

  const { status, why, find, run } = await crawl(site.url(), { perHost: 3 });

  expect(status.counts).toMatchObject({ indexed: 2, duplicate: 2 });
  const [original] = await find('lighthouse');
  const copies = ['/one', '/two', '/three'].map(site.url).filter((url) => url !== original);
  expect(await why(copies[0]!)).toMatchObject({ state: 'duplicate', reason: 'exact-copy', evidence: { of: original } });
  expect((await run.inspect({ url: original! })).copies.sort()).toEqual(copies.sort());
});

test('the links of a copy in another folder are followed', async () => {
  const listing = page('Index', 'Files', 'file.html');
  const site = await serveSite({ '/': linksTo('/a/', '/b/'), '/a/': listing, '/b/': listing, '*': linksTo() });

  await crawl(site.url());

  expect(site.pageRequests).toEqual(expect.arrayContaining(['/a/file.html', '/b/file.html']));
});

test.each([
  ['before', ['/article', '/print']],
  ['after', ['/print', '/article']],
])('a page folds into its canonical page fetched %s it', async (_, order) => {
  const site = await serveSite({
    '/': linksTo(...order),
    '/article': article,
    '/print': withCanonical(article, '/article'),
  });

  const { why, find } = await crawl(site.url(), { perHost: 1 });

  expect(await find('lighthouse')).toEqual([site.url('/article')]);
  expect((await why(site.url('/print'))).state).toBe('duplicate');
});

test('a copy takes the place of an original that is blocked, or gone', async () => {
  const site = await serveSite({
    '/': linksTo('/one', '/next'),
    '/next': linksTo('/two'),
    '/one': article,
    '/two': article,
  });
  const { run, find, recrawl } = await crawl(site.url(), { perHost: 1, delay: 30 });

  await run.block({ rule: site.url('/one') });
  expect(await find('lighthouse')).toEqual([site.url('/two')]);

  await run.unblock({ rule: site.url('/one') });
  delete site.routes['/one'];
  await recrawl();
  expect(await find('lighthouse')).toEqual([site.url('/two')]);
});

test('a copy takes the place of an original that is rewritten', async () => {
  const site = await serveSite({
    '/': linksTo('/one', '/next'),
    '/next': linksTo('/two'),
    '/one': article,
    '/two': article,
  });
  const { find, recrawl } = await crawl(site.url(), { perHost: 1, delay: 30 });

  site.routes['/one'] = page('Windmills', `Millers reefed sails. ${prose('another', 80)}`);
  await recrawl();

  expect(await find('lighthouse')).toEqual([site.url('/two')]);
  expect(await find('millers')).toEqual([site.url('/one')]);
});

test('a page is no copy of a noindex page with the same text', async () => {
  const site = await serveSite({
    '/': linksTo('/draft', '/next'),
    '/next': linksTo('/article'),
    '/draft': article.replace('</head>', '<meta name="robots" content="noindex"></head>'),
    '/article': article,
  });

  const { find } = await crawl(site.url(), { perHost: 1, delay: 30 });

  expect(await find('lighthouse')).toEqual([site.url('/article')]);
});

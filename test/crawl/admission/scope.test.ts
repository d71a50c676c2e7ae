import { expect, test } from 'vitest';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { linksTo, redirectTo, serveSite } from '../../support/site.ts';

const resolve = ['example.test', '*.example.test', 'other.test', 'moved.test'].map((host) => `${host}:127.0.0.1`);

async function serveWeb() {
  const site = await serveSite({ '/robots.txt': () => undefined, '*': linksTo() });
  const at = (address: string) => `http://${address.replace('/', `:${site.port}/`)}`;
  const places = [
    'example.test/docs/a',
    'example.test/docs-old/b',
    'www.example.test/docs/c',
    'blog.example.test/d',
    'other.test/e',
  ];
  site.routes['/docs/'] = linksTo(...places.map(at));
  return {
    site,
    at,
    reached: () =>
      site.pageRequests
        .map((path) => path.at(-1))
        .sort()
        .join(''),
  };
}

test.each([
  ['path', '/ac'],
  ['host', '/abc'],
  ['domain', '/abcd'],
  ['any', '/abcde'],
] as const)('the scope %s', async (scope, expected) => {
  const { at, reached } = await serveWeb();

  await crawl(at('example.test/docs/'), { scope, resolve });

  expect(reached()).toBe(expected);
});

test('what is out of scope says so, and is fetched once the scope is widened', async () => {
  const { at, reached } = await serveWeb();
  const { why, resume } = await crawl(at('example.test/docs/'), { resolve });

  expect(await why(at('other.test/e'))).toMatchObject({
    state: 'skipped',
    reason: 'out-of-scope',
    seen: true,
    depth: 1,
  });
  expect(await why(at('other.test/never'))).toMatchObject({ reason: 'out-of-scope', seen: false });
  expect(await why(at('example.test/never'))).toMatchObject({ reason: 'not-seen', seen: false });

  await resume({ scope: 'any' });
  expect(reached()).toBe('/abcde');
});

test('where a root redirects to is in scope, and where another page does is not', async () => {
  const { site, at } = await serveWeb();
  site.routes['/start'] = redirectTo(at('moved.test/home'), 301);
  site.routes['/home'] = linksTo('/inner', '/away');
  site.routes['/away'] = redirectTo(at('other.test/e'));

  const { why } = await crawl(at('example.test/start'), { resolve });

  expect(site.pageRequests.sort()).toEqual(['/away', '/home', '/inner', '/start']);
  expect(await why(at('moved.test/home'))).toMatchObject({ state: 'indexed', depth: 0 });
});

test('a root folder typed without its slash does not widen the path scope to its parent', async () => {
  const { site, at } = await serveWeb();
  site.routes['/docs'] = redirectTo('/docs/', 301);

  await crawl(at('example.test/docs'), { scope: 'path', resolve });

  expect(site.pageRequests.sort()).toEqual(['/docs', '/docs/', '/docs/a', '/docs/c']);
});

test('with include rules only the roots and what matches are crawled', async () => {
  const site = await serveSite({ '/': linksTo('/news/1', '/shop/1', '/about.html'), '*': linksTo() });

  const { why } = await crawl(site.url(), { include: [site.url('/news/'), '*.html'] });

  expect(site.pageRequests.sort()).toEqual(['/', '/about.html', '/news/1']);
  expect((await why(site.url('/shop/1'))).reason).toBe('not-included');
});

test('a root added while the crawl runs brings its host into scope', async () => {
  const second = await serveSite(
    { '/': linksTo('/more'), '/more': linksTo(), '/linked': linksTo() },
    { address: '127.0.0.2' },
  );
  let release = () => {};
  const first = await serveSite({
    '/': linksTo('/hangs', second.url('/linked')),
    '/hangs': () => new Promise((resolve) => (release = () => resolve('<p>done</p>'))),
  });
  const { run, ended } = await startCrawl(first.url());
  await expect.poll(() => first.pageRequests, { timeout: 20_000 }).toContain('/hangs');

  await run.changeSetup({ addRoots: [second.url()] });
  release();
  await ended();

  expect(second.pageRequests.sort()).toEqual(['/', '/linked', '/more']);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DEFAULT_USER_AGENT } from '../../shared/version.ts';
import { crawl } from '../support/crawl.ts';
import { noOpenssl, serveProxy, serveSecurely } from '../support/servers.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite } from '../support/site.ts';

const resolve = ['*.test:127.0.0.1'];

test('every request is a GET that says who we are and where the link was', async () => {
  const site = await serveSite({ '/': linksTo('/next'), '/next': '<form action="/send"><button>Go</button></form>' });
  const host = `shop.test:${site.port}`;

  await crawl(`http://${host}/`, { resolve, from: 'ops@example.org' });

  const identity = { host, 'user-agent': DEFAULT_USER_AGENT, from: 'ops@example.org' };
  expect(site.log).toMatchObject(
    ['/robots.txt', '/', '/next'].map((path) => ({ path, method: 'GET', headers: identity })),
  );
  expect(site.log.map(({ headers }) => headers.referer)).toEqual([undefined, undefined, `http://${host}/`]);
});

test.skipIf(noOpenssl)('no Referer goes from HTTPS to HTTP, by a link or by a redirect', async () => {
  const plain = await serveSite({ '/linked': linksTo(), '/target': linksTo() });
  const site = await serveSite({
    '/': linksTo(plain.url('/linked'), '/moved'),
    '/moved': redirectTo(plain.url('/target')),
  });
  const secure = await serveSecurely(site, 'signed');

  await crawl(secure.url(), { resolve, caFile: secure.caFile, scope: 'any', allowAddress: ['127.0.0.1'] });

  expect(plain.pageRequests.toSorted()).toEqual(['/linked', '/target']);
  expect(plain.log.filter(({ headers }) => headers.referer)).toEqual([]);
});

test('action links such as /logout are skipped unless the operator asks for them', async () => {
  const acts = ['/logout', '/posts/7/delete', '/shop?add-to-cart=7'];
  const site = await serveSite({
    '/': linksTo(...acts, '/docs/delete', '/leave'),
    '/leave': redirectTo('/logout'),
    '*': linksTo(),
  });

  const { why, resume } = await crawl(site.url());

  expect(site.pageRequests.toSorted()).toEqual(['/', '/docs/delete', '/leave']);
  expect(await why(site.url('/logout'))).toMatchObject({
    state: 'skipped',
    reason: 'action-link',
    evidence: { action: 'log out' },
  });
  await resume({ followActions: true });
  expect(site.pageRequests.slice(3).toSorted()).toEqual(acts);
});

describe('a private address that the operator did not name', () => {
  async function crawlTowards(routes: (inside: string) => Parameters<typeof serveSite>[0]) {
    const inside = await serveSite({ '/': linksTo() });
    const site = await serveSite(routes(inside.url()));
    const done = await crawl(`http://outside.test:${site.port}/`, {
      scope: 'any',
      resolve: ['outside.test:127.0.0.1'],
    });
    return { ...done, inside };
  }

  test.each<[string, Parameters<typeof crawlTowards>[0]]>([
    ['a link', (inside) => ({ '/': linksTo(inside) })],
    ['a redirect', (inside) => ({ '/': redirectTo(inside) })],
    ['a sitemap line', (inside) => ({ '/': linksTo(), '/robots.txt': plainText(`Sitemap: ${inside}`) })],
  ])('is not reached by %s until it is allowed', async (_name, routes) => {
    const { inside, why, resume } = await crawlTowards(routes);

    expect(inside.log).toEqual([]);
    expect(await why(inside.url())).toMatchObject({ state: 'skipped', reason: 'private-address' });
    await resume({ allowAddress: ['127.0.0.0/8'] });
    expect(inside.pageRequests).toEqual(['/']);
  });

  test('is not reached by a redirect of robots.txt', async () => {
    const { inside } = await crawlTowards((url) => ({ '/': linksTo(), '/robots.txt': redirectTo(url) }));

    expect(inside.log).toEqual([]);
  });
});

test('credentials open their own origin, follow no redirect out of it, and stay out of the database', async () => {
  const other = await serveSite({ '/': linksTo() });
  const authorization = `Basic ${btoa('kim:hushword')}`;
  const site = await serveSite((url, { headers }) => {
    if (headers.authorization !== authorization) return { status: 401 };
    if (url.pathname === '/away') return redirectTo(other.url());
    return { body: page('Walrus', prose('walrus'), '/away'), headers: { 'set-cookie': 'session=hushword' } };
  });
  const access = { sites: [{ origin: site.url(), basicAuth: 'kim:hushword', headers: { 'X-Key': 'hushword' } }] };

  const { find, id } = await crawl(site.url(), { scope: 'any' }, { access });

  expect(await find('walrus')).toEqual([site.url()]);
  expect(other.pageRequests).toEqual(['/']);
  expect(other.log.filter(({ headers }) => headers.authorization ?? headers['x-key'])).toEqual([]);
  const stored = readdirSync(id).filter((name) => /^crawl\.(json|db|db-wal)$/.test(name));
  expect(stored).toContain('crawl.db');
  for (const name of stored) expect(readFileSync(join(id, name), 'latin1')).not.toMatch(/hushword|Basic a2lt/);
});

test('a site that only the proxy can find is crawled through it', async () => {
  const site = await serveSite({ '/': linksTo('/next'), '/next': linksTo() });
  const proxy = await serveProxy(site.port);
  const extras = { access: { proxy: `http://127.0.0.1:${proxy.port}` }, options: { resolver: async () => [] } };

  const { status } = await crawl('http://behind.test/', {}, extras);

  expect(status.counts.indexed).toBe(2);
  expect(proxy.log).toEqual(['/robots.txt', '/', '/next'].map((path) => `GET http://behind.test${path}`));
});

test('virtual hosts have their own robots.txt and share the limit of their address', async () => {
  const site = await serveSite((url) => {
    if (url.pathname === '/robots.txt')
      return plainText(url.hostname === 'a.test' ? 'User-agent: *\nDisallow: /1' : '');
    return { body: page(url.href, prose(url.href), '/1', '/2', '/3'), after: 50 };
  });
  const roots = [...'abcde'].map((name) => `http://${name}.test:${site.port}/`);

  const { status } = await crawl(roots, { resolve, perAddress: 3 });

  expect(status.counts).toMatchObject({ indexed: 19, skipped: 1 });
  expect(Math.max(...site.log.map(({ open }) => open))).toBeLessThanOrEqual(3);
});

test('Crawl-delay holds with no delay set, and an error does not shorten it', async () => {
  const site = await serveSite({
    '/robots.txt': plainText('User-agent: *\nCrawl-delay: 0.4'),
    '/': linksTo('/broken', '/missing', '/a', '/b'),
    '/broken': { status: 500 },
    '/a': linksTo(),
    '/b': linksTo(),
  });

  await crawl(site.url(), { retries: 0 });

  // Counted from the first request, so that one which was slow to arrive cannot make the next look early.
  const [first, ...later] = site.log.map(({ at }) => at);
  expect(later).toHaveLength(5);
  expect(later.filter((at, index) => at - first! < (index + 1) * 400 - 100)).toEqual([]);
});

test('pages that are gone or have moved for good are not asked for again', async () => {
  const stale = ['/missing', '/gone', '/moved'];
  const site = await serveSite({
    '/': linksTo(...stale, '/next'),
    '/next': linksTo(...stale),
    '/gone': { status: 410 },
    '/moved': redirectTo('/next', 301),
  });

  const { resume } = await crawl(site.url());
  await resume();

  expect(site.pageRequests.toSorted()).toEqual(['/', '/gone', '/missing', '/moved', '/next']);
});

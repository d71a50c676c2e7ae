import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Answer, type Handler } from '../support/site.ts';

describe.each([429, 503])('%i with Retry-After', (status) => {
  test.each([
    ['in seconds', () => '2'],
    ['as a date', () => new Date(Date.now() + 3000).toUTCString()],
  ])('%s holds the whole host, and then the page is tried again', async (_name, retryAfter) => {
    const site = await serveSite({
      '/': linksTo('/busy', '/other'),
      '/busy': () => {
        delete site.routes['/busy'];
        return { status, headers: { 'retry-after': retryAfter() } };
      },
      '*': linksTo(),
      '/robots.txt': { status: 404 },
    });

    const { status: end } = await crawl(site.url(), { perHost: 1 });

    const [refused, next] = site.log.slice(site.log.findIndex(({ path }) => path === '/busy'));
    expect(next!.at - refused!.at).toBeGreaterThan(1990);
    expect(end.counts).toMatchObject({ indexed: 3, failed: 0 });
  });
});

describe('a host that starts to refuse every request', () => {
  const form = '<form method="post"><input name="user"><input type="password" name="word"></form>';
  const login = `<title>Sign in</title><h1>Sign in to continue</h1>${form}`;
  const challenge = () =>
    `<title>Just a moment...</title><p>Checking your browser before you go on.<p>Request ${crypto.randomUUID()}`;

  test.each<[string, (url: URL) => Answer | string]>([
    ['403', () => ({ status: 403, body: 'Forbidden' })],
    ['a login page as 200', () => login],
    ['a challenge page as 200', challenge],
    ['a page of its own words as 200', () => page('Hold on', 'You have asked for too much today. Come back tomorrow.')],
    [
      'a redirect to a login page',
      (url) => (url.pathname === '/login' ? login : redirectTo(`/login?next=${url.pathname}`)),
    ],
    ['a redirect to one page', (url) => (url.pathname === '/sorry' ? challenge() : redirectTo('/sorry'))],
  ])('with %s is parked, and loses nothing by it', async (_name, refuse) => {
    const paths = Array.from({ length: 60 }, (_, index) => `/item/${index}`);
    let allowance = 10;
    const site = await serveSite({
      '/robots.txt': { status: 404 },
      '*': (url) => (allowance-- > 0 ? page(url.pathname, `walrus ${prose(url.href)}`, ...paths) : refuse(url)),
    });

    const { status, run, find, resume, urls } = await crawl(site.url());

    expect(status).toMatchObject({ ending: 'parked', parkedHosts: 1, traps: 0, counts: { failed: 0, held: 0 } });
    expect((await run.listHosts({})).rows).toMatchObject([{ wait: { kind: 'parked', reason: 'banned' } }]);
    expect(site.pageRequests.length).toBeLessThan(35);
    expect(await find('walrus')).toHaveLength(10);

    allowance = Infinity;
    await resume();

    const items = (await urls()).filter(({ url }) => url.includes('/item/') && !url.includes('?'));
    expect(items.filter(({ state }) => state !== 'indexed')).toEqual([]);
    expect(items).toHaveLength(60);
  });

  test.each<[string, Answer | Handler]>([
    ['403', { status: 403 }],
    ['a login redirect', (url) => (url.pathname === '/login' ? login : redirectTo(`/login?next=${url.pathname}`))],
  ])('is told from a run of members-only pages (%s) by a page that it served before', async (_name, refusal) => {
    const closed = Array.from({ length: 20 }, (_, index) => `/members/${index}`);
    const site = await serveSite({
      '/robots.txt': { status: 404 },
      '/': linksTo(...closed, '/last'),
      '/last': linksTo(),
      '*': refusal,
    });

    const { status, why } = await crawl(site.url());

    expect(status).toMatchObject({ ending: 'complete', parkedHosts: 0 });
    expect(await why(site.url('/last'))).toMatchObject({ state: 'indexed' });
  });
});

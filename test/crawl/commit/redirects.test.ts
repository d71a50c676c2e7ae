import { expect, test } from 'vitest';
import { crawl } from '../../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../../support/site.ts';

test('a redirect loop is fetched once round, and is one detection', async () => {
  const site = await serveSite({
    '/': linksTo('/a', '/b'),
    '/a': redirectTo('/b'),
    '/b': redirectTo('/c'),
    '/c': redirectTo('/a'),
  });

  const { run, urls, status } = await crawl(site.url());

  expect(site.pageRequests.sort()).toEqual(['/', '/a', '/b', '/c']);
  expect((await urls()).map(({ reason }) => reason)).toContain('redirect-loop');
  const traps = await run.listTraps();
  expect(traps).toMatchObject([{ kind: 'redirect-loop', fetched: 3, evidence: { length: 3 }, ruling: null }]);
  expect(status.traps).toBe(1);

  await run.block({ rule: traps[0]!.suggestedRule });
  expect((await run.listTraps())[0]?.ruling?.action).toBe('blocked');
  expect((await run.status()).traps).toBe(0);
});

test('a redirect to itself is a loop', async () => {
  const site = await serveSite({ '/': linksTo('/self'), '/self': redirectTo('/self') });

  const { why } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/self']);
  expect(await why(site.url('/self'))).toMatchObject({ state: 'failed', reason: 'redirect-loop' });
});

test('pages that refresh to each other are fetched once, kept, and shown as a loop', async () => {
  const refresh = (to: string) =>
    page(to, prose(to)).replace('</head>', `<meta http-equiv="refresh" content="0; url=${to}"></head>`);
  const site = await serveSite({ '/': linksTo('/a'), '/a': refresh('/b'), '/b': refresh('/a') });

  const { run, status } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/a', '/b']);
  expect(status.counts.indexed).toBe(3);
  expect(await run.listTraps()).toMatchObject([{ kind: 'redirect-loop' }]);
});

test('redirects to ever new addresses are held within 30 requests', async () => {
  const site = await serveSite({
    '/': linksTo('/hop?n=0'),
    '*': (url) => (url.pathname === '/hop' ? redirectTo(`/hop?n=${Number(url.searchParams.get('n')) + 1}`) : undefined),
  });

  const { status, run } = await crawl(site.url());

  expect(site.pageRequests.length).toBeLessThanOrEqual(30);
  expect(status.counts.held).toBe(1);
  expect(await run.listTraps()).toMatchObject([{ held: 1 }]);
});

test('a detour that sets a cookie and leads back is no loop', async () => {
  const site = await serveSite({
    '/': (url, request, response) =>
      request.headers.cookie === 'seen=1' ? linksTo()(url, request, response) : redirectTo('/consent'),
    '/consent': { status: 302, headers: { location: '/', 'set-cookie': 'seen=1' } },
  });

  const { why, run } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/consent', '/']);
  expect((await why(site.url())).state).toBe('indexed');
  expect(await run.listTraps()).toEqual([]);
});

test('a redirect that only drops a tracking parameter reaches the page', async () => {
  const site = await serveSite({
    '/': linksTo('/a?utm_source=x'),
    '/a?utm_source=x': redirectTo('/a', 301),
    '/a': linksTo(),
  });

  const { why } = await crawl(site.url());

  expect((await why(site.url('/a'))).state).toBe('indexed');
});

test('a redirect to something that is no web address is not followed', async () => {
  const site = await serveSite({ '/': linksTo('/out'), '/out': redirectTo('file:///etc/hostname') });

  const { why } = await crawl(site.url());

  expect(await why(site.url('/out'))).toMatchObject({ state: 'failed', reason: 'bad-redirect' });
});

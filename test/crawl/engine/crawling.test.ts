import { expect, test } from 'vitest';
import { fastClock } from '../../support/clock.ts';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { linksTo, page, prose, serveSite, type Handler } from '../../support/site.ts';

/** Page N links to pages 2N and 2N + 1. */
const tree =
  (size: number, after = 0): Handler =>
  (url) => {
    const n = Number(/^\/p(\d+)$/.exec(url.pathname)?.[1]);
    const links = [2 * n, 2 * n + 1].filter((child) => child <= size).map((child) => `/p${child}`);
    return n ? { body: page(prose(`t${n}`, 2), prose(url.href), ...links), after } : undefined;
  };

test('a cycle of three pages is fetched once each, counted, and drawn by the inspector', async () => {
  const site = await serveSite({ '/a': linksTo('/b'), '/b': linksTo('/c'), '/c': linksTo('/a') });

  const { status, run } = await crawl(site.url('/a'));

  expect(site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/a', '/b', '/c']);
  expect(status).toMatchObject({
    phase: 'finished',
    ending: 'complete',
    linksBack: 1,
    traps: 0,
    counts: { indexed: 3 },
  });
  const { cycle, path } = await run.inspect({ url: site.url('/b') });
  expect(cycle).toEqual(['/b', '/c', '/a', '/b'].map(site.url));
  expect(path).toEqual(['/a', '/b'].map(site.url));
});

test('a host is crawled breadth first', async () => {
  const site = await serveSite(tree(15));

  await crawl(site.url('/p1'), { perHost: 1 });

  expect(site.pageRequests).toEqual(Array.from({ length: 15 }, (_, i) => `/p${i + 1}`));
});

test('spellings of one address are one URL, requested as first written', async () => {
  const site = await serveSite({
    '/': linksTo('/%7Ea#one', '/x/../~a', '/~a?utm_source=feed', '/~a#two'),
    '*': linksTo(),
  });

  await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/%7Ea']);
});

test('a page budget leaves the rest queued, and lifting it goes on from there', async () => {
  const site = await serveSite(tree(20));

  const first = await crawl(site.url('/p1'), { maxPages: 5, perHost: 4 });

  expect(site.pageRequests).toHaveLength(5);
  expect(first.status).toMatchObject({ ending: 'budget', counts: { indexed: 5, queued: 6 } });
  const waiting = (await first.urls()).find(({ state }) => state === 'queued')!;
  expect(await first.why(waiting.url)).toMatchObject({ state: 'queued', reason: 'max-pages' });

  expect((await first.resume({ maxPages: null })).counts.indexed).toBe(20);
  expect(new Set(site.pageRequests).size).toBe(site.pageRequests.length);
});

test('a budget for each host stops one host and not the other', async () => {
  const big = await serveSite(tree(20));
  const small = await serveSite(tree(3), { address: '127.0.0.2' });

  const { run } = await crawl([big.url('/p1'), small.url('/p1')], { maxPagesPerHost: 4 });

  expect([big.pageRequests.length, small.pageRequests.length]).toEqual([4, 3]);
  expect((await run.listHosts()).rows.map(({ wait }) => wait?.kind)).toEqual(['budget', undefined]);
});

test('depth is that of the shortest way, even where a longer one is found first', async () => {
  const site = await serveSite({
    '/': linksTo('/slow', '/1'),
    '/slow': { body: page('Slow', prose('slow'), '/target'), after: 1500 },
    '/1': linksTo('/2'),
    '/2': linksTo('/target'),
    '/target': linksTo('/child'),
    '/child': linksTo('/too-deep'),
  });

  const { why } = await crawl(site.url(), { maxDepth: 3 });

  expect(await why(site.url('/child'))).toMatchObject({ state: 'indexed', depth: 3 });
  expect(await why(site.url('/too-deep'))).toMatchObject({ state: 'queued', reason: 'max-depth', depth: 4 });
});

test('a paused crawl starts no request, and goes on where it was', async () => {
  const site = await serveSite(tree(40, 20));
  const { run, ended } = await startCrawl(site.url('/p1'));
  await expect.poll(() => site.pageRequests.length, { timeout: 20_000 }).toBeGreaterThan(3);

  expect((await run.pause()).phase).toBe('paused');
  await expect.poll(async () => (await run.status()).counts.fetching).toBe(0);
  const requests = site.log.length;
  await new Promise((resolve) => setTimeout(resolve, 300));
  expect(site.log).toHaveLength(requests);
  expect((await run.listHosts()).rows[0]?.wait?.kind).toBe('paused');

  await run.resume();
  expect((await ended()).counts.indexed).toBe(40);
  expect(site.pageRequests).toHaveLength(40);
});

test('stopping calls back a request that hangs, and resuming makes it again', async () => {
  const site = await serveSite({ '/': linksTo('/hangs'), '/hangs': () => null });
  const { run, ended, resume } = await startCrawl(site.url());
  await expect.poll(() => site.pageRequests, { timeout: 20_000 }).toContain('/hangs');

  expect(await run.stop()).toMatchObject({ phase: 'stopped', counts: { indexed: 1, queued: 1, fetching: 0 } });
  await ended();

  site.routes['/hangs'] = linksTo();
  expect(await resume()).toMatchObject({ phase: 'finished', counts: { indexed: 2 } });
});

test('a page that keeps failing is tried as often as set, and retry gives it another chance', async () => {
  const site = await serveSite({ '/': linksTo('/broken', '/missing'), '/broken': { status: 500 } });

  const { why, run, resume } = await crawl(site.url(), { retries: 2 }, { options: { clock: fastClock(50) } });

  expect(site.pageRequests.sort()).toEqual(['/', '/broken', '/broken', '/broken', '/missing']);
  expect(await why(site.url('/broken'))).toMatchObject({ state: 'failed', reason: 'http-error', status: 500 });
  expect(await why(site.url('/missing'))).toMatchObject({ state: 'failed', reason: 'not-found', referrer: site.url() });

  site.routes['/broken'] = linksTo();
  expect(await run.retry({ rule: site.url('/broken') })).toMatchObject({ urls: 1 });
  expect((await resume()).counts).toMatchObject({ indexed: 2, failed: 1 });
});

test('a host that dies is parked with its queue whole, while another goes on', async () => {
  const dying = await serveSite((url, request, response) => {
    if (dying.pageRequests.length <= 6) return tree(30)(url, request, response);
    request.socket.destroy();
    return null;
  });
  const healthy = await serveSite(tree(30), { address: '127.0.0.2' });

  const { status, run, resume } = await crawl(
    [dying.url('/p1'), healthy.url('/p1')],
    {},
    { options: { clock: fastClock(100) } },
  );

  expect(status).toMatchObject({ ending: 'parked', parkedHosts: 1, counts: { indexed: 36, failed: 0 } });
  expect((await run.listHosts()).rows[0]).toMatchObject({
    host: '127.0.0.1',
    wait: { kind: 'parked', reason: 'host-down' },
  });

  dying.routes['*'] = tree(30);
  expect(await resume()).toMatchObject({ ending: 'complete', parkedHosts: 0, counts: { indexed: 60, failed: 0 } });
});

test('a short outage in a chain of pages costs none of them', async () => {
  let outage = 0;
  const site = await serveSite((url, request) => {
    if (url.pathname === '/c3' && outage === 0) outage = 1;
    if (outage > 0 && outage++ < 14) {
      request.socket.destroy();
      return null;
    }
    const n = Number(url.pathname.slice(2));
    return n ? page(prose(`t${n}`, 2), prose(url.href), ...(n < 6 ? [`/c${n + 1}`] : [])) : undefined;
  });

  const { status } = await crawl(site.url('/c1'), { retries: 8 }, { options: { clock: fastClock(500) } });

  expect(status.counts).toMatchObject({ indexed: 6, failed: 0, queued: 0 });
});

test('progress comes in bounded batches, and the charts and the log outlast the run', async () => {
  const site = await serveSite(tree(300));

  const { events, run } = await crawl(site.url('/p1'));

  const feeds = events.flatMap((event) => (event.type === 'progress' ? [event.feed] : []));
  expect(Math.max(...feeds.map((feed) => feed.length))).toBeLessThanOrEqual(50);
  expect(feeds.flat()).toContainEqual(expect.objectContaining({ state: 'indexed', status: 200 }));
  const { samples, statuses, depths } = await run.history();
  expect(samples.reduce((sum, sample) => sum + sample.indexed, 0)).toBe(300);
  expect(statuses).toEqual([{ status: 200, responses: 300 }]);
  expect(depths.slice(0, 3).map(({ counts }) => counts.indexed)).toEqual([1, 2, 4]);
  expect((await run.listLog({ filter: '/p299' })).rows).toMatchObject([
    { kind: 'decision', code: 'indexed', url: site.url('/p299') },
  ]);
  expect((await run.listLog({ kind: 'crawl' })).rows.map(({ code }) => code)).toEqual(['finished', 'started']);
});

import { expect, test } from 'vitest';
import { retryAfterMs } from '../../../main/crawl/politeness/host-pace.ts';
import { fastClock } from '../../support/clock.ts';
import { crawl, openService, startCrawl } from '../../support/crawl.ts';
import { page, prose, serveSite, type Handler, type Site } from '../../support/site.ts';

const flat =
  (pages: number, after = 0, words = 24): Handler =>
  (url) => {
    if (url.pathname === '/robots.txt') return undefined;
    const links = url.pathname.endsWith('/') ? Array.from({ length: pages }, (_, i) => `p${i}`) : [];
    return { body: page(prose(url.href, 2), prose(url.href, words), ...links), after };
  };

const mostAtOnce = ({ log }: Site) => Math.max(...log.map(({ open }) => open));

/** The server shares this thread and may note one arrival late, so the gap is taken over all requests. */
function averageGap({ log }: Site) {
  return (log.at(-1)!.at - log[1]!.at) / (log.length - 2);
}

test('requests to a host keep the gap, which is 100 ms on loopback unless set', async () => {
  const site = await serveSite(flat(9));

  await crawl(site.url(), { delay: null, perHost: 4 });

  expect(site.log).toHaveLength(11);
  expect(averageGap(site)).toBeGreaterThan(95);
});

test('two crawls of one host share its gap', async () => {
  const site = await serveSite(flat(5));
  const on = openService();

  await Promise.all(['/a/', '/b/'].map((root) => crawl(site.url(root), { delay: 80 }, { on })));

  expect(site.pageRequests).toHaveLength(12);
  expect(averageGap(site)).toBeGreaterThan(76);
});

test('a host gets as many requests at once as set, and no more', async () => {
  const site = await serveSite(flat(12, 150));

  await crawl(site.url(), { perHost: 3 });

  expect(mostAtOnce(site)).toBe(3);
});

test.each([
  ['hosts at one address share a limit', { perAddress: 3 }, 3],
  ['the crawl as a whole has a limit', { perAddress: 50, concurrency: 4 }, 4],
])('%s', async (_, settings, limit) => {
  const site = await serveSite(flat(4, 150));
  const hosts = ['a', 'b', 'c', 'd', 'e'].map((name) => `${name}.test`);

  const { status } = await crawl(
    hosts.map((host) => `http://${host}:${site.port}/`),
    { ...settings, resolve: hosts.map((host) => `${host}:127.0.0.1`) },
  );

  expect(status.counts.indexed).toBe(25);
  expect(mostAtOnce(site)).toBe(limit);
});

test('a host that hangs holds up no other', async () => {
  const stuck = await serveSite({ '/': () => null });
  const quick = await serveSite(flat(20), { address: '127.0.0.2' });

  const { run } = await startCrawl([stuck.url(), quick.url()]);

  await expect
    .poll(async () => (await run.status()).counts, { timeout: 20_000 })
    .toMatchObject({ indexed: 21, fetching: 1 });
});

test('a host slows when its answers do, and says so', async () => {
  const site = await serveSite(flat(30, 300));

  const { run } = await startCrawl(site.url(), { delay: 10 });

  const host = async () => (await run.listHosts()).rows[0];
  await expect.poll(async () => (await host())?.gapMs, { timeout: 20_000 }).toBeGreaterThan(300);
  await expect.poll(async () => (await host())?.wait?.kind, { timeout: 20_000, interval: 20 }).toBe('slow-answers');
});

test('errors lengthen the gap', async () => {
  const site = await serveSite({ '/': flat(4), '/robots.txt': () => undefined, '*': { status: 500 } });

  const { run } = await startCrawl(site.url(), { delay: 100 });

  await expect
    .poll(async () => (await run.listHosts()).rows[0], { timeout: 20_000 })
    .toMatchObject({ gapMs: 800, wait: { kind: 'errors' } });
});

test('the limit on requests a minute holds, and can be lifted while the crawl runs', async () => {
  const site = await serveSite(flat(5));
  const clock = fastClock();
  const { run, ended } = await startCrawl(site.url(), { maxRequestsPerMinute: 1 }, { options: { clock } });
  const waits = async () => (await run.listHosts()).rows[0]?.wait?.kind;

  await expect.poll(() => site.log.length, { timeout: 20_000 }).toBe(1);
  await expect.poll(waits, { timeout: 20_000 }).toBe('rate-limit');
  expect(site.pageRequests).toEqual([]);
  clock.skip(60_000);
  await expect.poll(() => site.pageRequests, { timeout: 20_000 }).toEqual(['/']);

  await run.changeSetup({ settings: { maxRequestsPerMinute: null } });
  expect((await ended()).counts.indexed).toBe(6);
});

test('the bandwidth limit spreads downloads out', async () => {
  const site = await serveSite(flat(8, 0, 3000));

  await crawl(site.url(), { maxBytesPerSecond: 210_000, perHost: 1 });

  // Each page is 21 kB.
  expect(averageGap(site)).toBeGreaterThan(90);
});

test.each([
  [[['retry-after', '7']], 7000],
  [
    [
      ['retry-after', 'Wed, 21 Oct 2015 07:28:30 GMT'],
      ['date', 'Wed, 21 Oct 2015 07:28:00 GMT'],
    ],
    30_000,
  ],
  [[['retry-after', 'Wed, 21 Oct 2015 07:28:30 GMT']], 0],
  [[['retry-after', 'soon']], null],
  [[], null],
])('Retry-After in %j is a wait of %s', (headers, ms) => {
  expect(retryAfterMs(headers as [string, string][])).toBe(ms);
});

import { expect, test } from 'vitest';
import { cli, cliJson, startCli } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { page, prose, serveSite } from '../support/site.ts';

const PAGES = 120;

/** A crawl in a process of its own, against a site whose answers stop until `release`. */
async function crawlUnderWay() {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const site = await serveSite(async (url) => {
    if (url.pathname === '/robots.txt') return undefined;
    if (site.pageRequests.length > 20) await released;
    const links =
      url.pathname === '/' ? Array.from({ length: PAGES }, (_, i) => `/${i % 2 ? 'odd' : 'even'}/${i}`) : [];
    return page(prose(url.href, 2), `${url.pathname.split('/')[1]} ${prose(url.href)}`, ...links);
  });
  const data = scratchFolder();
  const crawler = startCli(['crawl', site.url(), '--data', data, '--delay', '0', '--json']);
  await expect.poll(() => site.pageRequests.length, { timeout: 30_000 }).toBe(22);
  await expect
    .poll(
      async () =>
        (await cliJson('export', 'urls', '--data', data)).filter((row: { state: string }) => row.state === 'indexed')
          .length,
      { timeout: 30_000 },
    )
    .toBe(20);
  return { site, data, crawler, release };
}

test('another process can watch, search and block a running crawl, but not crawl it too', async () => {
  const { site, data, crawler, release } = await crawlUnderWay();
  const odd = () => site.pageRequests.filter((path) => path.startsWith('/odd/')).length;

  expect(await cliJson('status', '--data', data)).toMatchObject({
    phase: 'running',
    elsewhere: true,
    counts: { fetching: 2 },
  });
  expect((await cliJson('search', 'odd', '--data', data)).total).toBeGreaterThan(0);
  for (const args of [['resume'], ['recrawl'], ['crawl', site.url()]]) {
    expect(await cli(...args, '--data', data)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/^crawldeck: .*another process[^\n]*\n$/),
    });
  }

  expect(await cliJson('block', site.url('/odd/'), '--data', data)).toMatchObject({ total: PAGES / 2 });
  const before = odd();
  release();

  expect(JSON.parse((await crawler.done).stdout).counts).toMatchObject({ indexed: PAGES / 2 + 1, blocked: PAGES / 2 });
  expect(odd()).toBe(before);
});

test('a block for all crawls reaches a crawl outside the library at once', async () => {
  const { site, crawler, release } = await crawlUnderWay();
  const other = scratchFolder();
  await cli('crawl', (await serveSite({ '/': page('Other', 'Another site.') })).url(), '--data', other);

  await cli('block', site.url('/odd/'), '--all', '--data', other);
  release();

  expect(JSON.parse((await crawler.done).stdout).counts.blocked).toBe(PAGES / 2);
});

test('after kill -9 only what was in flight is fetched again', async () => {
  const { site, data, crawler, release } = await crawlUnderWay();

  crawler.child.kill('SIGKILL');
  await crawler.done;
  release();

  expect(await cliJson('status', '--data', data)).toMatchObject({
    phase: 'interrupted',
    counts: { indexed: 20, fetching: 0, queued: PAGES - 19 },
  });
  expect(await cliJson('resume', '--data', data)).toMatchObject({ phase: 'finished', counts: { indexed: PAGES + 1 } });
  expect(site.pageRequests).toHaveLength(PAGES + 1 + 2);
});

test.each(['SIGINT', 'stop'])('%s ends a crawl with status 130 and everything saved', async (how) => {
  const { data, crawler } = await crawlUnderWay();

  if (how === 'SIGINT') crawler.child.kill('SIGINT');
  else expect((await cliJson('stop', '--data', data)).phase).toBe('stopped');

  expect((await crawler.done).code).toBe(130);
  expect(await cliJson('status', '--data', data)).toMatchObject({
    phase: 'stopped',
    counts: { indexed: 20, queued: PAGES - 19 },
  });
});

test('another process can pause a crawl and let it go on', async () => {
  const { data, crawler, release } = await crawlUnderWay();

  expect((await cliJson('pause', '--data', data)).phase).toBe('paused');
  release();
  await expect
    .poll(async () => (await cliJson('status', '--data', data)).counts, { timeout: 30_000 })
    .toMatchObject({ indexed: 22, fetching: 0 });

  expect((await cli('resume', '--data', data)).code).toBe(0);
  expect(JSON.parse((await crawler.done).stdout).counts.indexed).toBe(PAGES + 1);
});

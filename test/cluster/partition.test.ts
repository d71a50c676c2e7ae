import { describe, expect, test } from 'vitest';
import { cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { linksTo, redirectTo, serveSite } from '../support/site.ts';
import { clusterOn, eventually, exportedUrls, holdAnswers, indexedAmong, SLOW, webOf } from './cluster.ts';

const postgres = ownPostgres();
const DELAY = 2000;
/** The server shares a busy machine, and may log one request late and the next on time. */
const MIN_GAP_MS = DELAY * 0.7;

describe.skipIf(postgres.lacking)('workers', SLOW, () => {
  test('four crawl 200 hosts: each page once, no delay broken, and the pages of one SQLite crawl', async () => {
    const web = await webOf({ hosts: 200, pages: 6 });
    const cluster = clusterOn(postgres);
    const options = [...web.options, '--delay', `${DELAY}`, '--concurrency', '300', '--timeout', '200000'];

    // The first has every host before the others come, so that most hosts change hands.
    const first = cluster.start('crawl', ...web.roots, ...options, '--json');
    await cluster.exists();
    const others = ['b', 'c', 'd'].map((name) => cluster.worker(name));
    await eventually(async () => Object.values(await cluster.leases()).filter((hosts) => hosts >= 20).length).toBe(4);
    const ends = await Promise.all([first, ...others].map(({ done }) => done));

    expect(ends.map(({ code, stderr }) => [code, stderr])).toEqual(ends.map(() => [0, '']));
    expect(JSON.parse(ends[0]!.stdout)).toMatchObject({
      phase: 'finished',
      counts: { indexed: 1200, queued: 0, fetching: 0 },
    });
    expect(web.requested().sort()).toEqual(web.urls);
    expect(Math.min(...web.gaps())).toBeGreaterThan(MIN_GAP_MS);

    const folder = ['--data', scratchFolder()];
    await cli('crawl', ...web.roots, ...web.options, '--delay', '0', ...folder);
    expect(await cluster.indexed()).toEqual(indexedAmong(await exportedUrls(...folder)));
  });

  test("links to another worker's host reach it, and a host keeps its Crawl-delay as workers come and go", async () => {
    const web = await webOf({ hosts: 4, pages: 7, robots: `User-agent: *\nCrawl-delay: ${DELAY / 1000}` });
    const cluster = clusterOn(postgres);
    const first = cluster.start('crawl', web.url(0), ...web.options, '--delay', '0', '--scope', 'any');
    await cluster.exists();
    const second = cluster.worker('second');
    await eventually(async () => (await cluster.leases()).second).toBeGreaterThan(0);

    first.child.kill('SIGINT');

    expect([(await first.done).code, (await second.done).code]).toEqual([130, 0]);
    expect(await cluster.indexed()).toEqual(web.urls);
    expect(Math.min(...web.gaps())).toBeGreaterThan(MIN_GAP_MS);
  });

  test('once block returns, no worker asks for what it covers; pause, undo and stop reach them all', async () => {
    const web = await webOf({ hosts: 6, pages: 4000, answerMs: 20 });
    const cluster = clusterOn(postgres);
    const workers = [cluster.start('crawl', ...web.roots, ...web.options, '--delay', '100')];
    await cluster.exists();
    workers.push(cluster.worker('b'), cluster.worker('c'));
    await eventually(async () => Object.values(await cluster.leases())).toEqual([2, 2, 2]);
    const odd = (from: number) =>
      web
        .requested()
        .slice(from)
        .filter((url) => /[13579]$/.test(url));

    expect((await cluster.run('block', 're:[13579]$')).stdout).toMatch(/^Blocked .*: (so far \d|[1-9])/);
    const blockedAt = web.requested().length;
    await eventually(() => web.requested().length).toBeGreaterThan(blockedAt);
    await cluster.run('pause');
    expect(odd(blockedAt)).toEqual([]);

    const pausedAt = web.requested().length;
    await cluster.run('unblock', 're:[13579]$');
    expect(await cliJson('workers', ...cluster.where)).toHaveLength(3);
    expect(await cliJson('status', ...cluster.where)).toMatchObject({ phase: 'paused', counts: { blocked: 0 } });
    expect(web.requested()).toHaveLength(pausedAt);

    await cluster.run('resume');
    await eventually(() => odd(pausedAt)).not.toEqual([]);
    expect(await cliJson('stop', ...cluster.where)).toMatchObject({ phase: 'stopped', counts: { fetching: 0 } });
    expect((await Promise.all(workers.map(({ done }) => done))).map(({ code }) => code)).toEqual([130, 130, 130]);
  });

  test('together they keep to one budget', async () => {
    const web = await webOf({ hosts: 8, pages: 50 });
    const cluster = clusterOn(postgres);
    const answer = holdAnswers(web);
    const first = cluster.start(
      'crawl',
      ...web.roots,
      ...web.options,
      '--delay',
      '200',
      '--max-pages',
      '90',
      '--timeout',
      '200000',
    );
    await cluster.exists();
    const second = cluster.worker('second');
    await eventually(cluster.leases).toHaveProperty('second');
    answer();

    await Promise.all([first.done, second.done]);

    expect(web.requested()).toHaveLength(90);
    expect(await cliJson('status', ...cluster.where)).toMatchObject({ phase: 'finished', ending: 'budget' });
  });

  test('those that find the last run over do not stop a recrawl that is just beginning', async () => {
    const site = await serveSite({ '/': linksTo('/a'), '/a': linksTo() });
    const cluster = clusterOn(postgres);
    await cluster.run('crawl', site.url());

    const [recrawl] = await Promise.all([
      cliJson('recrawl', ...cluster.where),
      ...['one', 'two', 'three'].map((name) => cluster.worker(name).done),
    ]);

    expect(recrawl).toMatchObject({ phase: 'finished', changes: { unchanged: 2 } });
  });

  test('a root that redirects to another host widens the scope for all of them', async () => {
    const moved = await serveSite(
      { '/': linksTo('/a'), '/a': linksTo('/b'), '/b': linksTo() },
      { address: '127.0.0.2' },
    );
    const cluster = clusterOn(postgres);
    const site = await serveSite({
      '/': linksTo(moved.url('/b'), '/more'),
      '/more': linksTo(),
      '/old': async () => {
        await eventually(cluster.leases).toHaveProperty('second');
        return redirectTo(moved.url());
      },
    });
    const first = cluster.start(
      'crawl',
      site.url(),
      site.url('/old'),
      '--allow-address',
      '127.0.0.2/32',
      '--timeout',
      '200000',
    );
    await cluster.exists();

    await Promise.all([first.done, cluster.worker('second').done]);

    expect(moved.pageRequests.sort()).toEqual(['/', '/a', '/b']);
  });
});

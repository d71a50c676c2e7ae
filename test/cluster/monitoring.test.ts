import { describe, expect, test } from 'vitest';
import { crawlOf, openService, startCrawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { linksTo, serveSite } from '../support/site.ts';
import { eventually, SLOW } from './cluster.ts';

const postgres = ownPostgres();

describe.skipIf(postgres.lacking)('a cluster of two', SLOW, () => {
  test('adds up its costs, follows a pace and an ignored parameter, and ends at the time limit', async () => {
    const links = Array.from({ length: 400 }, (_, n) => `/post/${n}?ref=${n % 2}`);
    const routes = { '/': linksTo(...links), '/robots.txt': { status: 404 }, '*': linksTo() };
    const sites = await Promise.all([1, 2].map((n) => serveSite(routes, { address: `127.0.0.${n}` })));
    const logged = () => sites.reduce((sum, { log }) => sum + log.length, 0);
    const store = postgres.newStore();
    const roots = sites.map((site) => site.url());
    const first = await startCrawl(roots, { delay: 300 }, { folder: store });
    const second = crawlOf(openService(), store);
    await second.run.joinCrawl();
    const { run } = first;
    await eventually(async () => (await run.listWorkers()).map(({ hostCount }) => hostCount)).toEqual([1, 1]);
    await eventually(async () => (await run.status()).counts.indexed).toBeGreaterThan(8);

    await run.setPace({ paces: [{ host: '127.0.0.2', delay: 900 }] });
    await eventually(async () => (await run.status()).timeLeft?.host).toBe('127.0.0.2');
    await run.pause();
    await eventually(async () => (await run.status()).requests - logged()).toBe(0);
    const { seconds, hosts } = await run.listCosts();
    expect([seconds === null, hosts.length]).toEqual([false, 2]);

    expect((await run.ignoreParameter({ rule: 'ref' })).total).toBeGreaterThan(500);
    const before = sites.map(({ log }) => log.length);
    await run.resume();
    await eventually(() => sites.every(({ log }, n) => log.length > before[n]! + 1)).toBe(true);
    await run.changeSetup({ settings: { maxMinutes: 0.01 } });

    expect(await first.ended()).toMatchObject({ phase: 'finished', ending: 'budget', outOfTime: true });
    await eventually(() => run.listWorkers()).toEqual([]);
    expect(sites.flatMap(({ log }, n) => log.slice(before[n])).filter(({ path }) => path.includes('ref='))).toEqual([]);
    expect((await run.status()).requests).toBe(logged());
  });
});

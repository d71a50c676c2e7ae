// A kill between a command's two steps: the rules are saved, and the rows do not follow them yet.
import { describe, expect, onTestFinished, test } from 'vitest';
import type { CrawlConfig } from '../../main/model/crawl-config.ts';
import { Locations } from '../../main/store/locations.ts';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { linksTo, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

async function stoppedCrawl(folder?: string) {
  const site = await serveSite({ '/': linksTo('/item/1', '/item/2', '/other') });
  const stopped = await crawl(site.url(), { maxPages: 1 }, { folder });
  const locations = new Locations();
  onTestFinished(() => locations.close());
  const location = locations.of(folder ?? stopped.id);
  return {
    ...stopped,
    states: async () => (await stopped.urls()).map(({ state }) => state),
    saveOnly: async (change: Partial<CrawlConfig>) =>
      location.writeConfig({ ...(await location.readConfig()), ...change }),
  };
}

describe.for(['a folder', 'PostgreSQL'])('in %s', (store) => {
  test.skipIf(store === 'PostgreSQL' && postgres.lacking).each([
    ['block', 'unblock', 'blacklist'],
    ['hold', 'unhold', 'held'],
  ] as const)('after %s, %s finishes when it is repeated, and only then refuses', async (add, remove, list) => {
    const { run, states, saveOnly } = await stoppedCrawl(store === 'PostgreSQL' ? postgres.newStore() : undefined);
    const before = await states();
    await run[add]({ rule: '/item/' });
    await saveOnly({ [list]: [] });

    expect(await run[remove]({ rule: '/item/' })).toMatchObject({ total: 2, action: { name: remove } });

    expect(await states()).toEqual(before);
    await expect(run[remove]({ rule: '/item/' })).rejects.toMatchObject({ code: 'no-such-rule' });
  });
});

test('the app frees the URLs of a removed rule when it starts', async () => {
  const { run, saveOnly, close, library, id } = await stoppedCrawl();
  await run.block({ rule: '/item/' });
  await saveOnly({ blacklist: [] });
  await close();

  const app = crawlOf(openService({ library, schedules: true }), id);

  await expect.poll(async () => (await app.run.status()).counts).toMatchObject({ blocked: 0, queued: 3 });
});

test('URLs that a detector held are queued again, though its setting was saved by an earlier process', async () => {
  const site = await serveSite(() => '<title>Room</title><p>The same room.</p><a href="a/">on</a><a href="b/">on</a>');
  const first = await crawl(site.url(), { traps: { nearCopies: false } }, { folder: undefined });
  const location = new Locations().of(first.id);
  const config = await location.readConfig();
  expect(first.status.counts.held).toBeGreaterThan(0);
  await location.writeConfig({
    ...config,
    settings: { ...config.settings, traps: { ...config.settings.traps, cycles: false } },
  });

  await first.run.changeSetup({ settings: { traps: { cycles: false } } });

  expect((await first.run.status()).counts.held).toBe(0);
});

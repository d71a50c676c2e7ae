import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl, crawlOf, openService, startCrawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Handler } from '../support/site.ts';

const paths = (folder: string, count: number) => Array.from({ length: count }, (_, i) => `/${folder}/${i}`);

/** Each page's text names its folder. */
const shop =
  (count: number, after = 0): Handler =>
  (url) => {
    const folder = url.pathname.split('/')[1];
    if (folder === 'robots.txt') return undefined;
    const links = folder ? [] : paths('apples', count).flatMap((path) => [path, path.replace('apples', 'pears')]);
    return { body: page(prose(url.href, 2), `${folder} ${prose(url.href)}`, ...links), after };
  };

test('a block stops requests, clears the queue and the search; undo restores both without fetching again', async () => {
  const site = await serveSite(shop(30, 30));
  const { run, find, ended } = await startCrawl(site.url());
  const pears = () => site.pageRequests.filter((path) => path.startsWith('/pears/'));
  await expect.poll(async () => (await find('pears')).length, { timeout: 20_000 }).toBeGreaterThan(1);

  const effect = await run.block({ rule: site.url('/pears/'), note: 'not today' });
  expect(await find('pears')).toEqual([]);
  const requested = pears();

  expect(effect).toMatchObject({ total: 30, complete: true });
  expect((await ended()).counts).toMatchObject({ indexed: 31, blocked: 30, queued: 0 });
  expect(pears()).toEqual(requested);
  expect((await run.listRules()).blacklist).toMatchObject([
    { rule: site.url('/pears/'), note: 'not today', hits: 30, reach: 'crawl' },
  ]);

  const restored = await run.unblock({ rule: site.url('/pears/') });
  expect(restored.indexed).toBeGreaterThan(1);
  expect(await find('pears')).toHaveLength(restored.indexed);
  expect((await run.status()).counts).toMatchObject({ blocked: 0, queued: 30 - restored.indexed });
  expect(pears()).toEqual(requested);
});

test('a block cuts off a fetch in flight, and a redirect cannot lead round it', async () => {
  let cutOff = false;
  let redirect = () => {};
  const site = await serveSite({
    '/': linksTo('/bad/hangs', '/detour'),
    '/bad/hangs': (_url, _request, response) => (response.on('close', () => (cutOff = true)), null),
    '/detour': () => new Promise((resolve) => (redirect = () => resolve(redirectTo('/bad/target')))),
  });
  const { run, ended, why } = await startCrawl(site.url());
  await expect.poll(() => site.pageRequests.length, { timeout: 20_000 }).toBe(3);

  await run.block({ rule: '*/bad/*' });
  redirect();
  await ended();

  expect(cutOff).toBe(true);
  expect(site.pageRequests).toHaveLength(3);
  expect(await why(site.url('/bad/target'))).toMatchObject({
    state: 'blocked',
    reason: 'blacklisted',
    evidence: { rule: '*/bad/*' },
  });
});

test('a preview counts what a rule would take, and changes nothing', async () => {
  const site = await serveSite(shop(10));
  const { run } = await crawl(site.url(), { maxPages: 7, perHost: 1 });

  const effect = await run.previewBlock({ rule: 're:/pears/\\d' });

  expect(effect).toMatchObject({ indexed: 3, queued: 7, total: 10 });
  expect(effect.examples).toContainEqual({ url: site.url('/pears/0'), state: 'indexed' });
  expect((await run.status()).counts.blocked).toBe(0);
});

test('a URL under two rules stays blocked until both are gone', async () => {
  const site = await serveSite(shop(2));
  const { run, why } = await crawl(site.url());
  await run.block({ rule: site.url('/pears/') });
  await run.block({ rule: '*/0' });

  await run.unblock({ rule: site.url('/pears/') });

  expect([(await why(site.url('/pears/0'))).state, (await why(site.url('/pears/1'))).state]).toEqual([
    'blocked',
    'indexed',
  ]);
  await expect(run.unblock({ rule: site.url('/pears/') })).rejects.toMatchObject({ code: 'no-such-rule' });
});

test('a rule for all crawls reaches those that exist and those to come, after a restart too', async () => {
  const site = await serveSite(shop(2));
  const on = openService();
  const [first, second] = [await crawl(site.url(), {}, { on }), await crawl(site.url(), {}, { on })];

  await first.run.block({ rule: '*/pears/*', reach: 'all' });
  await on.close();

  const restarted = openService({ library: on.library });
  expect((await crawlOf(restarted, second.id).run.status()).counts.blocked).toBe(2);
  expect((await restarted.service.search({ query: 'pears' })).total).toBe(0);
  site.log.length = 0;
  await crawl(site.url(), {}, { on: restarted });
  expect(site.pageRequests.sort()).toEqual(['/', '/apples/0', '/apples/1']);
});

test('rules typed into crawl.json hold for search at once, and for the queue on resuming', async () => {
  const site = await serveSite(shop(4));
  const { id, find, resume } = await crawl(site.url(), { maxPages: 3, perHost: 1 });
  const file = join(id, 'crawl.json');

  writeFileSync(
    file,
    `\uFEFF${JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), blacklist: ['*/pears/*'] })}`,
  );

  expect(await find('pears')).toEqual([]);
  expect((await resume({ maxPages: null })).counts).toMatchObject({ indexed: 5, blocked: 4 });
});

test('exported rules can be imported into another crawl, notes included', async () => {
  const site = await serveSite(shop(2));
  const [from, to] = [await crawl(site.url()), await crawl(site.url())];
  await from.run.block({ rule: '*/pears/*', note: '배는 제외' });
  await from.run.block({ rule: 'param:sort=price' });

  const { entries } = await to.service.readRules(await from.run.exportRules());
  const rules = entries.map(({ text, note }) => ({ rule: text, note }));

  expect(await to.run.importRules({ rules })).toMatchObject({ added: 2 });
  expect(await to.run.importRules({ rules })).toMatchObject({ added: 0 });
  expect((await to.run.listRules()).blacklist).toMatchObject([
    { note: '배는 제외', hits: 2 },
    { rule: 'param:sort=price', hits: 0 },
  ]);
});

test('the operator can hold URLs, release them and move them to the front', async () => {
  const site = await serveSite(shop(3));
  const { run, resume } = await crawl(site.url(), { maxPages: 1, perHost: 1 });

  expect((await run.hold({ rule: '*/apples/*' })).total).toBe(3);
  expect((await run.moveToFront({ rule: site.url('/pears/2') })).total).toBe(1);
  expect((await resume({ maxPages: null })).counts).toMatchObject({ held: 3, indexed: 4 });
  expect(site.pageRequests).toEqual(['/', '/pears/2', '/pears/0', '/pears/1']);

  await run.allow({ rule: '*/apples/*' });
  expect((await resume()).counts).toMatchObject({ held: 0, indexed: 7 });
  expect(await run.listRules()).toMatchObject({ held: [], allowed: [{ rule: '*/apples/*' }] });
});

test('erasing leaves no trace of a page in the folder, and it is not fetched again', async () => {
  const site = await serveSite({
    '/': linksTo('/private/diary-entry', '/public'),
    '/private/diary-entry': {
      body: page('Quokkaword', 'quokkaword wombatword', '/public'),
      headers: { 'x-note': 'platypusword' },
    },
    '/public': linksTo(),
  });
  const { id, run, find, recrawl, why } = await crawl(site.url());
  const traces = () => {
    const bytes = Buffer.concat(readdirSync(id).map((name) => readFileSync(join(id, name))))
      .toString('latin1')
      .toLowerCase();
    return ['quokkaword', 'wombatword', 'platypusword', 'diary-entry'].filter((word) => bytes.includes(word));
  };
  expect(traces()).toEqual(expect.arrayContaining(['platypusword', 'diary-entry']));

  expect(await run.erase({ rule: site.url('/private/') })).toEqual({ urls: 1, roots: [] });

  expect(traces()).toEqual([]);
  expect(await find('quokkaword')).toEqual([]);
  expect((await run.status()).counts.indexed).toBe(2);
  site.log.length = 0;
  await recrawl();
  expect(site.pageRequests.sort()).toEqual(['/', '/public']);
  expect((await why(site.url('/private/diary-entry'))).state).toBe('blocked');
});

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/folders.ts';
import { expect, test } from 'vitest';
import { crawl, openService } from '../support/crawl.ts';
import { linksTo, serveSite } from '../support/site.ts';

const shop = () =>
  serveSite({ '/': linksTo('/item/1', '/item/2', '/about'), '/robots.txt': { status: 404 }, '*': linksTo() });
const codes = ({ warnings }: { warnings?: { code: string }[] }) => warnings?.map(({ code }) => code);

test('a pattern typed without its host works wherever a rule is given, and is removed as it was typed', async () => {
  const [blocked, included] = [await shop(), await shop()];
  const rule = '/item/{n}';

  const { run } = await crawl(blocked.url(), {}, { blacklist: [{ rule }] });
  await crawl(included.url(), { include: [rule] });

  expect(blocked.pageRequests).toEqual(['/', '/about']);
  expect(included.pageRequests.toSorted()).toEqual(['/', '/item/1', '/item/2']);
  expect(await run.unblock({ rule })).toMatchObject({ rule: '{any}/item/{n}', total: 2 });
  expect(await run.importRules({ rules: [{ rule }] })).toMatchObject({ added: 1 });
  expect(await run.removeRules({ rules: [rule] })).toMatchObject({ removed: 1 });
  await run.hold({ rule });
  expect(await run.unhold({ rule })).toMatchObject({ rule: '{any}/item/{n}' });
});

test('a path rule with braces, as a release saved it, is removed by what was typed then', async () => {
  const { run } = await crawl((await shop()).url(), {}, { blacklist: [{ rule: '/item/%7Bn%7D' }] });

  expect(await run.unblock({ rule: '/item/{n}' })).toMatchObject({ rule: '/item/%7Bn%7D', total: 0 });
});

test('a rule that takes a root or everything is applied, with a warning', async () => {
  const site = await shop();
  const { run } = await crawl(site.url());

  expect(codes(await run.block({ rule: '/about' }))).toBeUndefined();
  expect(codes(await run.checkRules({ rules: ['127.0.0.1'] }))).toEqual(['rule-takes-root']);
  expect(codes(await run.block({ rule: '127.0.0.1' }))).toEqual(['rule-takes-root']);
  expect(codes(await run.importRules({ rules: [{ rule: '*' }] }))).toEqual(['rule-takes-everything']);
  expect((await run.listRules()).blacklist).toHaveLength(3);
});

test('a mistaken or huge rule is refused wherever it is given', async () => {
  const { service } = openService();
  const roots = [(await shop()).url()];
  // Compiled, its first group would be an error of another kind.
  const huge = `re:(?!)${'(a{1,1000})'.repeat(370)}`;

  for (const [rule, why] of [
    [huge, 'repeats too much'],
    ['/a/{num}', 'not a placeholder'],
    ['/a/\\d+', 're:'],
  ] as const) {
    await expect(service.createCrawl({ roots, blacklist: [{ rule }] })).rejects.toThrow(why);
    await expect(service.createCrawl({ roots, settings: { include: [rule] } })).rejects.toThrow(why);
  }
});

test('rules that a release saved keep their meaning, and can still be removed', async () => {
  const first = await crawl((await shop()).url(), {}, { folder: scratchFolder() });
  const file = join(first.id, 'crawl.json');
  const saved = JSON.parse(readFileSync(file, 'utf8'));
  const [plain, refused] = ['/find?q={name}', '*/a/{num}'];
  const lists = { blacklist: [{ rule: plain }], allowed: [{ rule: plain }], held: [{ rule: refused }] };
  writeFileSync(file, JSON.stringify({ ...saved, ...lists, settings: { ...saved.settings, include: [plain] } }));
  const { run } = first;

  const { settings } = await run.changeSetup({ settings: { include: [plain, '/item/{n}'] } });
  await run.unblock({ rule: plain });
  await run.unallow({ rule: plain });
  await run.unhold({ rule: refused });

  expect(settings.include).toEqual([plain, '{any}/item/{n}']);
  expect(await run.listRules()).toMatchObject({ blacklist: [], allowed: [], held: [] });
});

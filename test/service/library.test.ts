import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { linksTo, page, serveSite } from '../support/site.ts';

test('a crawl can be renamed, run again with its settings and rules, and deleted', async () => {
  const site = await serveSite({ '/': linksTo('/a', '/b'), '*': linksTo() });
  const first = await crawl(site.url(), { perHost: 1 }, { blacklist: [{ rule: '*/b' }] });
  await first.run.renameCrawl({ name: '항구' });

  const again = crawlOf(first, (await first.run.runAgain()).id);

  expect((await again.ended()).counts).toMatchObject({ indexed: 2, blocked: 1 });
  expect((await again.run.getSetup()).settings.perHost).toBe(1);
  expect((await first.service.listCrawls({})).map(({ id, name }) => [id, name])).toEqual([
    [again.id, '항구'],
    [first.id, '항구'],
  ]);

  await first.run.deleteCrawl();
  expect(existsSync(first.id)).toBe(false);
  expect((await first.service.listCrawls({})).map(({ id }) => id)).toEqual([again.id]);
});

test("deleting a crawl leaves the operator's own files in its folder", async () => {
  const site = await serveSite({ '/': linksTo() });
  const folder = scratchFolder();
  writeFileSync(join(folder, 'notes.txt'), 'mine');

  await (await crawl(site.url(), {}, { folder })).run.deleteCrawl();

  expect(readdirSync(folder)).toEqual(['notes.txt']);
});

test('a copied folder opens, whole, in another library', async () => {
  const site = await serveSite({ '/': page('Harbour', 'Boats lie at anchor.') });
  const { id } = await crawl(site.url());
  const copy = join(scratchFolder(), 'copy');
  cpSync(id, copy, { recursive: true });
  const { service } = openService();

  expect((await service.openCrawl({ folder: copy })).status).toMatchObject({
    phase: 'finished',
    counts: { indexed: 1 },
  });
  expect((await service.search({ query: 'boat' })).results).toMatchObject([{ url: site.url(), crawl: copy }]);
});

test('a crawl whose folder is gone is listed with its problem, and the others still answer', async () => {
  const site = await serveSite({ '/': page('Harbour', 'Boats lie at anchor.') });
  const on = openService();
  const [lost] = [await crawl(site.url(), {}, { on }), await crawl(site.url(), {}, { on })];

  rmSync(lost.id, { recursive: true });

  expect((await on.service.listCrawls({})).map(({ problem }) => problem?.code)).toEqual([undefined, 'no-crawl']);
  expect((await on.service.search({ query: 'boat' })).total).toBe(1);
});

test('credentials are kept apart, for the owner alone, and never shown', async () => {
  const site = await serveSite({ '/': linksTo() });
  const access = {
    sites: [{ origin: site.url(), basicAuth: 'editor:opensesame', headers: { 'x-key': 'opensesame' } }],
  };

  const { id, run } = await crawl(site.url(), {}, { access });

  expect((await run.getSetup()).access.sites).toEqual([
    { origin: site.url(''), user: 'editor', headers: ['x-key'], cookie: false },
  ]);
  const secrets = ['opensesame', Buffer.from('editor:opensesame').toString('base64')];
  expect(
    readdirSync(id).filter((name) => secrets.some((secret) => readFileSync(join(id, name), 'latin1').includes(secret))),
  ).toEqual(['access.json']);
  if (process.platform !== 'win32') expect(statSync(join(id, 'access.json')).mode & 0o077).toBe(0);
});

test('a bad change to the settings changes none of them', async () => {
  const site = await serveSite({ '/': linksTo() });
  const { run } = await crawl(site.url());

  await expect(run.changeSetup({ settings: { delay: 50, perHost: 0 } })).rejects.toMatchObject({
    code: 'bad-input',
    facts: { field: 'perHost' },
  });

  expect((await run.getSetup()).settings).toMatchObject({ delay: 0, perHost: 2 });
});

test('preferences outlast the service, and one change leaves the others', async () => {
  const first = openService();
  await first.service.setPreferences({ language: 'ko' });
  await first.service.setPreferences({ theme: 'dark' });

  expect(await openService({ library: first.library }).service.getPreferences({})).toMatchObject({
    language: 'ko',
    theme: 'dark',
  });
});

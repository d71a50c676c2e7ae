import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ANALYSER_VERSION } from '../../main/search/index/keys.ts';
import { Connection } from '../../main/store/sqlite/connection.ts';
import { lockFile } from '../../main/store/sqlite/file-lock.ts';
import { migrations } from '../../main/store/sqlite/schema.ts';
import { describe, expect, onTestFinished, test } from 'vitest';
import { crawlOf, openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { answersOf } from './answers.ts';
import { correctedStoppedAnswers } from './corrections.ts';
import { recordedAnswers, restoreDatabase, restoreLibrary, type Stage } from './fixtures.ts';
import { EN, KO, serveReleasedSite } from './site.ts';

const postgres = ownPostgres();

const stores = [
  { store: 'sqlite', lacking: false, restore: restoreLibrary },
  { store: 'postgres', lacking: postgres.lacking, restore: (stage: Stage) => restoreDatabase(stage, postgres) },
];

/** The site as it was during the second recrawl: one page has changed, and links to a new page and into the trap. */
async function siteToday() {
  const site = await serveReleasedSite(3);
  onTestFinished(site.close);
  return site;
}

const inTrap = (url: string) => url.includes('/calendar/');

for (const { store, lacking, restore } of stores)
  describe.skipIf(lacking)(`a crawl that release 0.1.0 left in ${store}`, () => {
    async function open(stage: Stage) {
      const { library, crawl } = await restore(stage);
      // Only the proxy knows the site's names.
      const opened = openService({ library, resolver: async () => [] });
      return crawlOf(opened, (await opened.service.openCrawl({ folder: crawl })).id);
    }

    /** A later release may add fields. It may not drop or change one, nor a row. */
    async function expectRecordedAnswers({ service, id }: Awaited<ReturnType<typeof open>>, recorded: object) {
      const answers = await answersOf(service, id, scratchFolder());
      for (const [name, answer] of Object.entries(recorded))
        expect.soft({ [name]: answers[name] }).toMatchObject({ [name]: answer });
    }

    test('finished, answers as it did then', async () => {
      await expectRecordedAnswers(await open('finished'), recordedAnswers('finished', store));
    });

    test('stopped, answers as it did then, but with the pages that wait for their revisit', async () => {
      const corrected = correctedStoppedAnswers(store);

      expect(corrected.status).toMatchObject({ counts: { indexed: 67, queued: 2 }, revisits: 71 });
      await expectRecordedAnswers(await open('stopped'), corrected);
    });

    test('emptied by a 403 on robots.txt, has its pages back, and finds them unchanged', async () => {
      const [crawl, site] = await Promise.all([open('refused'), siteToday()]);
      type Recorded = { pages: { url: string }[]; searches: { query: string; results: { url: string }[] }[] };
      const { pages, searches } = recordedAnswers('finished', store) as Recorded;

      // No text was kept of the noarchive page, which "mooring" finds. It has to be fetched again.
      await expectRecordedAnswers(crawl, {
        status: { counts: { indexed: 66, fetched: 6, duplicate: 1, redirected: 2 }, revisits: 74 },
        pages: pages.filter(({ url }) => url !== `${EN}/no-archive`),
      });
      for (const { query, results } of searches)
        expect.soft(await crawl.find(query), query).toEqual(query === 'mooring' ? [] : results.map(({ url }) => url));

      await crawl.run.recrawl({ access: { proxy: site.proxy } });
      expect(await crawl.ended()).toMatchObject({ problem: null, revisits: 0, changes: { changed: 1, gone: 0 } });
      expect(await crawl.find('mooring')).toEqual([`${EN}/no-archive`]);
    });

    test('answers the same once a writer has opened it, and so migrated it', async () => {
      const [crawl, site] = await Promise.all([open('finished'), siteToday()]);

      await crawl.run.resume({ access: { proxy: site.proxy } }).then(crawl.ended);

      // These four tell of the resume itself.
      const unaffected = Object.entries(recordedAnswers('finished', store)).filter(
        ([name]) => !['status', 'setup', 'log', 'history'].includes(name),
      );
      await expectRecordedAnswers(crawl, Object.fromEntries(unaffected));
      expect(site.log).toEqual([]);
    });

    test('has its index made again by a search, and keeps the pages that have no capture or are gone', async () => {
      const { library, crawl } = await restore('finished');
      const { service } = openService({ library });
      const find = async (query: string) => (await service.search({ crawl, query })).results.map(({ url }) => url);

      expect(await find('mooring')).toEqual([`${EN}/no-archive`]);
      expect([await find('steamer'), await find('steamer is:gone')]).toEqual([[], [`${EN}/ferry`]]);

      const older = `SELECT title FROM search_pages WHERE analyser < ${ANALYSER_VERSION}`;
      const database = store === 'sqlite' && new Connection(join(crawl, 'crawl.db'), { readOnly: true });
      if (database) onTestFinished(() => database.close());
      expect(database ? database.all(older) : await postgres.query(older, crawl)).toEqual([{ title: 'Prices' }]);
    });

    test('shows each stored version of a page', async () => {
      const { run } = await open('finished');
      const url = `${EN}/tides`;

      const { fetches } = await run.inspect({ url });

      expect((await run.cachedCopy({ url })).html).toContain('Neap tides');
      expect((await run.cachedCopy({ url, fetch: fetches.at(-1)!.id })).html).toContain('Spring tides');
      expect((await run.cachedCopy({ url: `${KO}/market` })).html).toContain('고등어');
      expect((await run.cachedCopy({ url: `${EN}/app` })).html).toContain('Two trawlers');
    });

    test('gives back what was blocked', async () => {
      const { run, find } = await open('finished');

      await run.unblock({ rule: `${EN}/shop/` });

      expect(await find('chandlery')).toEqual([`${EN}/shop/`]);
    });

    test.for([
      ['finished', 'recrawl'],
      ['stopped', 'resume'],
    ] as const)('%s, goes on with %s, and keeps out of its trap', async ([stage, command]) => {
      const [crawl, site] = await Promise.all([open(stage), siteToday()]);
      const before = await crawl.urls();

      await crawl.run[command]({ access: { proxy: site.proxy } });

      expect(await crawl.ended()).toMatchObject({
        ending: 'complete',
        counts: { queued: 0 },
        changes: { changed: 1 },
      });
      // The stored validators and credentials were sent, or there would be more bodies, or a 401.
      // Text files are left out: robots.txt expires, and 0.1.0 downloads the other again when it saves assets.
      const sent = site.log.filter(({ status, url }) => status === 200 && !inTrap(url) && !url.endsWith('.txt'));
      expect(sent.map(({ url }) => url)).toEqual([`${EN}/orphan`, `${EN}/salvage`]);
      expect(site.log).toContainEqual({ url: `${EN}/members`, status: 304 });
      expect(site.log.filter(({ url }) => /\/(shop|ads|crew|later|private)/.test(url))).toEqual([]);

      const held = before.filter(({ state, url }) => state === 'held' && inTrap(url)).map(({ url }) => url);
      expect(held.length).toBeGreaterThan(50);
      expect(site.log.filter(({ url }) => held.includes(url))).toEqual([]);
      // Only the detectors' saved state can hold the days of a month that is new.
      expect(await crawl.why(`${EN}/calendar/2031/5/7`)).toMatchObject({ state: 'held', status: null });

      expect(await crawl.find('brigantine')).toEqual([`${EN}/orphan`]);
      expect(await crawl.find('schooner')).toEqual([]);
      expect(await crawl.find('customs')).toEqual([`${EN}/salvage`]);
      expect(await crawl.find('고등어')).toEqual([`${KO}/market`]);
    });
  });

test('a folder that the release is still writing is read as it is, and migrated once it is free', async () => {
  const { library, crawl } = restoreLibrary('stopped');
  const lock = lockFile(join(crawl, 'writer.lock'), 0)!;
  const before = readFileSync(join(crawl, 'crawl.db'));
  const { service } = openService({ library });
  const corrected = correctedStoppedAnswers('sqlite');

  expect(await answersOf(service, crawl, scratchFolder())).toMatchObject(corrected);
  expect(readFileSync(join(crawl, 'crawl.db')).equals(before)).toBe(true);

  lock.release();
  expect(await service.status({ crawl })).toMatchObject(corrected.status);
  const database = new Connection(join(crawl, 'crawl.db'), { readOnly: true });
  onTestFinished(() => database.close());
  expect(database.get('PRAGMA user_version')).toMatchObject({ user_version: migrations.length });
});

test.skipIf(postgres.lacking)('a database is not migrated under workers of the release', async () => {
  const { library, crawl } = await restoreDatabase('stopped', postgres);
  await postgres.query("INSERT INTO workers (id, name, expires_at) VALUES (gen_random_uuid(), 'w', 'infinity')", crawl);

  await expect(openService({ library }).service.status({ crawl })).rejects.toThrow('must be stopped first');

  expect(await postgres.query('SELECT version FROM format', crawl)).toEqual([{ version: 1 }]);
});

test('the library of release 0.1.0 keeps its list, its preferences and its rules for all crawls', async () => {
  const { library, crawl } = restoreLibrary('finished');
  const { service } = openService({ library });

  expect(await service.listCrawls({})).toMatchObject([
    { id: crawl, name: 'Harbour', roots: [`${EN}/`, `${KO}/`], recrawlEveryHours: 168, problem: null },
  ]);
  expect(await service.getPreferences({})).toMatchObject({
    ...{ language: 'ko', theme: 'dark', notifications: false, welcomed: true },
    window: { x: 10, y: 20, width: 1200, height: 800, maximized: false },
  });
  expect((await service.listRules({ crawl })).blacklist).toContainEqual(
    expect.objectContaining({ rule: '*/ads/*', note: 'for all crawls', reach: 'all' }),
  );
});

import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { Readers } from '../../../main/service/queries/readers.ts';
import { MIN_RECOUNTED_URLS, recount, Recounts } from '../../../main/service/status/recount.ts';
import { Library } from '../../../main/store/library.ts';
import { Locations } from '../../../main/store/locations.ts';
import { Connection } from '../../../main/store/sqlite/connection.ts';
import { crawl } from '../../support/crawl.ts';
import { scratchFolder } from '../../support/folders.ts';
import { linksTo, serveSite } from '../../support/site.ts';

/** Three pages, and many URLs that lie past the page limit. Every other one of those ends in `.pdf`. */
async function largeCrawl() {
  const site = await serveSite({ '/': linksTo('/a.pdf', '/b'), '/a.pdf': linksTo('/'), '/b': linksTo('/b') });
  const stopped = await crawl(site.url(), { maxPages: 3 }, { folder: scratchFolder() });
  const db = new Connection(join(stopped.id, 'crawl.db'));
  db.exec(`
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < ${MIN_RECOUNTED_URLS})
    INSERT INTO urls (key, host_id, pattern_id, role, state, depth, rank)
    SELECT '${site.url('/item/')}' || n || iif(n % 2, '.pdf', ''), 1, 1, 'page', 'queued', 1, 1 FROM numbers;
    UPDATE urls SET revisit = 'queued' WHERE role = 'page' AND state <> 'queued'`);
  db.close();
  const locations = new Locations();
  onTestFinished(() => locations.close());
  const location = locations.of(stopped.id);
  return {
    ...stopped,
    /** As a kill leaves it: the rules are saved, and no row follows them. */
    saveOnly: async (...rules: string[]) =>
      location.writeConfig({ ...(await location.readConfig()), blacklist: rules.map((rule) => ({ rule, note: '' })) }),
  };
}

test('the status of a large crawl has the counts that its rows will have', async () => {
  const { run, saveOnly } = await largeCrawl();
  const before = await run.status();
  const marked = async () => (await run.listRules()).blacklist.map(({ hits }) => hits);

  await saveOnly('*.pdf');
  const ahead = await run.status();
  expect(ahead).toMatchObject({ counts: { blocked: MIN_RECOUNTED_URLS / 2 + 1 }, revisits: 1 });
  expect(await marked()).toEqual([0]);

  await run.block({ rule: '*.pdf' });
  expect(await marked()).toEqual([ahead.counts.blocked]);
  expect(await run.status()).toEqual(ahead);

  await saveOnly('/a.');
  expect((await run.status()).counts).toMatchObject({ blocked: 1, queued: MIN_RECOUNTED_URLS });
  await saveOnly();
  expect(await run.status()).toEqual(before);
});

test('a run is never kept waiting for a recount, has one at a time, and outlives one that fails', async () => {
  const { id, library, saveOnly } = await largeCrawl();
  const readers = new Readers(new Library(library), new Locations());
  onTestFinished(() => readers.close());
  let started = 0;
  const recounts = new Recounts(async (crawl) => {
    if (++started === 2) throw new Error('The thread has died.');
    return readers.read(crawl, recount);
  });
  const blocked = (wait: boolean) =>
    readers.read(id, async ({ views, policy }) => (await recounts.totals(id, views, policy, { wait })).counts.blocked);

  await saveOnly('/item/');
  expect([await blocked(false), await blocked(true)]).toEqual([0, MIN_RECOUNTED_URLS]);
  expect([await blocked(false), await blocked(true), started]).toEqual([MIN_RECOUNTED_URLS, MIN_RECOUNTED_URLS, 1]);

  await saveOnly('/a.');
  expect([await blocked(true), await blocked(true)]).toEqual([0, 1]);
});

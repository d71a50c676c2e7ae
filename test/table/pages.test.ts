import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import type { Input } from '../../shared/commands.ts';
import { pagePresets, readFilter } from '../../shared/page-filters.ts';
import { addressesOf, blockRules } from '../../shared/page-selection.ts';
import { columnKinds, PageColumn, PageExport } from '../../shared/pages.ts';
import { restoreDatabase, restoreLibrary } from '../released/fixtures.ts';
import { crawl, crawlOf, openService } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { lacks } from '../support/needs.ts';
import { startPostgres, type Postgres } from '../support/postgres.ts';
import { page, prose } from '../support/site.ts';
import { NOTICE, OTTER, serveZoo } from './site.ts';

const csvRows = (file: string) =>
  Papa.parse<string[]>(readFileSync(file, 'utf8'), { skipEmptyLines: true, delimiter: ',' }).data;

describe.for(['SQLite', 'PostgreSQL'])('the table of pages in %s', (store) => {
  const isSkipped = store === 'PostgreSQL' && lacks('postgresql');
  let postgres: Postgres | undefined;
  beforeAll(async () => void (postgres = store === 'PostgreSQL' && !isSkipped ? await startPostgres() : undefined));
  afterAll(() => postgres?.close());

  async function crawlZoo() {
    const site = await serveZoo();
    const made = await crawl(site.url(), {}, { folder: postgres?.newStore() });
    const paths = async (query: Omit<Input<'listPages'>, 'crawl'>) =>
      (await made.run.listPages(query)).rows.map(({ url }) => new URL(url).pathname);
    const where = async (...typed: string[]) =>
      (await paths({ filters: typed.map((each) => readFilter(each)) })).sort();
    const row = async (path: string) => (await made.run.listPages()).rows.find(({ url }) => url === site.url(path));
    return { ...made, site, paths, where, row };
  }

  test.skipIf(isSkipped)('says what is known of each URL, and sorts, filters and exports by it', async () => {
    const made = await crawlZoo();
    const { site, run, row, where, paths } = made;

    // Neither the sitemap, the redirect nor the page itself is another page that links to it.
    expect(await row('/otter')).toMatchObject({
      ...{ status: 200, state: 'indexed', contentType: 'text/html', title: 'Otters', titleLength: 6, depth: 1 },
      ...{ description: 'All about otters', heading: 'The river otter', language: 'en', date: '2024-03-05' },
      ...{ inlinks: 1, outlinks: 2, bytes: Buffer.byteLength(OTTER), responseMs: expect.any(Number), changedAt: null },
    });
    expect((await row('/otter'))!.words).toBeGreaterThan(300);
    expect(await row('/stoat')).toMatchObject({ inlinks: 2, heading: 'Stoat' });
    expect(await row('/missing')).toMatchObject({
      status: 404,
      inlinks: 2,
      outlinks: null,
      contentType: 'text/html',
      title: null,
    });
    expect(await row('/old')).toMatchObject({ status: 301, redirectsTo: site.url('/otter'), outlinks: null });
    expect(await row('/secret')).toMatchObject({ status: null, reason: 'robots-disallowed', bytes: null, inlinks: 1 });
    expect(await row('/private')).toMatchObject({ title: 'Private', description: null, heading: null });
    expect(await row('/hidden')).toMatchObject({
      description: 'Not for search',
      heading: '',
      canonical: site.url('/otter'),
    });
    expect(await row('/map.png')).toMatchObject({ contentType: 'image/png', bytes: 5000 });

    expect(await where('status=3xx,404')).toEqual(['/missing', '/old']);
    expect(await where('status:empty')).toEqual(['/secret']);
    expect(await where('state=failed,skipped', 'status!=404')).toEqual(['/secret']);
    expect(await where('words>300', 'bytes>=1kb', 'date=2024-03', 'date<=2024', 'date>2024-03-04')).toEqual(['/otter']);
    expect(await where('date>2024-03')).toEqual([]);
    expect(await where(...pagePresets['same-description'])).toEqual(['/otter', '/stoat']);
    expect(await where('description:repeated', 'url!~stoat')).toEqual([]);
    expect(await where(...pagePresets.unlinked)).toEqual(['/orphan']);
    for (const text of ['공지', '휴관'.normalize('NFD'), site.url(NOTICE)])
      expect(await paths({ text })).toEqual([NOTICE]);
    expect(await paths({ text: 'RIVER*ter' })).toEqual(['/otter']);

    const all = (await run.listPages()).rows;
    const query = fc.record({
      sort: fc.constantFrom(...PageColumn.options),
      descending: fc.boolean(),
      offset: fc.nat(15),
    });
    await fc.assert(
      fc.asyncProperty(query, async ({ sort, descending, offset }) => {
        const comparable = (cell: unknown) =>
          typeof cell !== 'string'
            ? (cell as number)
            : (columnKinds[sort] === 'address' ? decodeURI(cell) : cell).toLowerCase();
        const cells = all.map((each) => comparable(each[sort]));
        const filled = cells
          .filter((cell) => cell !== null && cell !== '')
          .sort((a, b) => (a < b ? -1 : Number(a > b)));
        const wanted = [
          ...(descending ? filled.toReversed() : filled),
          ...Array(cells.length - filled.length).fill(null),
        ];
        const { rows } = await run.listPages({ sort, descending, offset });
        expect(rows.map((each) => (each[sort] === '' ? null : comparable(each[sort])))).toEqual(wanted.slice(offset));
      }),
      { numRuns: 60 },
    );

    const [header, ...lines] = csvRows(await exported(made, { what: 'urls', format: 'csv' }));
    expect(header!.join()).toMatch(
      /^url,state,reason,status,depth,referrer,title,pattern,evidence,fetchedAt,change,revisit,/,
    );
    expect(header).toEqual(expect.arrayContaining(PageColumn.options));
    expect(lines.map((line) => line[header!.indexOf('inlinks')])).toEqual(all.map(({ inlinks }) => String(inlinks)));
    const table = PageExport.parse({ text: 'about otters', sort: 'words', columns: ['title', 'inlinks'] });
    expect(csvRows(await exported(made, { what: 'urls', format: 'csv', table }))).toEqual([
      ['title', 'inlinks'],
      ["'=Stoats", '2'],
      ['Otters', '1'],
    ]);
    expect(
      csvRows(await exported(made, { what: 'urls', format: 'csv', table: { ...table, positions: [1] } })),
    ).toHaveLength(2);
  });

  test.skipIf(isSkipped)('keeps a listing in place while its rows are blocked, fetched again and changed', async () => {
    const { site, run, service, id, row, where, paths, ended, recrawl } = await crawlZoo();
    const { listing } = await run.listPages({
      text: 'about otters',
      sort: 'url',
      filters: [readFilter('state=indexed')],
    });
    const urls = await addressesOf(service, id, listing, [1, 0]);
    expect(urls).toEqual([site.url('/otter'), site.url('/stoat')]);

    const { action } = await run.importRules({ rules: blockRules(urls) });
    expect(await where('state=blocked')).toEqual(['/otter', '/stoat']);
    expect((await run.listPages({ listing })).rows.map(({ state }) => state)).toEqual(['blocked', 'blocked']);
    expect(await run.fetchAgain({ urls })).toMatchObject({ left: 2, started: false });
    await run.undo({ action: action.id });
    expect(await where('state=blocked')).toEqual([]);

    site.routes['/missing'] = page('Found', prose('found'));
    site.log.length = 0;
    const again = await run.fetchAgain({ urls: ['/missing', '/stoat', '/secret'].map(site.url) });
    expect(again).toMatchObject({ action: { urls: 2 }, left: 1, started: true });
    await ended();
    expect(site.pageRequests).toEqual(expect.arrayContaining(['/missing', '/stoat']));
    expect(site.pageRequests).not.toContain('/otter');
    expect(await row('/missing')).toMatchObject({ status: 200, heading: 'Found' });

    site.routes['/otter'] = OTTER.replace('All about otters', 'New').replace(
      '<p>',
      '<p>Otters hold hands while they sleep.</p><p>',
    );
    site.routes['/stoat'] = { status: 410, headers: { 'content-type': 'text/plain' }, body: 'Gone' };
    await recrawl();
    expect(await where('changedAt>2000')).toEqual(['/otter', '/stoat']);
    expect(await row('/otter')).toMatchObject({ description: 'New', change: 'changed' });
    expect(await row('/stoat')).toMatchObject({ status: 410, contentType: 'text/plain', bytes: 4, outlinks: null });
    expect(await row('/missing')).toMatchObject({ inlinks: 1 });
    expect(await paths({ listing })).toEqual(['/otter', '/stoat']);

    // A crawl that was stopped stays so, and undo takes the page off its queue.
    site.routes['/never'] = () => null;
    await run.changeSetup({ addRoots: [site.url('/never')] });
    await run.resume();
    await run.stop();
    const revisit = async () => (await run.why({ url: site.url('/otter') })).revisit?.state;
    expect(await run.fetchAgain({ urls: [site.url('/otter')] })).toMatchObject({ started: false });
    expect(await revisit()).toBe('queued');
    await run.undo();
    expect(await revisit()).toBeUndefined();
    await expect(run.listPages({ listing: 1 })).rejects.toMatchObject({ code: 'listing-lapsed' });
  });

  test.skipIf(isSkipped)('has every column for a crawl of release 0.1.0, made from its captures', async () => {
    const { library, crawl: id } = postgres ? await restoreDatabase('finished', postgres) : restoreLibrary('finished');
    const { run } = crawlOf(openService({ library }), id);

    const { rows } = await run.listPages({
      filters: ['state=indexed,duplicate', 'contentType=text/html'].map((each) => readFilter(each)),
    });

    const hasCapture = async (url: string) => (await run.inspect({ url })).fetches.some(({ hasBody }) => hasBody);
    expect(new Set(rows.map(({ state }) => state))).toEqual(new Set(['indexed', 'duplicate']));
    for (const { url, words } of rows) if (!words) expect(await hasCapture(url), url).toBe(false);
    expect(rows.filter(({ heading, bytes }) => heading && bytes).length).toBeGreaterThan(rows.length / 2);
  });
});

test.for([
  ['colour=red', 'there is no column "colour"'],
  ['words>many', 'words takes a value such as 10'],
  ['date=2024-02-30', 'date takes a value such as'],
  ['title>3', 'title is text'],
  ['state=fine', 'state is one of queued'],
  ['title:empty now', 'is not written like'],
  ['status=', 'status needs a value'],
] as const)('the filter %s is refused, with the cause', ([typed, cause]) => {
  expect(() => readFilter(typed)).toThrow(cause);
});

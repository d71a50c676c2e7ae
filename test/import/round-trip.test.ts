import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createService } from '../../main/service/service.ts';
import { crawl, type crawlOf } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacks } from '../support/needs.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite } from '../support/site.ts';
import { readWarc } from '../support/warc.ts';
import { noise } from '../support/zip.ts';
import { bodyOf, fileOf, imported, response } from './archives.ts';

const news = (time: string) => page('News', `The ferry sails at ${time}. ${prose('news')}`, '/');

function serveHarbour() {
  return serveSite({
    '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
    '/': `${page('Harbour', prose('home'), '/news', '/still', '/old', '/packed?utm_source=a', '/copy', '/private', '/lost', '/brief')}<img src=/chart.png>`,
    '/news': news('dawn'),
    '/still': (_, { headers }) =>
      headers['if-none-match'] ? { status: 304 } : { headers: { etag: '"1"' }, body: page('Still', prose('still')) },
    '/old': redirectTo('/news', 301),
    '/packed?utm_source=a': {
      headers: { 'content-encoding': 'gzip' },
      body: gzipSync(page('등대', `등대지기 ${prose('packed')}`)),
    },
    '/copy': page('Still', prose('still')),
    '/brief': linksTo(),
    '/chart.png': { headers: { 'content-type': 'image/png' }, body: noise(1.5 * 2 ** 20) },
  });
}

/** What an operator can see of a crawl. */
async function contentsOf(one: ReturnType<typeof crawlOf>) {
  const lines = async (what: 'links' | 'pages') =>
    readFileSync(await exported(one, { what }), 'utf8')
      .split('\n')
      .sort();
  const records = (await readWarc(await exported(one, { what: 'warc' }))).filter(({ type }) =>
    /response|revisit/.test(type!),
  );
  return {
    urls: (await one.urls()).toSorted((a, b) => a.url.localeCompare(b.url)),
    links: await lines('links'),
    pages: await lines('pages'),
    visits: (await one.run.replayStart()).visits,
    captures: records
      .map(({ url, status, fields, headers }) =>
        JSON.stringify([
          url,
          fields['warc-date'],
          status,
          fields['warc-payload-digest'],
          Object.entries(headers).sort(),
        ]),
      )
      .sort(),
  };
}

async function roundTrip(what: 'warc' | 'wacz', folder?: string) {
  const site = await serveHarbour();
  const first = await crawl(
    site.url(),
    { assets: 'save', perHost: 1 },
    { name: 'Harbour', folder: folder && `${folder}a` },
  );
  Object.assign(site.routes, { '/news': news('noon'), '/brief': { status: 410 } });
  await first.recrawl();
  const requests = site.log.length;

  const second = await imported(await exported(first, { what }), { on: first, folder: folder && `${folder}b` });

  expect(site.log).toHaveLength(requests);
  expect(second.result).toMatchObject({
    name: 'Harbour',
    roots: [site.url()],
    visits: 2,
    lost: 0,
    status: { phase: 'finished' },
  });
  expect(await contentsOf(second)).toEqual(await contentsOf(first));
  expect(await second.find('등대지기')).toEqual([site.url('/packed?utm_source=a')]);
  expect(await second.run.replayAnswer({ url: site.url('/chart.png') })).toMatchObject({ status: 200 });
  expect(JSON.stringify(await second.run.report())).toContain(site.url('/lost'));
  site.routes['/news'] = news('dusk');
  expect(await second.recrawl()).toMatchObject({ changes: { new: 0, changed: 1, gone: 0 } });
  expect(site.log.findLast(({ path }) => path === '/still')!.headers['if-none-match']).toBe('"1"');
}

test('our own WARC gives the crawl back with no request, and that can be recrawled', () => roundTrip('warc'));

const postgres = ownPostgres();

describe.skipIf(postgres.lacking)('in PostgreSQL', () => {
  test('so does our own WACZ', () => roundTrip('wacz', `${postgres.address}?crawl=trip_`));

  test('an import that is cancelled leaves no crawl', async () => {
    const service = createService({
      library: scratchFolder(),
      onEvent: (event) =>
        event.type === 'importing' && event.stage === 'storing' && void service.dispatch('cancelImport', {}),
    });
    onTestFinished(() => service.close());
    const [files, folder] = [[fileOf(response('/', news('dawn')))], `${postgres.address}?crawl=cancelled`];

    await expect(service.dispatch('importArchives', { files, folder })).rejects.toMatchObject({
      code: 'import-cancelled',
    });

    await expect(service.dispatch('openCrawl', { folder })).rejects.toMatchObject({ code: 'no-crawl' });
  });
});

test('a WACZ that is cut gives the records before the cut', async () => {
  const site = await serveHarbour();
  const first = await crawl(site.url(), { assets: 'save', perHost: 1 });
  const whole = readFileSync(await exported(first, { what: 'wacz' }));

  const second = await imported(fileOf(whole.subarray(0, 2 ** 20)), { on: first });

  expect(readFileSync(await exported(second, { what: 'log' }), 'utf8')).toContain(`Left out ${site.url('/chart.png')}`);
  expect(await second.find('harbour')).toEqual([site.url()]);
  expect(second.result.losses).toContainEqual(expect.objectContaining({ cause: 'cut', url: site.url('/chart.png') }));
});

describe.skipIf(lacks('wget'))('two runs of wget, the second with revisits of the first', () => {
  test('are two visits of one crawl', async () => {
    const site = await serveHarbour();
    const cwd = scratchFolder();
    // It exits with 8 for the link that is broken.
    const wget = (...options: string[]) =>
      promisify(execFile)('wget', ['--no-config', '--no-proxy', '-qrp', ...options, site.url()], { cwd }).catch(
        ({ code }) => expect(code).toBe(8),
      );
    await wget('-Pfirst', '--warc-file=first', '--warc-cdx');
    site.routes['/news'] = news('noon');
    await wget('-Psecond', '--warc-file=second', '--warc-dedup=first.cdx', '--no-warc-compression');

    const both = await imported([join(cwd, 'first.warc.gz'), join(cwd, 'second.warc')]);

    expect(both.result).toMatchObject({
      roots: [site.url()],
      visits: 2,
      losses: [],
      status: { changes: { changed: 1, gone: 0 } },
    });
    expect(await both.find('noon')).toEqual([site.url('/news')]);
    expect(await both.find('등대지기')).toHaveLength(1);
    expect((await bodyOf(both, site.url('/chart.png'))).equals(noise(1.5 * 2 ** 20))).toBe(true);
  });
});

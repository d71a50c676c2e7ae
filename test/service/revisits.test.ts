// What we have of a page, and what we plan to fetch: no revisit takes a capture away unless the site withdrew the page.
import { randomUUID } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { chunksOf, type ExportName } from '../../shared/exports.ts';
import type { SettingsChange } from '../../shared/settings.ts';
import { fastClock } from '../support/clock.ts';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { page, plainText, prose, redirectTo, serveSite, type Routes } from '../support/site.ts';

const postgres = ownPostgres();

describe.each([
  { name: 'SQLite', lacking: false, where: () => ({}) },
  { name: 'PostgreSQL', lacking: postgres.lacking, where: () => ({ folder: postgres.newStore() }) },
])('$name', ({ lacking, where }) => {
  /** Crawls a root and `size - 1` pages, which all have the word "walrus". */
  async function crawled(size: number, settings: SettingsChange = {}) {
    const paths = Array.from({ length: size - 1 }, (_, i) => `/${i % 2 ? 'news' : 'docs'}/${prose(`name ${i}`, 1)}`);
    const about = (path: string, ...links: string[]) => page(prose(path, 2), `walrus ${prose(path)}`, ...links);
    const pages: Routes = {
      '/': about('/', ...paths),
      ...Object.fromEntries(paths.map((path) => [path, about(path)])),
    };
    const site = await serveSite({ ...pages });
    const extras = { ...where(), options: { clock: fastClock(10) } };
    const made = await crawl(site.url(), { retries: 0, ...settings }, extras);

    async function exported(what: ExportName) {
      let all = '';
      for await (const { text } of chunksOf((cursor) => made.run.exportChunk({ what, cursor }))) all += text;
      return all;
    }
    /** How many pages each reader has. */
    async function readers() {
      return new Set([
        (await made.find('walrus')).length,
        (await exported('pages')).split('walrus').length - 1,
        (await exported('sitemap')).split('<loc>').length - 1,
        (await made.run.status()).counts.indexed,
        (await made.service.listCrawls({}))[0]!.status!.counts.indexed,
        (await made.run.report()).coverage.counts.indexed,
        (await made.run.listHosts()).rows[0]!.counts.indexed,
        (await made.run.listPatterns()).rows.reduce((sum, { counts }) => sum + counts.indexed, 0),
      ]);
    }
    function serve(routes: Routes) {
      for (const path of Object.keys(site.routes)) Reflect.deleteProperty(site.routes, path);
      Object.assign(site.routes, routes);
      site.log.length = 0;
    }
    const expectInUse = async (count = size) => expect(await readers()).toEqual(new Set([count]));
    return { ...made, site, paths, pages, serve, expectInUse, exported };
  }

  describe.skipIf(lacking)('captures stay in use', () => {
    test('when the server is away, which is still no success', async () => {
      const { site, recrawl, expectInUse, why, run } = await crawled(6);
      await site.close();

      const status = await recrawl();

      expect(status).toMatchObject({ ending: 'parked', revisits: 6, counts: { queued: 0 } });
      expect(status.problem).toMatchObject({ code: 'no-root-fetched', facts: { reason: 'connection-refused' } });
      expect((await run.report()).coverage.revisits).toBe(6);
      expect(await why(site.url())).toMatchObject({
        ...{ state: 'indexed', reason: null, status: 200 },
        revisit: { state: 'queued', reason: 'connection-refused' },
      });
      await expectInUse();
    });

    const notice = (text: string) => `<title>Back soon</title><h1>Back soon</h1><p>We are improving the site. ${text}`;
    let second = 10;
    const maintenance: Record<string, Routes[string]> = {
      'a page with 200': notice(''),
      'a page with a clock and the address': (url) => notice(`Try ${url.href} later.<p>It is 10:42:${second++}.`),
      'a page with a request id and the time': () =>
        notice(`Request ${randomUUID()}.<p>No. ${second++}, at ${new Date(second * 61_001).toUTCString()}`),
      'a page with an id in its title': () => `<title>Away (${second++}f3a9c0d)</title><p>We are improving the site.`,
      'a page that has the words of the addresses': notice(
        Array.from({ length: 9 }, (_, i) => prose(`name ${i}`, 1)).join(' '),
      ),
      'a redirect': (url) => (url.pathname === '/away' ? notice('') : redirectTo('/away')),
      '503': { status: 503, body: notice('') },
    };
    test.for([...Object.keys(maintenance).map((kind) => [kind, 3] as const), ['a page with 200', 11] as const])(
      'during maintenance shown as %s, on a site of %i pages',
      async ([kind, size]) => {
        const { pages, serve, recrawl, expectInUse } = await crawled(size);
        serve({ '/robots.txt': { status: 404 }, '*': maintenance[kind]! });

        const status = await recrawl();

        expect(status.revisits + status.failedRevisits).toBe(size);
        await expectInUse();
        serve(pages);
        expect((await recrawl()).changes).toMatchObject({ changed: 0, unchanged: size });
      },
    );

    test.for([
      ['a page with a request id and the time', 4],
      ['a page with 200', 12],
      ['a redirect', 4],
    ] as const)('during maintenance shown as %s, while the front page of %i works', async ([kind, size]) => {
      const { pages, serve, recrawl, expectInUse } = await crawled(size);
      serve({ '/robots.txt': { status: 404 }, '/': pages['/']!, '*': maintenance[kind]! });

      expect(await recrawl()).toMatchObject({ ending: 'parked', revisits: size - 1 });
      await expectInUse();
    });

    test('during a maintenance whose notice has the title of the front page', async () => {
      const { serve, recrawl, expectInUse } = await crawled(4, { perHost: 1 });
      serve({ '/robots.txt': { status: 404 }, '*': () => page(prose('/', 2), `Back soon. Request ${second++}`) });

      expect(await recrawl()).toMatchObject({ ending: 'parked', revisits: 4 });
      await expectInUse();
    });

    test('during a maintenance that ends after a few pages', async () => {
      const { pages, serve, recrawl, expectInUse } = await crawled(6, { perHost: 1 });
      let notices = 3;
      serve({
        '/robots.txt': { status: 404 },
        '*': (url) => (notices-- > 0 ? notice('') : String(pages[url.pathname])),
      });

      expect(await recrawl()).toMatchObject({ ending: 'complete', changes: { changed: 0, unchanged: 6 } });
      await expectInUse();
    });

    test('when one page says that the site is away, though not when it keeps its text under that', async () => {
      const { site, paths, pages, serve, recrawl, expectInUse, why } = await crawled(5);
      const [away, bannered] = paths as [string, string];
      const banner = '<p>The site is down for maintenance on Sunday.';
      serve({ ...pages, [away]: '<h1>시스템 점검 중입니다</h1>', [bannered]: String(pages[bannered]) + banner });

      expect(await recrawl()).toMatchObject({ failedRevisits: 1, changes: { changed: 1, gone: 0 } });
      await expectInUse();
      expect((await why(site.url(away))).revisit).toMatchObject({ state: 'failed', reason: 'maintenance' });
    });

    test('when a page limit ends the recrawl, which a resume finishes', async () => {
      const { site, pages, serve, recrawl, resume, expectInUse, urls, why, run, exported } = await crawled(8);
      serve(pages);

      expect(await recrawl({ maxPages: 3 })).toMatchObject({ ending: 'budget', revisits: 5, problem: null });
      expect(site.pageRequests).toHaveLength(3);
      await expectInUse();
      const waiting = (await urls()).find(({ revisit }) => revisit)!;
      expect((await why(waiting.url)).revisit).toMatchObject({ state: 'queued', reason: 'max-pages' });
      expect((await exported('urls')).match(/"revisit":\{"state":"queued"/g)).toHaveLength(5);

      expect(await resume({ maxPages: null, maxPagesPerHost: 5 })).toMatchObject({ ending: 'budget', revisits: 3 });
      expect((await run.listHosts()).rows).toMatchObject([{ revisits: 3, wait: { kind: 'budget' } }]);
      expect(await resume({ maxPagesPerHost: null })).toMatchObject({ revisits: 0, changes: { unchanged: 8 } });
      expect(site.pageRequests).toHaveLength(8);
    });

    test.for([401, 403])('when robots.txt answers %i, and trying again asks again', async (status) => {
      const { site, pages, serve, recrawl, resume, expectInUse, run } = await crawled(5);
      serve({ ...pages, '/robots.txt': { status } });

      expect(await recrawl()).toMatchObject({
        ...{ ending: 'parked', revisits: 5 },
        problem: { facts: { reason: 'robots-forbidden', status } },
      });
      expect(site.pageRequests).toEqual([]);
      await expectInUse();

      serve(pages);
      await run.retry();
      expect(await resume()).toMatchObject({ problem: null, revisits: 0, changes: { changed: 0, unchanged: 5 } });
    });

    test.for([false, true])('under narrower include rules (checking links: %s)', async (checkLinks) => {
      const { recrawl, expectInUse } = await crawled(5, { checkLinks });

      expect(await recrawl({ include: ['*/docs/*'] })).toMatchObject({ ending: 'complete', revisits: 0 });
      await expectInUse();

      expect((await recrawl({ include: [] })).changes).toEqual({ new: 0, changed: 0, gone: 0, unchanged: 5 });
    });

    test('when the operator holds their revisits, and releases them', async () => {
      const { site, pages, serve, recrawl, resume, expectInUse, run } = await crawled(5);
      await recrawl({ maxPages: 1 });
      serve(pages);

      expect(await run.hold({ rule: '*/news/*' })).toMatchObject({ total: 2, queued: 2 });
      expect(await resume({ maxPages: null })).toMatchObject({ ending: 'complete', revisits: 0 });
      expect(site.pageRequests.filter((path) => path.includes('news'))).toEqual([]);
      await expectInUse();

      await run.unhold({ rule: '*/news/*' });
      expect((await run.status()).revisits).toBe(2);
    });

    test('when a document arrives damaged', async () => {
      const { site, paths, pages, serve, recrawl, expectInUse, why } = await crawled(2);
      serve({ ...pages, [paths[0]!]: { headers: { 'content-type': 'application/pdf' }, body: '%PDF-1.7 cut' } });

      await recrawl();

      expect((await why(site.url(paths[0]))).revisit).toMatchObject({ state: 'failed', reason: 'unreadable' });
      await expectInUse();
    });

    test('when a page answers 500, which the report lists until a retry succeeds', async () => {
      const { site, paths, pages, serve, recrawl, resume, expectInUse, why, run } = await crawled(4, { retries: 1 });
      const url = site.url(paths[0]);
      const { fetchedAt } = await why(url);
      const brokenLinks = async () => (await run.report()).sections[0]!.findings;
      serve({ ...pages, [paths[0]!]: { status: 500 } });

      expect(await recrawl()).toMatchObject({ ending: 'complete', revisits: 0, failedRevisits: 1, problem: null });
      await expectInUse();
      expect(await why(url)).toMatchObject({
        ...{ state: 'indexed', status: 200, fetchedAt },
        revisit: { state: 'failed', reason: 'http-error', evidence: { status: 500 } },
      });
      expect(await brokenLinks()).toMatchObject([{ url, status: 500, related: [{ url: site.url() }] }]);

      serve(pages);
      expect(await run.retry()).toMatchObject({ urls: 1 });
      expect(await resume()).toMatchObject({ failedRevisits: 0, changes: { unchanged: 4 } });
      expect([site.pageRequests, await brokenLinks()]).toEqual([[paths[0]], []]);
    });
  });

  describe.skipIf(lacking)('the site has the last word', () => {
    test('a Disallow rule takes a page out of use, and it comes back unchanged when the rule goes', async () => {
      const { site, paths, pages, serve, recrawl, expectInUse, run } = await crawled(5);
      serve({ ...pages, '/robots.txt': plainText('User-agent: *\nDisallow: /docs/') });

      expect(await recrawl()).toMatchObject({ counts: { skipped: 2 }, revisits: 0 });
      await expectInUse(3);
      expect((await run.cachedCopy({ url: site.url(paths[0]) })).html).toContain('walrus');

      serve(pages);
      expect((await recrawl()).changes).toEqual({ new: 0, changed: 0, gone: 0, unchanged: 5 });
      await expectInUse();
    });

    test('pages that really have become one page are replaced', async () => {
      const { paths, pages, serve, recrawl, find } = await crawled(7, { perHost: 1 });
      const merged = page('Merged', prose('merged'));
      serve({ ...pages, ...Object.fromEntries([0, 1, 4, 5].map((i) => [paths[i], merged])) });

      expect(await recrawl()).toMatchObject({ ending: 'complete', changes: { changed: 4, unchanged: 3 } });
      expect(await find('walrus')).toHaveLength(3);
    });

    test('an edit to every page is no maintenance, though only their addresses tell the pages apart', async () => {
      const paths = ['/alpha', '/beta', '/gamma'];
      const edition = (word: string) => (url: URL) => page('Site', `${url.pathname} has the ${word} edition`, ...paths);
      const site = await serveSite({ '/robots.txt': { status: 404 }, '*': edition('first') });
      const { recrawl } = await crawl(site.url(), {}, where());
      site.routes['*'] = edition('second');

      expect(await recrawl()).toMatchObject({ ending: 'complete', changes: { changed: 4 } });
    });

    test('a broken link stays in the report while it waits to be checked again', async () => {
      const { paths, pages, serve, recrawl, run } = await crawled(3, { checkLinks: true });
      serve({ ...pages, [paths[1]!]: { status: 404 } });
      await recrawl();

      expect(await recrawl({ maxPages: 1 })).toMatchObject({ counts: { failed: 1, queued: 0 }, revisits: 2 });
      expect((await run.report()).sections[0]).toMatchObject({ kind: 'broken-links', total: 1 });
    });
  });
});

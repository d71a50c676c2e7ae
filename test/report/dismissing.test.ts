import { describe, expect, test } from 'vitest';
import type { FindingStanding } from '../../shared/report.ts';
import { cli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { serveSite } from '../support/site.ts';
import { article } from './planted-site.ts';

const postgres = ownPostgres();
const home = (...hrefs: string[]) =>
  article('home', { body: hrefs.map((href) => `<a href="${href}">link</a>`).join('') });

for (const store of ['sqlite', 'postgres'])
  describe.skipIf(store === 'postgres' && postgres.lacking)(`in ${store}`, () => {
    const crawlSite = (root: string) =>
      crawl(root, {}, { ...(store === 'postgres' && { folder: postgres.newStore() }) });

    test('a dismissed finding stays away after a recrawl, and a dismissed kind takes later findings with it', async () => {
      const site = await serveSite({ '/': home('/otter', '/stoat') });
      const { run, recrawl } = await crawlSite(site.url());
      const kind = 'broken-links';
      const listed = async (show: FindingStanding) =>
        (await run.report({ kind, show })).sections.flatMap(({ findings }) =>
          findings.map(({ url }) => new URL(url).pathname),
        );
      const otter = { findings: [{ kind, url: site.url('/otter') } as const] };
      const all = { findings: [{ kind, url: null } as const] };

      await run.dismissFindings(otter);
      await recrawl();
      expect([await listed('open'), await listed('dismissed')]).toEqual([['/stoat'], ['/otter']]);

      await run.dismissFindings(all);
      site.routes['/'] = home('/otter', '/stoat', '/mink');
      await recrawl();
      expect([await listed('open'), await listed('new')]).toEqual([[], []]);
      await expect(run.restoreFindings({ findings: [{ kind, url: site.url('/mink') }] })).rejects.toMatchObject({
        code: 'kind-dismissed',
      });

      await run.restoreFindings(all);
      await run.restoreFindings(otter);
      expect([await listed('open'), await listed('new')]).toEqual([['/otter', '/stoat', '/mink'], ['/mink']]);
    });

    test('a dismissed group stays dismissed when its first page leaves it', async () => {
      const twin = (name: string) => article(name, { title: 'Harbour' });
      const site = await serveSite({ '/': home('/a', '/b', '/c'), '/a': twin('a'), '/b': twin('b'), '/c': twin('c') });
      const { run, recrawl } = await crawlSite(site.url());
      const kind = 'repeated-titles';
      const section = async () => (await run.report()).sections.find((one) => one.kind === kind);

      await run.dismissFindings({ findings: [{ kind, url: site.url('/a') }] });
      site.routes['/a'] = article('a');
      await recrawl();
      expect(await section()).toMatchObject({ total: 0, dismissed: 1 });

      await run.restoreFindings({ findings: [{ kind, url: site.url('/b') }] });
      expect(await section()).toMatchObject({ total: 1, dismissed: 0 });
    });
  });

test('--fail-on broken-links heeds neither the added kinds nor what is dismissed', async () => {
  const site = await serveSite({
    '/': home('/수달', '#nowhere', 'htp://example.org/', '/cdn-cgi/l/email-protection#a1'),
  });
  const data = ['--data', scratchFolder()];
  const statusOf = async (...args: string[]) => (await cli(...args, ...data)).code;

  expect(await statusOf('crawl', site.url(), '--delay', '0', '--fail-on', 'broken-links')).toBe(3);
  expect((await cli('dismiss', 'broken-links', site.url('/typo'), ...data)).stderr).toContain('/typo');
  expect(await statusOf('dismiss', 'broken-links', site.url('/수달'))).toBe(0);

  expect(await statusOf('report', '--fail-on', 'broken-links')).toBe(0);
  expect(await statusOf('report', '--fail-on', 'errors')).toBe(3);
});

test('--fail-on does not pass a site that told the crawl to come back in two hours', async () => {
  const site = await serveSite({ '/': { status: 429, headers: { 'retry-after': '7200' } } });

  const { code, stderr } = await cli('crawl', site.url(), '--fail-on', 'broken-links', '--data', scratchFolder());

  expect([code, stderr]).toEqual([3, expect.stringContaining('never got into the site')]);
});

import { load } from 'cheerio';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { FindingKind } from '../../shared/report.ts';
import { findingKinds } from '../../shared/text/finding-kinds.ts';
import type { App } from '../support/app.ts';
import { serveFaultySite } from '../support/faulty-site.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveReactSite } from '../support/react-site.ts';
import { linksTo, serveSite } from '../support/site.ts';
import { readWarc, replay } from '../support/warc.ts';
import {
  button,
  count,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  openWindow,
  phase,
  resultTitles,
  searchFor,
  startCrawl,
} from './operator.ts';

async function startFor(page: Page, purpose: string, url: string) {
  await goTo(page, 'New crawl');
  const form = page.getByRole('dialog');
  await field(form, 'Start from').fill(url);
  await form.getByRole('radio', { name: purpose }).click();
  await button(form, 'Start crawling').click();
  await phase(page, 'Finished');
  await goTo(page, 'Report');
}

async function exportFromReport({ app, page }: App, contents: string) {
  const filePath = join(scratchFolder(), 'export');
  await app.evaluate(({ dialog }, filePath) => {
    dialog.showSaveDialog = async () => ({ canceled: false, filePath });
  }, filePath);
  await button(page, 'Export…').click();
  const form = page.getByRole('dialog');
  await field(form, 'Contents').selectOption({ label: contents });
  await button(form, 'Export').click();
  await form.waitFor({ state: 'detached' });
  return filePath;
}

const byKind = (urlsOf: (kind: FindingKind) => string[]) =>
  Object.fromEntries(FindingKind.options.map((kind) => [kind, [...new Set(urlsOf(kind))].sort()]));

describe.skipIf(lacksDesktop())('the window', E2E_OPTIONS, () => {
  test('an audit finds and exports the planted faults, with none missed and none made up', async () => {
    const { site, planted } = await serveFaultySite();
    const app = await openWindow();
    const { page } = app;

    await startFor(page, 'Audit', site.url());

    await page.getByText(/0 held, 0 left unfetched/).waitFor();
    await page.getByText('물때표').waitFor();
    await page.getByText(/^None found \(/).click();
    for (const kind of FindingKind.options) {
      await button(page, new RegExp(`^${findingKinds[kind].title.en}`)).click();
      const links = page.getByRole('region', { name: findingKinds[kind].title.en }).locator('.finding-url button');
      const shown = () => links.evaluateAll((all) => all.map((link) => link.getAttribute('aria-label')).sort());
      await eventually(shown).toEqual(planted[kind]);
    }

    const csv = readFileSync(await exportFromReport(app, 'The report, as a table'), 'utf8');
    const rows = Papa.parse<Record<string, string>>(csv, { header: true, skipEmptyLines: true }).data;
    expect(byKind((kind) => rows.filter((row) => row.kind === kind).map(({ url }) => url!))).toEqual(planted);
    expect(rows).toContainEqual(
      expect.objectContaining({ url: site.url('/missing'), related: site.url('/about'), text: '물때표' }),
    );

    const $ = load(readFileSync(await exportFromReport(app, 'The report, as a web page')));
    expect(
      byKind((kind) =>
        $(`#${kind} article > p > a`)
          .toArray()
          .map(({ attribs }) => attribs.href!),
      ),
    ).toEqual(planted);
  });

  test('a finding is dismissed and brought back, and a recrawl shows what is new and mended', async () => {
    const site = await serveSite({ '/': linksTo('/otter', '/stoat') });
    const { page, service } = await openWindow();
    await startFor(page, 'Audit', site.url());
    const links = page.getByRole('region', { name: 'Broken links' }).locator('.finding-url button');
    const shown = () => links.evaluateAll((all) => all.map((link) => link.getAttribute('aria-label')));
    const show = (name: RegExp) => page.getByRole('radio', { name }).click();

    await button(page.locator('.finding', { hasText: '/otter' }), 'Dismiss').click();
    await eventually(shown).toEqual([site.url('/stoat')]);
    await show(/^Dismissed/);
    await button(page, 'Bring back').click();
    await show(/^Open/);
    await eventually(shown).toEqual([site.url('/otter'), site.url('/stoat')]);

    site.routes['/'] = linksTo('/stoat', '/mink');
    await service.recrawl({ crawl: (await service.listCrawls({}))[0]!.id });
    await show(/^Mended/);
    await eventually(shown).toEqual([site.url('/otter')]);
    await show(/^New/);
    await eventually(shown).toEqual([site.url('/mink')]);
  });

  test('an archive is exported as a WARC with its images, and as a sitemap', async () => {
    const { site, other } = await serveFaultySite();
    const app = await openWindow();

    await startFor(app.page, 'Archive', site.url());

    const records = await readWarc(await exportFromReport(app, 'Web archive (WARC)'));
    expect(String(replay(records, other.url('/logo.png'))!.payload)).toBe('picture');
    expect(readFileSync(await exportFromReport(app, 'Sitemap'), 'utf8')).toContain(`<loc>${site.url('/about')}</loc>`);
  });

  test('the monitor suggests running scripts, and one click makes a React site searchable', async () => {
    const { site, pages } = await serveReactSite();
    const { page } = await openWindow();
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await page.getByText('1 page arrived nearly empty').waitFor();

    await button(page, 'Run JavaScript').click();

    await eventually(() => count(page, 'Indexed')).toBe(Object.keys(pages).length);
    expect(await button(page, 'Run JavaScript').count()).toBe(0);
    await searchFor(page, '수리부엉이');
    await eventually(() => resultTitles(page)).toEqual(['수리부엉이']);
  });
});

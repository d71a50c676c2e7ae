import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveSite, type Site } from '../support/site.ts';
import {
  button,
  confirmBlock,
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
import { article, chapters, dayPath, requestsUnder, serveHarbour } from './sites.ts';

const serveBookshop = () =>
  serveSite({
    '/': article('Home', '', '/about', '/docs/1', '/shop/1'),
    '/about': article('About us', 'We bind books beside the lighthouse.'),
    ...chapters('/docs/', 'Chapter'),
    ...chapters('/shop/', 'Teapot'),
  });

/** Waits for more requests, enough that a URL which was wrongly left in the queue would have been fetched. */
async function waitForRequests(site: Site, requests = 15) {
  const before = site.log.length;
  await eventually(() => site.log.length).toBeGreaterThan(before + requests);
}

describe.skipIf(lacksDesktop())('steering a running crawl', E2E_OPTIONS, () => {
  test('counts grow, a blocked prefix is no longer requested, and a page is found', async () => {
    const site = await serveBookshop();
    const { page } = await openWindow();

    await startCrawl(page, site.url());
    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(8);
    const early = await count(page, 'Indexed');
    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(early);

    await goTo(page, 'Blacklist');
    await button(page, 'Add a rule').click();
    await field(page.getByRole('dialog'), 'Rule').fill(site.url('/shop/'));
    await confirmBlock(page);
    const requested = requestsUnder(site, '/shop/');
    await waitForRequests(site, 40);

    expect(requested.length).toBeGreaterThan(0);
    expect(requestsUnder(site, '/shop/')).toEqual(requested);
    await searchFor(page, 'lighthouse');
    await eventually(() => resultTitles(page)).toEqual(['About us']);
    expect(await page.locator('.snippet mark').allInnerTexts()).toEqual(['lighthouse']);
    await searchFor(page, 'teapot');
    await page.getByText('No page matches').waitFor();
    await phase(page, 'Running');
  });

  test('an import shows what each rule matches, and Undo leaves the rules that were there', async () => {
    const site = await serveSite({
      '/': article('Home', '', '/about', '/docs/1'),
      '/about': article('About us', ''),
      ...chapters('/docs/', 'Chapter', 3),
    });
    const { page, service } = await openWindow();
    await startCrawl(page, site.url());
    await phase(page, 'Finished');
    const crawl = (await service.listCrawls({}))[0]!.id;
    const rules = async () => (await service.listRules({ crawl })).blacklist.map(({ rule, hits }) => [rule, hits]);
    await service.block({ crawl, rule: '/about' });

    await goTo(page, 'Blacklist');
    await button(page, 'Import').click();
    const dialog = page.getByRole('dialog');
    await field(dialog, 'Rules').fill('/about\n{any}/docs/{n}');
    await dialog.getByText('Matches 3 URLs').waitFor();
    await button(dialog, 'Import').click();
    await eventually(rules).toEqual([
      ['/about', 1],
      ['{any}/docs/{n}', 3],
    ]);

    await button(page, 'Undo').click();
    await eventually(rules).toEqual([['/about', 1]]);
  });

  test('a trap is blocked from its card, and Undo brings it back without fetching again', async () => {
    // One chain, so that breadth first goes as deep into the calendar as into the chapters.
    const site = await serveHarbour(chapters('/docs/', 'Chapter', 20_000, 1));
    const { page } = await openWindow();
    const card = page.getByRole('article').filter({ hasText: '/calendar/' }).first();
    const lanterns = async (titles: string[]) => {
      await searchFor(page, '');
      await searchFor(page, 'lantern');
      await page.getByText(titles.length ? '1 result' : '0 results').waitFor();
      expect(await resultTitles(page)).toEqual(titles);
      await goTo(page, 'Traps');
    };

    await startCrawl(page, site.url(), { [DELAY_LABEL]: '30' });
    await goTo(page, 'Traps');
    await card.waitFor();
    await lanterns(['Lantern festival']);

    await button(card, 'Block').click();
    await field(page.getByRole('dialog'), 'Note').fill('no events here');
    await confirmBlock(page);
    await card.getByText('Blocked by you').waitFor();
    const requested = requestsUnder(site, '/calendar/');
    await waitForRequests(site);
    expect(requestsUnder(site, '/calendar/')).toEqual(requested);
    await lanterns([]);

    await page.getByRole('radio', { name: /^All/ }).click();
    await button(card, 'Undo').click();
    await button(card, 'Block').waitFor();
    await lanterns(['Lantern festival']);
    await waitForRequests(site);
    expect(requestsUnder(site, dayPath(0))).toHaveLength(1);

    // Its held URLs came back too: once allowed, they are fetched.
    await button(card, 'Allow').click();
    await eventually(() => requestsUnder(site, '/calendar/').length).toBeGreaterThan(requested.length + 10);
  });

  test('rules are imported, count their hits, are exported, and are removed', async () => {
    const site = await serveBookshop();
    const { app, page } = await openWindow();
    const filePath = join(scratchFolder(), 'rules.txt');
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await startCrawl(page, site.url());
    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(8);

    await goTo(page, 'Blacklist');
    await button(page, 'Import').click();
    await field(page.getByRole('dialog'), 'Rules').fill('*/shop/*\n*/print/*');
    await button(page.getByRole('dialog'), 'Import').click();
    const row = page.getByRole('row').filter({ hasText: '*/shop/*' });
    await eventually(async () => Number(await row.locator('.number').innerText())).toBeGreaterThan(0);
    await button(page, 'Export').click();
    await page.getByText('Saved as').waitFor();
    expect(readFileSync(filePath, 'utf8')).toContain('*/shop/*\n');

    const requested = requestsUnder(site, '/shop/').length;
    await button(row, /^Remove /).click();
    await eventually(() => requestsUnder(site, '/shop/').length).toBeGreaterThan(requested);
  });

  test('the feed freezes under the pointer and while paused, and blocks a folder', async () => {
    const site = await serveBookshop();
    const { page } = await openWindow();
    const feed = page.getByRole('region', { name: 'Feed' });
    const topRow = () => feed.locator('.address').first().getAttribute('title');
    const expectStill = async () => {
      const [top, indexed] = [await topRow(), await count(page, 'Indexed')];
      await eventually(() => count(page, 'Indexed')).toBeGreaterThan(indexed + 8);
      expect(await topRow()).toBe(top);
      return top;
    };

    await startCrawl(page, site.url());
    await feed.getByRole('table').waitFor();
    await feed.getByRole('group').hover();
    const pointedAt = await expectStill();
    await page.getByRole('navigation').hover();
    await eventually(topRow).not.toBe(pointedAt);

    await button(feed, 'Pause the feed').click();
    await expectStill();
    await field(feed, 'Filter the feed').fill('/shop/');
    await button(feed, /^Block /)
      .first()
      .click();
    await page.getByRole('radio', { name: 'Its folder' }).click();
    expect(await field(page.getByRole('dialog'), 'Rule').inputValue()).toBe(site.url('/shop/'));
    await confirmBlock(page);
    const requested = requestsUnder(site, '/shop/');
    await waitForRequests(site);
    expect(requestsUnder(site, '/shop/')).toEqual(requested);
  });

  test('a pattern is held and released, and roots and limits change, while it runs', async () => {
    const [site, other] = [
      await serveBookshop(),
      await serveSite({ '/': article('Annex', '') }, { address: '127.0.0.2' }),
    ];
    const { page } = await openWindow();
    await startCrawl(page, site.url());

    await goTo(page, 'Frontier');
    await button(page, /^Hold .*\/shop\//).click();
    await button(page, /^Release .*\/shop\//).waitFor();
    await waitForRequests(site, 4);
    const requested = requestsUnder(site, '/shop/');
    await waitForRequests(site);
    expect(requestsUnder(site, '/shop/')).toEqual(requested);
    await button(page, /^Release .*\/shop\//).click();
    await eventually(() => requestsUnder(site, '/shop/').length).toBeGreaterThan(requested.length);

    await goTo(page, 'Settings');
    await field(page, 'More roots').fill(other.url());
    await button(page, 'Add roots').click();
    await eventually(() => other.pageRequests).toEqual(['/']);

    await field(page, 'User-Agent').fill('Archivist/2');
    await button(page, 'Apply').click();
    await eventually(() => site.log.at(-1)!.headers['user-agent']).toBe('Archivist/2');
    await field(page, 'Pages in total').fill('10');
    await button(page, 'Apply').click();
    await page.getByText('A limit ended this crawl').waitFor();
  });
});

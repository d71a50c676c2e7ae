import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveSite } from '../support/site.ts';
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
import { article, chapters, serveHarbour } from './sites.ts';

async function fromMenu(page: Page, item: string) {
  await button(page, /^More for /)
    .first()
    .click();
  await page.getByRole('menuitem', { name: item }).click();
}

describe.skipIf(lacksDesktop())('the library', E2E_OPTIONS, () => {
  test("the first launch crawls the demo, beside a field for one's own URL", async () => {
    const site = await serveSite({ '/': article('My own site', 'marmalade') });
    const { page, service } = await openWindow({ welcomed: false });
    await eventually(() => count(page, 'Indexed')).toBeGreaterThan(0);

    await field(page, 'Your own URL').fill('ftp://example.org/');
    await page.getByText(/^"ftp:.*only http and https addresses can/).waitFor();
    await field(page, 'Your own URL').fill(site.url());
    await page.keyboard.press('Enter');
    await page.getByText('Welcome to Crawldeck').waitFor({ state: 'detached' });
    await searchFor(page, 'marmalade');

    await eventually(() => resultTitles(page)).toEqual(['My own site']);
    expect((await service.listCrawls({})).map(({ demo }) => demo)).toEqual([false, true]);
    expect((await service.getPreferences({})).welcomed).toBe(true);
  });

  test('a crawl that runs in the background is in the sidebar, and says when it has finished', async () => {
    const site = await serveSite({ ...chapters('/c/', 'Chapter'), '/자료': article('Notes', '') });
    const { page, service } = await openWindow();
    const long = await service.createCrawl({ roots: [site.url('/c/1')], name: 'Long' });
    await startCrawl(page, site.url('/자료'));
    await button(page.getByRole('navigation'), 'Long').waitFor();

    await service.changeSetup({ crawl: long.id, settings: { maxPages: 1 } });

    await page.getByText('Long has finished.').waitFor();
    await button(page.getByRole('navigation'), 'Long').waitFor({ state: 'detached' });
  });

  test('a URL is found by its address and blocked, and settings not yet applied are kept meanwhile', async () => {
    const site = await serveHarbour({ '/Docs/자료': article('Notes', '') });
    const { page } = await openWindow();
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');
    await eventually(() => page.title()).toMatch(/ · Finished · Crawldeck$/);
    await goTo(page, 'Settings');
    await field(page, 'Depth').fill('3');

    await goTo(page, 'Frontier');
    await page.keyboard.press('Tab');
    await page.locator('[role=radio]:focus').getByText('By pattern').waitFor();
    await page.getByRole('radio', { name: 'URLs' }).click();
    await field(page, 'Filter by address').fill('docs/자료');
    await eventually(() => page.locator('tbody .address-path').allTextContents()).toEqual(['/Docs/자료']);

    await button(page, /^Block .*자료$/).click();
    await eventually(() => field(page, 'Rule').inputValue()).toMatch(/\/Docs\/자료$/);
    await page.keyboard.press('Enter');
    await page.locator('tbody').getByText('Blocked').waitFor();

    await goTo(page, 'Settings');
    await page.getByText('Not applied yet').waitFor();
    expect(await field(page, 'Depth').inputValue()).toBe('3');
  });

  test('the form checks as one types, takes a dropped file, and sends credentials', async () => {
    const site = await serveSite({ '/a': article('A', ''), '/b': article('B', '') });
    const { page } = await openWindow();
    await goTo(page, 'New crawl');
    const form = page.getByRole('dialog');

    await field(form, 'Start from').fill('http://');
    await form.getByText('is not a web address').waitFor();
    await field(form, 'Start from').fill('');
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], 'roots.txt'));
        return transfer;
      },
      `${site.url('/a')}\nmailto:nobody@example.org\n${site.url('/b')}\n`,
    );
    await field(form, 'Start from').dispatchEvent('drop', { dataTransfer });
    await form.getByText('Line 2 of roots.txt').waitFor();

    await form.getByText('Advanced').click();
    await field(form, 'Connections per host').fill('0');
    await form.getByText('Must be at least 1.').waitFor();
    expect(await button(form, 'Start crawling').isDisabled()).toBe(true);
    await field(form, 'Connections per host').fill('1');
    await button(form, 'Add credentials').click();
    await field(form, 'User name').fill('ann');
    await field(form, 'Password').fill('sesame');
    await button(form, 'Start crawling').click();

    await phase(page, 'Finished');
    expect(site.pageRequests.sort()).toEqual(['/a', '/b']);
    expect(site.log.at(-1)!.headers.authorization).toBe(`Basic ${btoa('ann:sesame')}`);
  });

  test('a root that cannot be reached says why, and can be tried again', async () => {
    const gone = await serveSite({});
    await gone.close();
    const { page } = await openWindow();

    await startCrawl(page, gone.url(), { Retries: '0' });
    const notice = page.getByRole('alert').filter({ hasText: 'could not be crawled' });
    await notice.waitFor();
    await phase(page, 'Failed');
    await serveSite({ '/': article('Back again', '') }, { port: gone.port });
    await button(notice, 'Try again').click();

    await eventually(() => count(page, 'Indexed')).toBe(1);
  });

  test('a folder that was crawled elsewhere opens with its charts', async () => {
    const site = await serveHarbour();
    const { id, close } = await crawl(site.url());
    await close();
    const { app, page } = await openWindow();
    await app.evaluate(({ dialog }, folder) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [folder] });
    }, id);

    await button(page, 'Open a folder…').click();

    await phase(page, 'Finished');
    await page.getByRole('region', { name: 'Pages per second' }).locator('.recharts-area').first().waitFor();
    const codes = page.getByRole('region', { name: 'Status codes' });
    await codes.scrollIntoViewIfNeeded();
    await codes.getByText('404').waitFor();
  });

  test('a crawl is renamed, scheduled, exported, run again and deleted', async () => {
    const site = await serveHarbour();
    const { app, page, service } = await openWindow();
    const dialog = page.getByRole('dialog');
    const send = async (action: string) => {
      await button(dialog, action).click();
      await dialog.waitFor({ state: 'detached' });
    };
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');

    await fromMenu(page, 'Rename');
    await field(dialog, 'Name').fill('The harbour');
    await send('Save');
    await fromMenu(page, 'Schedule');
    await field(dialog, 'Recrawl').selectOption('Every day');
    await send('Save');
    expect(await service.listCrawls({})).toMatchObject([{ name: 'The harbour', recrawlEveryHours: 24 }]);

    const filePath = join(scratchFolder(), 'urls.csv');
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await fromMenu(page, 'Export');
    await send('Export');
    expect(readFileSync(filePath, 'utf8')).toContain(site.url('/tides'));

    await fromMenu(page, 'Run again');
    await eventually(() => site.pageRequests.filter((path) => path === '/tides')).toHaveLength(2);
    const [again, original] = await service.listCrawls({});
    await goTo(page, 'Crawls');
    await eventually(() => button(page, /^More for /).count()).toBe(2);
    await fromMenu(page, 'Delete');
    await send('Delete permanently');
    expect([again, original].map((crawl) => existsSync(join(crawl!.id, 'crawl.db')))).toEqual([false, true]);
  });
});

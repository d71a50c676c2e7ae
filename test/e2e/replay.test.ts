import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import type { SettingsChange } from '../../shared/settings.ts';
import type { App } from '../support/app.ts';
import { lacksDesktop } from '../support/needs.ts';
import { ALL_LOADED, picture, serveHostileSite, serveScriptedSite } from '../support/replay-sites.ts';
import { page as html, prose, serveSite } from '../support/site.ts';
import { button, closeDialog, E2E_OPTIONS, eventually, field, inspect, openWindow, searchFor } from './operator.ts';

async function crawlIn({ service, page }: App, root: string, settings: SettingsChange) {
  const { id: crawl } = await service.createCrawl({
    roots: [root],
    name: 'Saved',
    settings: { delay: 0, ...settings },
  });
  const finished = () => eventually(async () => (await service.status({ crawl })).phase).toBe('finished');
  await finished();
  await page.getByRole('button', { name: /Saved/ }).first().click();
  return { crawl, finished };
}

/** Presses the button, and gives the page that is then shown. */
async function browse({ app }: App, within: Parameters<typeof button>[0]): Promise<Page> {
  const [shown] = await Promise.all([app.waitForEvent('window'), button(within, 'Browse the saved site').click()]);
  return shown;
}

async function typeAddress(page: Page, text: string) {
  await field(page, 'Address in the saved site').fill(text);
  await page.keyboard.press('Enter');
}

describe.skipIf(lacksDesktop())('the saved site in the window', E2E_OPTIONS, () => {
  test('works with the site gone: scripts, links, back and forward, the address bar, a sound and a PDF', async () => {
    const [{ site, settings, close }, opened] = [await serveScriptedSite(), await openWindow()];
    const { page } = opened;
    await crawlIn(opened, site.url(), settings);
    await close();

    const shown = await browse(opened, page.getByRole('region', { name: 'Next steps' }));
    const address = () => field(page, 'Address in the saved site').inputValue();
    await eventually(() => shown.evaluate('window.got').catch(() => null)).toEqual(ALL_LOADED);
    await button(page, 'Nothing missing').waitFor();
    await shown.getByText('Korean').click();
    await shown.getByRole('heading', { name: '똠방' }).waitFor();
    expect(await shown.evaluate('Object.keys(localStorage)')).toEqual(['theme']);
    await eventually(address).toBe(site.url('/korean'));
    await button(page, 'Back').click();
    await eventually(address).toBe(site.url());
    await button(page, 'Forward').click();
    await eventually(address).toBe(site.url('/korean'));
    await field(page, 'Address in the saved site').press('Alt+ArrowLeft');
    await eventually(address).toBe(site.url());

    await typeAddress(page, '/sound');
    await shown.waitForFunction('document.querySelector("audio")?.duration === 400');
    await shown.evaluate('window.audio = document.querySelector("audio"); audio.currentTime = 390');
    await shown.waitForFunction('!audio.seeking && audio.currentTime === 390 && audio.readyState > 1');
    await typeAddress(page, '/paper.pdf');
    // Chromium's viewer makes the frame of the document only once its own scripts have loaded.
    const framesOfPdf = ({ webContents }: typeof Electron.CrossProcessExports) =>
      webContents
        .getAllWebContents()
        .flatMap(({ mainFrame }) => mainFrame.framesInSubtree)
        .filter(({ url, parent }) => url.endsWith('/paper.pdf') && parent?.url.startsWith('chrome-extension:')).length;
    await eventually(() => opened.app.evaluate(framesOfPdf)).toBeGreaterThan(0);
    await typeAddress(page, site.url('/gone'));
    await shown.getByText('This is not in the saved site').waitFor();
    await shown.getByText('404').waitFor();
    await closeDialog(page);
    await eventually(() => shown.isClosed()).toBe(true);

    const image = await browse(opened, await inspect(page, site.url('/own.svg')));
    await image.locator('rect[fill=navy]').waitFor();
    expect(await image.evaluate('localStorage.length')).toBe(0);
  });

  test('shows an earlier visit, and lists and fetches what a page lacks', async () => {
    const version = (word: string) => `${html(`Otters ${word}`, prose(word))}<img src="/otter.svg" alt="">`;
    const site = await serveSite({ '/': version('spring'), '/otter.svg': picture('brown') });
    const opened = await openWindow();
    const { page, service } = opened;
    const { crawl, finished } = await crawlIn(opened, site.url(), {});
    site.routes['/'] = version('autumn');
    await service.recrawl({ crawl });
    await finished();

    await searchFor(page, 'otters');
    await button(page.locator('.result'), 'Browse the saved site').waitFor();
    await button(page, 'Cached copy').click();
    const shown = await browse(opened, page.getByRole('dialog'));
    await shown.getByText('Otters autumn').waitFor();
    await field(page, 'Visit').selectOption('0');
    await shown.getByText('Otters spring').waitFor();

    await button(page, '1 missing').click();
    await page.getByRole('region', { name: 'Asked for, but not saved' }).getByText('/otter.svg').waitFor();
    expect(site.pageRequests).not.toContain('/otter.svg');
    await button(page, 'Fetch what is missing').click();
    await shown.waitForFunction('document.images[0]?.naturalWidth === 60');
    await button(page, 'Nothing missing').waitFor();
  });

  test('a hostile page reaches neither another server nor the app', async () => {
    const [{ site, outside, leaving }, opened] = [await serveHostileSite(), await openWindow()];
    const { page, app } = opened;
    await crawlIn(opened, site.url(), { assets: 'save', retries: 0 });
    await site.close();
    outside.contacts = 0;

    const shown = await browse(opened, page.getByRole('region', { name: 'Next steps' }));
    await shown.waitForFunction('window.done');
    const reach = `(async () => [typeof crawldeck, typeof require, typeof installed, opener,
      await fetch('crawldeck://app/app.js').then(() => 'read', () => 'refused')])()`;
    expect(await shown.evaluate(reach)).toEqual(['undefined', 'undefined', 'undefined', null, 'refused']);
    await Promise.all([shown.waitForURL(site.url('/call')), typeAddress(page, '/call')]);
    await shown.waitForFunction('window.done');
    for (const path of leaving) {
      const left = shown.waitForEvent(
        'framenavigated',
        (frame) => !frame.url().startsWith(site.url()) && !frame.parentFrame(),
      );
      await typeAddress(page, site.url(path));
      await left;
      await shown.getByText('This is not in the saved site').waitFor();
    }
    expect(await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows().length)).toBe(1);
    expect(outside.contacts).toBe(0);
  });
});

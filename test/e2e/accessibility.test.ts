import axe from 'axe-core';
import type { Locator, Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { screenNames } from '../../shared/bridge.ts';
import { screenTitles } from '../../shared/text/screens.ts';
import { lacksDesktop } from '../support/needs.ts';
import {
  button,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  openWindow,
  phase,
  resultTitles,
  startCrawl,
} from './operator.ts';
import { serveHarbour } from './sites.ts';
import { tour } from './tour.ts';

async function seriousFindings(page: Page) {
  // The cached copy's frame holds a crawled page, and its sandbox keeps axe out.
  const { violations } = (await page.evaluate(
    `axe.run({ iframes: false, resultTypes: ['violations'] })`,
  )) as axe.AxeResults;
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
}

/** The parts of the window that are wider than their boxes. */
function overflowing(page: Page) {
  return page
    .locator('html, header, .screen, .panel-head, .figures, .modal-body')
    .evaluateAll((parts) =>
      parts.filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.className || part.tagName),
    );
}

async function tabTo(page: Page, target: Locator) {
  await target.waitFor();
  for (let presses = 0; presses < 100; presses++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`Tab never reaches ${target}`);
}

describe.skipIf(lacksDesktop())('the window at 1024 by 700', E2E_OPTIONS, () => {
  test.each([
    ['light', 'rgb(245, 246, 248)'],
    ['dark', 'rgb(19, 21, 25)'],
  ] as const)('fits, and axe finds nothing serious, on every screen in the %s theme', async (theme, background) => {
    const site = await serveHarbour();
    const { page, service } = await openWindow({ theme });
    await page.evaluate(axe.source);
    const check = async (view: string) => {
      expect.soft(await seriousFindings(page), view).toEqual([]);
      expect.soft(await overflowing(page), view).toEqual([]);
    };
    await page.getByText('No crawls yet').waitFor();
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe(background);
    await check('the empty library');

    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');
    const [crawl] = await service.listCrawls({});
    await service.block({ crawl: crawl!.id, rule: '*/print/*', note: 'Copies' });
    await tour(page, { query: 'harbour', url: site.url('/tides') }, check);
  });

  test('fits in Korean, where every heading, label and button is translated', async () => {
    const site = await serveHarbour();
    const { page, service, chooseMenu } = await openWindow({ language: 'ko' });
    await service.createCrawl({ roots: [site.url()], name: '항구', settings: { delay: 0 } });
    await page.locator('.crawl-name').click();
    await phase(page, '완료');

    for (const screen of screenNames) {
      await chooseMenu(screen);
      await page.locator('nav [aria-current]').getByText(screenTitles[screen].ko).waitFor();
      await page.locator('.screen').waitFor();
      await eventually(() => page.getByText('불러오는 중…').count()).toBe(0);
      const words = await page.locator('h2, th, legend, label, summary, .button').allTextContents();
      expect
        .soft(
          words.filter((text) => /^[A-Z][a-z]+( [a-z]+)*…?$/.test(text.trim())),
          screen,
        )
        .toEqual([]);
      expect.soft(await overflowing(page), screen).toEqual([]);
    }
  });

  test('the keyboard alone crawls, searches, inspects and blocks', async () => {
    const site = await serveHarbour();
    const { page } = await openWindow();
    const { keyboard } = page;
    const focused = () => page.evaluate(() => document.activeElement?.textContent);
    const choose = async (target: Locator) => {
      await tabTo(page, target);
      await keyboard.press('Enter');
    };

    await choose(button(page.getByRole('navigation'), 'New crawl'));
    await page.getByRole('dialog').waitFor();
    await keyboard.type(site.url());
    await keyboard.press('Control+Enter');
    await phase(page, 'Finished');

    await keyboard.press('/');
    await page.locator('input[type=search]:focus').waitFor();
    await keyboard.type('ferries OR water');
    await eventually(async () => (await resultTitles(page)).sort()).toEqual(['Boats', 'Tides']);
    const [first, second] = await resultTitles(page);
    await keyboard.press('ArrowDown');
    expect(await focused()).toBe(first);
    await keyboard.press('ArrowDown');
    await keyboard.press('Enter');
    await page.locator('iframe').waitFor();
    await keyboard.press('Escape');
    await eventually(focused).toBe(second);

    await keyboard.press('Tab');
    await keyboard.press('Enter');
    await choose(button(page.getByRole('dialog'), 'Block'));
    await choose(button(page.getByRole('dialog', { name: 'Block URLs' }), 'Block'));
    await button(page, 'Unblock').waitFor();
    await keyboard.press('Escape');
    await eventually(() => resultTitles(page)).toEqual([first]);

    // Tab stops at one row of a table, and the arrows reach rows that were not yet drawn.
    await choose(button(page.getByRole('navigation'), 'Log'));
    await tabTo(page, page.locator('tr[aria-rowindex="2"]'));
    for (let step = 0; step < 30; step++) await keyboard.press('ArrowDown', { delay: 50 });
    expect(Number(await page.locator('tr:focus-within').getAttribute('aria-rowindex'))).toBeGreaterThan(25);
    const rowInFocus = () => page.evaluate(() => document.activeElement?.getAttribute('aria-rowindex'));
    await keyboard.press('End');
    await eventually(rowInFocus).toBe(await page.getByRole('table').getAttribute('aria-rowcount'));
    await keyboard.press('Home');
    await eventually(rowInFocus).toBe('2');
    await keyboard.press('PageDown');
    await eventually(async () => Number(await rowInFocus())).toBeGreaterThan(8);
  });
});

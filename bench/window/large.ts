import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { Library } from '../../main/store/library.ts';
import { launchApp, type App } from '../../test/support/app.ts';
import { markOf, serveGeneratedWeb } from '../support/generated-web.ts';
import { inScratch } from '../support/timed.ts';

/** Each screen, and something that it shows only once it has its data. */
const SCREENS = {
  Monitor: '.tile',
  Frontier: 'tr.group',
  Hosts: 'tbody td',
  Log: 'tbody td',
  Pages: '.pages-table .address',
  Settings: 'fieldset',
};
/** A screen is watched this long after it has loaded, through several of its refreshes. */
const WATCH_MS = 5000;
const TYPING_MS = 2000;
const TIMEOUT_MS = 120_000;

declare let frameGaps: number[];

/** As text, since tsx adds calls to a named function that the page could not resolve. */
const RECORD_FRAMES = `{
  window.frameGaps = [];
  let last = performance.now();
  const next = (now) => (frameGaps.push(now - last), (last = now), requestAnimationFrame(next));
  requestAnimationFrame(next);
}`;

async function watch(page: Page, step: () => Promise<unknown>) {
  await page.evaluate(() => void frameGaps.splice(0));
  const started = performance.now();
  await step();
  const shownMs = performance.now() - started;
  await sleep(WATCH_MS);
  const gaps = (await page.evaluate(() => frameGaps)).sort((one, other) => one - other);
  return {
    'shown after ms': Math.round(shownMs),
    'frame gap, 95th ms': Math.round(gaps[Math.floor(0.95 * gaps.length)]!),
    'longest ms': Math.round(gaps.at(-1)!),
  };
}

async function visitScreens({ page }: App, isCrawling: () => Promise<void>) {
  const rows: Record<string, object> = {};
  const press = (name: string) => page.locator('header').getByRole('button', { name, exact: true }).click();
  const phase = (name: string) => page.locator('header').getByRole('status').getByText(name).waitFor();
  rows.Open = await watch(page, () => page.locator('.crawl-name').click().then(isCrawling));
  for (const [screen, content] of Object.entries(SCREENS)) {
    rows[screen] = await watch(page, async () => {
      await page.getByRole('navigation').getByRole('button', { name: screen }).click();
      await page.locator(content).first().waitFor();
    });
  }
  await page.getByRole('searchbox').focus();
  await sleep(TYPING_MS);
  for (const [name, host] of [
    ['First search', 1],
    ['Second search', 2],
  ] as const) {
    const mark = markOf(host, 1, 1);
    rows[name] = await watch(page, async () => {
      await page.getByRole('searchbox').fill(mark);
      await page.locator('.result').getByText(mark).first().waitFor();
    });
  }
  rows.Pause = await watch(page, () => press('Pause').then(() => phase('Paused')));
  return rows;
}

/** Resumes a folder that `bench:scale --keep` left, in the real app, and visits its screens while it crawls. */
export function measureLargeCrawl(crawl: string) {
  return inScratch(async (home) => {
    new Library(home).changePreferences({ welcomed: true });
    const app = await launchApp({ home });
    app.page.setDefaultTimeout(TIMEOUT_MS);
    try {
      await app.service.openCrawl({ folder: crawl });
      const { roots } = await app.service.getSetup({ crawl });
      const ports = roots.map((root) => Number(new URL(root).port));
      const web = await serveGeneratedWeb({ hosts: roots.length, pagesPerHost: 1_000_000, ports });
      const isCrawling = async () => {
        await app.service.resume({ crawl, settings: { maxPages: null } });
        while (web.log.length === 0) await sleep(10);
      };
      await app.page.evaluate(RECORD_FRAMES);
      return await visitScreens(app, isCrawling).finally(() => web.close());
    } finally {
      await app.close();
    }
  });
}

// The window says what is so: while a crawl runs, after Reload and Back, and after the gateway has restarted.
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startCli } from '../support/cli.ts';
import { crawl } from '../support/crawl.ts';
import { lacks, lacksDesktop } from '../support/needs.ts';
import { prose, serveSite } from '../support/site.ts';
import {
  button,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  openWindow,
  phase,
  resultTitles,
  searchFor,
} from './operator.ts';
import { article } from './sites.ts';

const filler = (seed: string) => Array.from({ length: 40 }, (_, n) => `<p>${prose(`${seed}${n}`)}</p>`).join('');

describe.skipIf(lacksDesktop())('the window', E2E_OPTIONS, () => {
  test('search offers newer results, the cached copy steps through matches, and Reload keeps the place', async () => {
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    const early = Array.from({ length: 11 }, (_, n) => `/early/${n}`);
    const site = await serveSite({
      '/': article('Home', '', ...early, '/missing', '/best', '/never'),
      '/missing': { status: 404 },
      '/best': () =>
        released.then(
          () =>
            `<title>Quarter moon</title><h1>Quarter moon</h1>${filler('a')}<p>A quarter <b>moon</b> sets.</p>${filler('b')}`,
        ),
      '/never': () => null,
      '*': ({ pathname }) => (pathname.startsWith('/early') ? article(pathname, 'A quarter moon.') : undefined),
    });
    const { page, service } = await openWindow();
    const settings = { delay: 0, perHost: 4, timeout: 280_000 };
    await service.createCrawl({ roots: [site.url()], name: 'Moons', settings });
    await button(page.getByRole('main'), 'Moons').click();

    await searchFor(page, '"quarter moon"');
    await page.getByText('All crawls').click();
    await page.getByText('11 results').waitFor();
    await eventually(async () => (await resultTitles(page)).length).toBe(10);
    const before = await resultTitles(page);
    release();
    await page.getByText('12 results').waitFor();
    expect(await resultTitles(page)).toEqual(before);
    await button(page, 'Show newer results').click();
    await eventually(async () => (await resultTitles(page))[0]).toBe('Quarter moon');

    await button(page, 'Quarter moon').click();
    const current = page.frameLocator('iframe').locator('mark.current');
    await page.getByText('Match 1 of 2').waitFor();
    await button(page, 'Next match').click();
    await eventually(() => current.allTextContents()).toEqual(['quarter ', 'moon']);
    expect(await current.last().evaluate((mark) => mark.getBoundingClientRect().bottom < innerHeight)).toBe(true);
    expect(await page.locator('iframe').getAttribute('sandbox')).not.toContain('allow-scripts');
    await current.last().click();
    await page.keyboard.press('n');
    await page.getByText('Match 1 of 2').waitFor();
    await page.keyboard.press('Escape');
    await page.getByRole('dialog').waitFor({ state: 'detached' });

    await goTo(page, 'Log');
    await field(page, 'Filter by words or URL').fill('does not have');
    await eventually(() => page.getByText(/^(Failed|Indexed)\./).allInnerTexts()).toEqual([
      'Failed. The server does not have it (404).',
    ]);
    await page.keyboard.press('Alt+ArrowLeft');
    await page.getByText('12 results').waitFor();
    await page.reload();
    await page.getByText('12 results').waitFor();
    expect(await page.getByRole('searchbox').inputValue()).toBe('"quarter moon"');
    await page.locator('.result .tag', { hasText: 'Moons' }).first().waitFor();
    await button(page, 'Stop').click();
    await phase(page, 'Stopped');
  });
});

async function serve(...args: string[]) {
  const started = startCli(['serve', ...args]);
  await eventually(() => started.output.stdout).toContain('\n');
  return { ...started, address: new URL(started.output.stdout.trim()) };
}

describe.skipIf(lacks('chromium'))('a browser tab', E2E_OPTIONS, () => {
  test('shows a short crawl’s error despite a late list, goes back, and says when its token has ended', async () => {
    const site = await serveSite({ '/': article('Tides', 'The moon pulls the sea.'), '/gone': { status: 404 } });
    const { id } = await crawl(site.url());
    const first = await serve('--data', id);
    const browser = await chromium.launch({
      executablePath: '/usr/bin/chromium',
      args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage({ locale: 'en' });
    page.setDefaultTimeout(60_000);
    await page.goto(first.address.href);

    await searchFor(page, 'moon');
    await eventually(() => resultTitles(page)).toEqual(['Tides']);
    await button(page, 'Tides').click();
    await page.getByText('Match 1 of 1').waitFor();
    await page.evaluate(() => history.back());
    await page.getByRole('dialog').waitFor({ state: 'detached' });
    await page.reload();
    await eventually(() => resultTitles(page)).toEqual(['Tides']);
    await page.goBack();
    await page.getByRole('region', { name: 'Overview' }).waitFor();

    // Each list is read at once, and delivered only after the crawl has failed.
    let fail = () => {};
    const listed = new Promise<void>((resolve) => (fail = resolve));
    site.routes['/gone'] = () => listed.then(() => ({ status: 404 }));
    await page.route('**/api/listCrawls', async (route) => {
      const response = await route.fetch();
      if ((await response.text()).includes('"running"')) {
        fail();
        await new Promise((resolve) => setTimeout(resolve, 1000));
      }
      await route.fulfill({ response });
    });
    await goTo(page, 'New crawl');
    await field(page, 'Start from').fill(site.url('/gone'));
    await button(page, 'Start crawling').click();
    await phase(page, 'Failed');
    await page.getByRole('alert').getByText('could not be crawled').waitFor();
    await page.unrouteAll({ behavior: 'wait' });

    first.child.kill();
    await first.done;
    await page.getByRole('alert').getByText('Crawldeck is not responding').first().waitFor();
    await serve('--data', id, '--port', first.address.port);
    await page.getByRole('alert').getByText('Crawldeck has been restarted').first().waitFor();
  });
});

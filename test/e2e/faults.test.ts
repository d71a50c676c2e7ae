import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import type { Service } from '../../shared/commands.ts';
import { closeWindow } from '../support/app.ts';
import { crawl, openService } from '../support/crawl.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { redirectTo, serveSite, type Handler, type Site } from '../support/site.ts';
import { button, count, DELAY_LABEL, E2E_OPTIONS, eventually, openWindow, phase, startCrawl } from './operator.ts';
import { article, chapters } from './sites.ts';

/** Left in Electron's main process by watch-threads.cjs. */
declare const latestThread: Worker;

const CHAPTERS = 100;
const LATE_PAGE = '/20';

/** Starts a crawl that cannot end before `release`, of a site with a copy, a redirect and a dead link. */
async function startUnfinishedCrawl({ page, service }: Awaited<ReturnType<typeof openWindow>>) {
  const map = article('Map', '', '/map-copy');
  const site = await serveSite({
    '/': article('Home', '', '/1', '/map', '/moved', '/lost'),
    '/map': map,
    '/map-copy': map,
    '/moved': redirectTo('/map', 301),
    ...chapters('/', 'Chapter', CHAPTERS),
  });
  const answer = site.routes[LATE_PAGE] as Handler;
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  site.routes[LATE_PAGE] = (...request) => released.then(() => answer(...request));

  await startCrawl(page, site.url(), { [DELAY_LABEL]: '20' });
  await eventually(() => count(page, 'Indexed')).toBeGreaterThan(20);
  await eventually(() => site.pageRequests).toContain(LATE_PAGE);
  return { site, release, id: (await service.listCrawls({}))[0]!.id };
}

async function outcome(service: Service, crawl: string) {
  const { rows } = await service.listUrls({ crawl, limit: 1000 });
  const { total } = await service.search({ crawl, query: 'chapter' });
  return { states: Object.fromEntries(rows.map(({ url, state }) => [url, state])), found: total };
}

async function expectSameAsUninterrupted(service: Service, id: string, site: Site) {
  expect(site.pageRequests.filter((path) => ['/', '/1', '/2'].includes(path))).toHaveLength(3);
  const reference = await crawl(site.url());
  const expected = await outcome(reference.service, reference.id);
  expect(expected.found).toBe(CHAPTERS);
  expect(await outcome(service, id)).toEqual(expected);
}

describe.skipIf(lacksDesktop())('a crawl ends with the same pages as an uninterrupted one', E2E_OPTIONS, () => {
  test("when the engine's thread dies, which the window says", async () => {
    const window = await openWindow({}, scratchFolder(), ['-r', packageFile('test', 'support', 'watch-threads.cjs')]);
    const { site, release, id } = await startUnfinishedCrawl(window);

    await window.app.evaluate(() => latestThread.terminate());
    await window.page.getByText('The engine failed and was restarted').first().waitFor();
    release();

    await phase(window.page, 'Finished');
    await expectSameAsUninterrupted(window.service, id, site);
  });

  test('when the renderer dies, which is loaded again', async () => {
    const window = await openWindow();
    const { site, release, id } = await startUnfinishedCrawl(window);
    // Playwright gives up on a page that has crashed.
    const header = () =>
      window.app.evaluate(({ BrowserWindow }) =>
        BrowserWindow.getAllWindows()[0]!.webContents.executeJavaScript('document.querySelector("header")?.innerText'),
      );

    await window.app.evaluate(async ({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]!;
      const loaded = new Promise<void>((resolve) => webContents.once('did-finish-load', () => resolve()));
      process.kill(webContents.getOSProcessId(), 'SIGKILL');
      await loaded;
    });
    await eventually(header).toContain('Running');
    release();

    await eventually(header).toContain('Finished');
    await expectSameAsUninterrupted(openService({ library: window.home }).service, id, site);
  });

  test('when the window is closed, and the crawl is resumed at the next launch', async () => {
    const first = await openWindow();
    const { site, release, id } = await startUnfinishedCrawl(first);

    const exited = once(first.app.process(), 'exit');
    await closeWindow(first.app, 'Stop and Quit');
    expect(await exited).toEqual([0, null]);
    release();

    const { page, service } = await openWindow({}, first.home);
    await button(page, 'Resume').first().click();
    await phase(page, 'Finished');
    await expectSameAsUninterrupted(service, id, site);
  });
});

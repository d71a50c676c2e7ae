import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { sandboxSwitches } from '../../main/launch/electron-process.ts';
import { installedElectron } from '../../main/launch/find-electron.ts';
import { Library } from '../../main/store/library.ts';
import { packageFile } from '../../main/util/package-files.ts';
import type { Bridge } from '../../shared/bridge.ts';
import { closeWindow, launchApp, type App, type AppOptions } from '../support/app.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, serveSite } from '../support/site.ts';

declare const crawldeck: Bridge;
declare global {
  /** What a test leaves in the page or the main process, to read back later. */
  var seen: unknown[];
}

const PAGES = 30;
const longWait = { timeout: 60_000 };

async function open(options?: AppOptions) {
  const app = await launchApp(options);
  onTestFinished(app.close);
  return app;
}

/** A chain of pages that answers the tenth only once `release` is called, so that a crawl is surely under way. */
async function startUnfinishedCrawl({ service }: App) {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const site = await serveSite(async (url, ...rest) => {
    const n = Number(/^\/(\d+)$/.exec(url.pathname)?.[1]);
    if (n === 10) await released;
    return n <= PAGES ? linksTo(...(n < PAGES ? [`/${n + 1}`] : []))(url, ...rest) : undefined;
  });
  const { id: crawl } = await service.createCrawl({ roots: [site.url('/1')], settings: { delay: 0 } });
  await expect.poll(() => site.pageRequests, longWait).toContain('/10');
  return { site, crawl, release };
}

const finishes = ({ service }: App, crawl: string) =>
  expect
    .poll(() => service.status({ crawl }), longWait)
    .toMatchObject({ phase: 'finished', counts: { indexed: PAGES } });

describe.skipIf(lacksDesktop())('the desktop shell', { timeout: 180_000 }, () => {
  test('menus and theme follow the preferences, and a menu item reaches the page', async () => {
    const { app, page, service, chooseMenu } = await open();
    const menus = () => app.evaluate(({ Menu }) => Menu.getApplicationMenu()!.items.map(({ label }) => label));
    expect(await menus()).toContain('Edit');

    await service.setPreferences({ language: 'ko', theme: 'dark' });
    await page.evaluate(() => void crawldeck.onMenu((action) => (globalThis.seen = [action])));
    await chooseMenu('traps');

    expect(await menus()).toContain('편집');
    expect(await app.evaluate(({ nativeTheme }) => nativeTheme.shouldUseDarkColors)).toBe(true);
    await expect.poll(() => page.evaluate(() => globalThis.seen)).toEqual([{ type: 'screen', screen: 'traps' }]);
  });

  test('no two menu items share a shortcut', async () => {
    const { app } = await open();
    const shortcuts = await app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu()!.items.flatMap(({ submenu }) =>
        submenu!.items.flatMap((item) => item.accelerator ?? []),
      ),
    );
    const keys = shortcuts.map((shortcut) => shortcut.replace('CommandOrControl', 'CmdOrCtrl'));

    expect(keys).toContain('CmdOrCtrl+1');
    expect(keys).toEqual([...new Set(keys)]);
  });

  test('quitting mid-crawl saves the crawl and the position of the window', async () => {
    const home = scratchFolder();
    const bounds = { x: 60, y: 70, width: 1100, height: 740 };
    const first = await open({ home });
    const { site, crawl, release } = await startUnfinishedCrawl(first);
    await first.app.evaluate(({ BrowserWindow }, to) => BrowserWindow.getAllWindows()[0]!.setBounds(to), bounds);
    await first.app.evaluate(({ BrowserWindow }) => {
      const late = BrowserWindow.getAllWindows()[0]!;
      late.on('close', () => late.emit('move'));
    });

    await first.close();
    release();
    const second = await open({ home });

    const window = await second.app.browserWindow(second.page);
    expect(await window.evaluate((it) => it.getBounds())).toEqual(bounds);
    expect(await window.evaluate((it) => it.getMinimumSize())).toEqual([1024, 700]);
    expect(await second.service.status({ crawl })).toMatchObject({ counts: { indexed: 9, queued: 1 } });
    await second.service.resume({ crawl });
    await finishes(second, crawl);
    expect(site.pageRequests.filter((path) => path === '/9')).toHaveLength(1);
  });

  test('closing the window mid-crawl asks first, and the crawl can go on', async () => {
    const app = await open();
    const { crawl, release } = await startUnfinishedCrawl(app);
    await expect
      .poll(() => app.app.evaluate(({ powerSaveBlocker }) => powerSaveBlocker.isStarted(0)), longWait)
      .toBe(true);

    await closeWindow(app.app, 'Keep Crawling');
    release();

    await finishes(app, crawl);
  });

  test('menu items that would do nothing are grey, in either language', async () => {
    const home = scratchFolder();
    new Library(home).changePreferences({ welcomed: true });
    const app = await open({ home });
    const offered = () =>
      app.app.evaluate(({ Menu }) =>
        ['new-crawl', 'traps', 'stop', 'recrawl'].filter(
          (id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.enabled,
        ),
      );
    await expect.poll(offered, longWait).toEqual(['new-crawl']);

    const { release } = await startUnfinishedCrawl(app);
    await app.page.locator('.crawl-name').first().click();
    await expect.poll(offered, longWait).toEqual(['new-crawl', 'traps', 'stop']);

    release();
    await expect.poll(offered, longWait).toEqual(['new-crawl', 'traps', 'recrawl']);
    await app.service.setPreferences({ language: 'ko' });
    expect(await offered()).toEqual(['new-crawl', 'traps', 'recrawl']);

    await app.chooseMenu('preferences');
    await expect.poll(offered, longWait).toEqual([]);
  });

  test('a second launch exits and notifies the first', async () => {
    const { app, env } = await open();
    await app.evaluate(({ app }) => void app.on('second-instance', () => (globalThis.seen = ['second'])));

    const second = spawn(installedElectron()!, [...sandboxSwitches(), packageFile()], { env, stdio: 'ignore' });
    onTestFinished(() => void second.kill());

    expect(await once(second, 'exit')).toEqual([0, null]);
    expect(await app.evaluate(() => globalThis.seen)).toEqual(['second']);
  });

  test('the page has no Node, no permissions, no network and nowhere to go', async () => {
    const site = await serveSite({ '*': 'outside' });
    const { app, page } = await open();
    const inPage = (script: string) => page.evaluate(script);

    expect(await inPage('[typeof require, typeof process]')).toEqual(['undefined', 'undefined']);
    expect(await inPage('Notification.requestPermission()')).toBe('denied');
    expect(await inPage(`window.open('${site.url('/window')}')`)).toBeNull();
    await expect(inPage(`fetch('${site.url('/fetch')}')`)).rejects.toThrow();
    // The session blocks requests too, even if the page's CSP did not.
    const request = app.evaluate(({ session }, url) => session.defaultSession.fetch(url), site.url('/session'));
    await expect(request).rejects.toThrow(/BLOCKED/);
    const file = app.evaluate(async ({ net }) => (await net.fetch('crawldeck://app/..%2fdesktop.js')).status);
    expect(await file).toBe(404);

    const navigation = app.evaluate(
      ({ BrowserWindow }, url) =>
        new Promise((resolve) => {
          const { webContents } = BrowserWindow.getAllWindows()[0]!;
          webContents.once('will-frame-navigate', (event) => resolve(event.defaultPrevented));
          void webContents.executeJavaScript(`location.href = '${url}'`);
        }),
      site.url('/navigation'),
    );
    expect(await navigation).toBe(true);
    expect(site.log).toEqual([]);
  });

  test("the bridge checks what it is given, and answers only the app's own window", async () => {
    const { app, page } = await open();
    await app.evaluate(({ shell }) => {
      globalThis.seen = [];
      shell.openExternal = async (url) => void globalThis.seen.push(url);
      shell.showItemInFolder = (path) => void globalThis.seen.push(path);
    });

    const replies = await page.evaluate(async () => {
      for (const url of ['file:///tmp/a', 'javascript:1', 'no address', 'https://example.org/']) {
        await crawldeck.openOutside(url);
      }
      await crawldeck.revealFolder('/tmp');
      return Promise.all([
        crawldeck.call('constructor', {}),
        crawldeck.call('status', 5),
        crawldeck.saveExport(7 as never),
      ]);
    });
    const fromAnotherWindow = app.evaluate(
      async ({ BrowserWindow }, preload) => {
        const other = new BrowserWindow({ show: false, webPreferences: { preload } });
        await other.loadURL('data:text/html,other');
        return other.webContents.executeJavaScript("crawldeck.call('listCrawls', {}).catch(String)");
      },
      packageFile('dist', 'preload.cjs'),
    );

    expect(await fromAnotherWindow).toContain('Only the app itself');
    expect(replies.map(({ ok }) => ok)).toEqual([false, false, false]);
    expect(await app.evaluate(() => globalThis.seen)).toEqual(['https://example.org/']);
  });

  test('the computer is kept awake while a crawl runs, and no longer', async () => {
    // A first launch would start the demo, which keeps it awake too.
    const home = scratchFolder();
    new Library(home).changePreferences({ welcomed: true });
    const app = await open({ home });
    // Electron numbers its blockers from 0.
    const awake = () =>
      app.app.evaluate(({ powerSaveBlocker }) => [0, 1, 2].some((id) => powerSaveBlocker.isStarted(id)));

    const { release } = await startUnfinishedCrawl(app);
    await expect.poll(awake, longWait).toBe(true);
    release();

    await expect.poll(awake, longWait).toBe(false);
  });

  test('the end of a crawl is announced when the window is not focused, and its export is saved', async () => {
    const app = await open();
    const file = join(scratchFolder(), 'urls.jsonl');
    await app.app.evaluate(({ BrowserWindow, dialog, Notification }, filePath) => {
      globalThis.seen = [];
      BrowserWindow.getAllWindows()[0]!.isFocused = () => false;
      Notification.isSupported = () => true;
      Notification.prototype.show = function () {
        globalThis.seen.push(this.body);
      };
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, file);
    const { crawl, release } = await startUnfinishedCrawl(app);

    release();
    await finishes(app, crawl);
    const reply = await app.page.evaluate(
      (crawl) => crawldeck.saveExport({ crawl, what: 'urls', format: 'jsonl' }),
      crawl,
    );

    expect(reply).toEqual({ ok: true, value: file });
    expect(readFileSync(file, 'utf8').trim().split('\n')).toHaveLength(PAGES);
    await expect
      .poll(() => app.app.evaluate(() => globalThis.seen), longWait)
      .toContainEqual(expect.stringContaining(`${PAGES} indexed`));
  });
});

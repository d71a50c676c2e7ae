// Compares pictures of live pages with those of the same pages replayed, once the site has been stopped.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { _electron, chromium, type Page } from 'playwright-core';
import { electronEnvironment, sandboxSwitches } from '../../main/launch/electron-process.ts';
import { installedElectron } from '../../main/launch/find-electron.ts';
import { packageFile } from '../../main/util/package-files.ts';
import { findProgram } from '../../scripts/system-packages.js';
import type { Bridge } from '../../shared/bridge.ts';
import { launchApp, type App } from '../../test/support/app.ts';
import { ONLY_LOOPBACK, serveRealSites } from '../support/real-sites.ts';
import { startApplication, type Application } from '../traps/apps/application.ts';
import { applications } from '../traps/apps/list.ts';
import { missingFor } from '../traps/apps/measure.ts';
import { reactApp } from './react-app.ts';

interface Site {
  pages: string[];
  stop(): unknown;
}
declare const crawldeck: Bridge;

const SIZE = { width: 1100, height: 1400 };
const MAX_PICTURES = 10;
const PICTURE_GAP_MS = 1000;
const TIMEOUT_MS = 180_000;
const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1';
const CLI = packageFile('dist', 'cli.js');
const APPLICATIONS = { react: reactApp, wordpress: applications.wordpress! };

async function pythonManual(): Promise<Site> {
  const { sites, close } = await serveRealSites();
  const paths = ['index.html', 'library/pathlib.html', 'howto/logging.html'];
  return { pages: paths.map((path) => sites[0]!.root + path), stop: close };
}

/** Its front page, and the first two posts that this links to. */
async function install(application: Application, folder: string): Promise<Site> {
  const { origin, root, pages, stop } = await startApplication(application, folder);
  const front = await fetch(root);
  const paths = [...(await front.text()).matchAll(/href="([^"#]*)"/g)].map(([, href]) => href!.replace(origin, ''));
  const linked = [...new Set(paths)].filter((path) => pages.some(({ own }) => own.test(path)));
  return { pages: [front.url, ...linked.slice(0, 2).map((path) => origin + path)], stop };
}

/** Scripts may still be at work when the network is quiet, so pictures are taken until two agree. */
async function settledPicture(page: Page, path: string) {
  let last: Buffer = Buffer.alloc(0);
  for (let tries = 0; tries < MAX_PICTURES; tries++) {
    const picture = await page.screenshot({ path });
    if (picture.equals(last)) break;
    last = picture;
    await page.waitForTimeout(PICTURE_GAP_MS);
  }
  return last;
}

async function pictures(page: Page, urls: string[], prefix: string) {
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.setViewportSize(SIZE);
  await page.emulateMedia({ colorScheme: 'light' });
  const taken: Buffer[] = [];
  for (const [n, url] of urls.entries()) {
    await page.goto(url, { waitUntil: 'networkidle' });
    // The screen's pointer may rest on a link.
    await page.mouse.move(0, 0);
    taken.push(await settledPicture(page, `${prefix}-${n}.png`));
  }
  return taken;
}

/** The app's Chromium cannot reach a live site, so a bare Electron takes those pictures. */
async function liveInElectron({ env }: App, pages: string[], folder: string) {
  const main = join(folder, 'bare.cjs');
  const script = `const { app, BrowserWindow } = require('electron');
    app.setPath('userData', ${JSON.stringify(join(folder, 'bare'))});
    app.whenReady().then(() => new BrowserWindow({ webPreferences: { spellcheck: false } }).loadURL('about:blank'));`;
  writeFileSync(main, script);
  const args = [...sandboxSwitches(), '--disable-gpu', LOOPBACK_ONLY, main];
  const bare = await _electron.launch({
    executablePath: installedElectron(),
    args,
    env: { ...electronEnvironment(), ...env },
  });
  return pictures(await bare.firstWindow(), pages, join(folder, 'window-live')).finally(() => bare.close());
}

async function replayedInBrowser(tab: Page, { env }: App, pages: string[], folder: string) {
  const server = spawn(process.execPath, [CLI, 'replay', '--data', join(folder, 'crawl')], {
    env,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { origin } = new URL(String((await once(server.stdout, 'data'))[0]).trim());
  const served = pages.map((url) => origin + url.slice(new URL(url).origin.length));
  return pictures(tab, served, join(folder, 'browser-replayed')).finally(() => server.kill());
}

async function replayedInWindow({ app, page }: App, pages: string[], folder: string) {
  const [shown] = await Promise.all([
    app.waitForEvent('window', { timeout: TIMEOUT_MS }),
    page.evaluate(
      async ({ bounds, ...first }) => {
        await crawldeck.controlReplay({ action: 'open', ...first });
        await crawldeck.controlReplay({ action: 'place', bounds });
      },
      { crawl: join(folder, 'crawl'), url: pages[0]!, bounds: { x: 0, y: 0, ...SIZE } },
    ),
  ]);
  return pictures(shown, pages, join(folder, 'window-replayed'));
}

async function compare(tab: Page, app: App, { pages, stop }: Site, folder: string) {
  const rules = join(folder, 'rules.txt');
  writeFileSync(rules, ONLY_LOOPBACK);
  const options = ['--max-depth=0', '--assets=save', '--render=auto', '--delay=0', `--blacklist=${rules}`];
  await promisify(execFile)(process.execPath, [CLI, 'crawl', ...pages, ...options, '--data', join(folder, 'crawl')], {
    env: app.env,
  });
  const live = {
    browser: await pictures(tab, pages, join(folder, 'browser-live')),
    window: await liveInElectron(app, pages, folder),
  };
  await stop();
  const replayed = {
    browser: await replayedInBrowser(tab, app, pages, folder),
    window: await replayedInWindow(app, pages, folder),
  };
  return (['browser', 'window'] as const).map((where) => {
    // Pages that are all blank would agree too.
    if (new Set(live[where].map((picture) => picture.toString('base64'))).size < pages.length)
      throw new Error('Two live pages look alike.');
    const same = live[where].filter((picture, n) => picture.equals(replayed[where][n]!)).length;
    if (same < pages.length) process.exitCode = 1;
    return `${same} of ${pages.length} in the ${where}`;
  });
}

/** The pictures are kept, so that a difference can be looked at. */
export async function replay() {
  const out = mkdtempSync(join(tmpdir(), 'crawldeck-replay-'));
  // A server that root starts drops its rights.
  chmodSync(out, 0o755);
  const browser = await chromium.launch({ executablePath: findProgram('chromium'), args: [LOOPBACK_ONLY] });
  const app = await launchApp();
  const measure = async (name: string, start: (folder: string) => Promise<Site>) => {
    const folder = join(out, name);
    mkdirSync(folder);
    const results = await compare(await browser.newPage(), app, await start(folder), folder);
    console.log(`Replayed pages of ${name} that agree with the live ones in every pixel: ${results.join(', ')}`);
  };
  try {
    await measure('python', pythonManual);
    for (const [name, application] of Object.entries(APPLICATIONS)) {
      const lacking = missingFor(application);
      if (lacking.length > 0) console.log(`Left out ${name}, which needs these Debian packages: ${lacking.join(' ')}`);
      else await measure(name, (folder) => install(application, folder));
    }
    console.log(`The pictures are in ${out}`);
  } finally {
    await Promise.all([browser.close(), app.close()]);
  }
}

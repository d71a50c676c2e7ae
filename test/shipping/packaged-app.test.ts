import iconv from 'iconv-lite';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sandboxSwitches } from '../../main/launch/electron-process.ts';
import { packageFile } from '../../main/util/package-files.ts';
import { findProgram } from '../../scripts/system-packages.js';
import { cjkPdfOf } from '../page/tasks.ts';
import { serviceThrough } from '../support/app.ts';
import { openDisplay } from '../support/display.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { page as htmlPage, serveSite } from '../support/site.ts';

const run = promisify(execFile);
const patiently = { timeout: 60_000 };

/** Electron's fuses disable Playwright's Electron driver here, so this attaches over the DevTools port. */
async function openPackagedApp(program: string) {
  const home = scratchFolder();
  const display = await openDisplay();
  onTestFinished(display.close);
  // With its fuses set, the app must ignore these two.
  const ignored = { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '--require=/absent.js' };
  const app = spawn(program, [...sandboxSwitches(), '--disable-gpu', '--remote-debugging-port=0'], {
    cwd: home,
    env: { ...process.env, ...display.env, ...ignored, CRAWLDECK_HOME: home },
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(app, 'exit');
  onTestFinished(async () => {
    app.kill();
    await exited;
  });

  let stderr = '';
  app.stderr.on('data', (chunk) => (stderr += chunk));
  await vi.waitFor(() => expect(stderr).toMatch(/ws:\S+\n/), patiently);
  const browser = await chromium.connectOverCDP(/ws:\S+/.exec(stderr)![0]);
  const page = await vi.waitUntil(() => browser.contexts()[0]?.pages()[0], patiently);
  await page.waitForURL('crawldeck://app/');
  return page;
}

describe.skipIf(process.platform !== 'linux' || lacksDesktop())('npm run package', { timeout: 900_000 }, () => {
  test('makes an app that crawls, renders and searches outside the checkout, and a deb of it', async () => {
    const [out, unpacked] = [scratchFolder(), scratchFolder()];
    const site = await serveSite({
      '/': htmlPage('Harbour', 'Boats come and go with the tide.', '/light', '/guide.pdf'),
      '/guide.pdf': { body: cjkPdfOf(iconv.encode('도서관', 'cp949'), 'KSCms-UHC-H', 'Korea1') },
      '/light': `<body><script>document.body.append('Its la' + 'mp turns all night. 등' + '대는 밤새 불을 밝힌다.')</script>`,
    });

    await run(process.execPath, ['--import', 'tsx', 'scripts/package.ts', '--out', out], { cwd: packageFile() });
    const made = (ending: string) =>
      join(
        out,
        readdirSync(out).find((file) => file.endsWith(ending))!,
      );
    await run('tar', ['-xzf', made('.tar.gz'), '-C', unpacked, '--strip-components=1']);
    const page = await openPackagedApp(join(unpacked, 'crawldeck'));
    const service = serviceThrough(page);
    const { id: crawl } = await service.createCrawl({ roots: [site.url()], settings: { render: 'auto' } });
    await expect.poll(() => service.status({ crawl }), patiently).toMatchObject({ phase: 'finished' });

    for (const query of ['lamps', '등대']) {
      expect((await service.search({ crawl, query })).results).toMatchObject([{ url: site.url('/light') }]);
    }
    expect((await service.search({ crawl, query: '도서관' })).results).toMatchObject([{ url: site.url('/guide.pdf') }]);
    await page.getByRole('button').first().waitFor();
    expect(readFileSync(join(unpacked, 'resources', 'THIRD-PARTY-LICENCES.txt'), 'utf8')).toMatch(/^node-fetch .*MIT/m);
    if (findProgram('dpkg-deb')) {
      const { stdout } = await run('dpkg-deb', ['--contents', made('.deb')]);
      expect(stdout).toMatch(/^-rwsr-xr-x root\/root .*chrome-sandbox$/m);
      expect(stdout).toContain('/usr/share/applications/crawldeck.desktop');
    }
  });
});

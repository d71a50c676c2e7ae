import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ONLY_LOOPBACK, serveRealSites } from '../../bench/support/real-sites.ts';
import { findProgram } from '../../scripts/system-packages.js';
import { cli, cliJson } from '../support/cli.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacks, lacksRealSites } from '../support/needs.ts';
import { openInPlayer } from '../support/wabac.ts';
import { readWarc, replay } from '../support/warc.ts';

describe.skipIf(lacksRealSites() || lacks('chromium'))('the Debian handbook in Korean', () => {
  test('is archived byte for byte, served by wabac.js, and shown with its styles and images from the WARC alone', async () => {
    const { sites, close } = await serveRealSites();
    onTestFinished(close);
    const { root, folder } = sites.find(({ name }) => name === 'handbook')!;
    const [data, warc] = [join(scratchFolder(), 'crawl'), join(scratchFolder(), 'handbook.warc.gz')];
    const blacklist = join(scratchFolder(), 'rules.txt');
    writeFileSync(blacklist, ONLY_LOOPBACK);
    const options = ['--scope', 'path', '--assets', 'save', '--delay', '0', '--blacklist', blacklist, '--data', data];
    const { counts } = await cliJson('crawl', `${root}ko-KR/index.html`, ...options);
    expect((await cli('export', 'warc', '--out', warc, '--data', data)).code).toBe(0);
    const wacz = join(scratchFolder(), 'handbook.wacz');
    expect((await cli('export', 'wacz', '--out', wacz, '--data', data)).code).toBe(0);
    await close();

    const records = await readWarc(warc);
    const saved = records
      .filter(({ type, status, fields }) => type !== 'request' && status === 200 && !fields['crawldeck-alias-of'])
      .map(({ url }) => url!);
    expect(saved.length).toBe(counts.indexed + counts.duplicate + counts.fetched);
    expect(saved.filter((url) => url.endsWith('.png')).length).toBeGreaterThan(50);
    const differs = (url: string) =>
      !replay(records, url)!.payload.equals(readFileSync(join(folder, new URL(url).pathname)));
    expect(saved.filter(differs)).toEqual([]);

    const player = await openInPlayer(wacz, 'wacz');
    for (const url of saved) {
      const served = (await player.get(url))?.body;
      expect(served?.equals(readFileSync(join(folder, new URL(url).pathname))), url).toBe(true);
    }

    const browser = await chromium.launch({
      executablePath: findProgram('chromium'),
      args: ['--host-resolver-rules=MAP * ~NOTFOUND'],
    });
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const missing: string[] = [];
    await page.route('**', (route) => {
      const capture = replay(records, route.request().url());
      if (capture) return route.fulfill({ status: capture.status, headers: capture.headers, body: capture.payload });
      missing.push(route.request().url());
      return route.abort();
    });
    await page.goto(`${root}ko-KR/sect.installation-steps.html`);

    const widths: number[] = await page.evaluate('[...document.images].map((image) => image.naturalWidth)');
    expect(missing).toEqual([]);
    expect(widths.length).toBeGreaterThan(10);
    expect(widths).not.toContain(0);
    // The book's stylesheet holds only @import rules, so this font shows that imports were archived.
    expect(await page.evaluate('getComputedStyle(document.body).fontFamily')).toMatch(/sans/i);
  }, 300_000);
});

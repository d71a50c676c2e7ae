import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../main/util/package-files.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, serveSite } from '../support/site.ts';
import { button, E2E_OPTIONS, eventually, goTo, openWindow, phase, startCrawl } from './operator.ts';

/** Left in Electron's main process by watch-threads.cjs. */
declare const latestThread: { postMessage(message: { name?: string }): void };
declare let releaseExport: () => void;

describe.skipIf(lacksDesktop())('an export in the window', E2E_OPTIONS, () => {
  test('shows its progress, can be cancelled, and closes no other form at its end', async () => {
    const watch = ['-r', packageFile('test', 'support', 'watch-threads.cjs')];
    const { app, page } = await openWindow({}, scratchFolder(), watch);
    const folder = scratchFolder();
    const file = join(folder, 'log.csv');
    writeFileSync(file, 'older');
    await startCrawl(page, (await serveSite({ '/': linksTo() })).url());
    await phase(page, 'Finished');
    // Each request for a piece waits for `releaseExport`, as if the crawl were large.
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      const send = latestThread.postMessage.bind(latestThread);
      const held: object[] = [];
      latestThread.postMessage = (message) =>
        void (message.name === 'exportChunk' ? held.push(message) : send(message));
      Object.assign(globalThis, { releaseExport: () => held.splice(0).forEach((message) => send(message)) });
    }, file);
    const form = page.getByRole('dialog');
    async function startExport() {
      await button(page.getByRole('main'), /^Export/).click();
      await button(form, 'Export').click();
      await form.getByRole('progressbar').waitFor();
    }
    await goTo(page, 'Log');

    await startExport();
    await button(form, 'Cancel').click();
    await eventually(() => readdirSync(folder)).toEqual(['log.csv']);
    await app.evaluate(() => releaseExport());
    await page.getByText('The export was cancelled').waitFor();
    expect(readFileSync(file, 'utf8')).toBe('older');

    await startExport();
    await button(form, 'Go on in the background').click();
    await page.getByRole('progressbar', { name: 'Exporting: The log' }).waitFor();
    await goTo(page, 'New crawl');
    await eventually(() => app.evaluate(() => releaseExport()).then(() => readFileSync(file, 'utf8'))).toContain(
      'kind',
    );
    await page.getByText(/^Saved/).waitFor();
    expect(await button(form, 'Start crawling').count()).toBe(1);
  });
});

import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Library } from '../../main/store/library.ts';
import type { Bridge } from '../../shared/bridge.ts';
import { pdfOf } from '../page/tasks.ts';
import { launchApp } from '../support/app.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { linksTo, serveSite } from '../support/site.ts';

declare const crawldeck: Bridge;
declare global {
  var seen: unknown[];
}

const longWait = { timeout: 60_000 };

async function open() {
  const home = scratchFolder();
  new Library(home).changePreferences({ welcomed: true });
  const app = await launchApp({ home });
  onTestFinished(app.close);
  return app;
}

describe.skipIf(lacksDesktop())("the system's dialogs and notifications", { timeout: 240_000 }, () => {
  test('a notification that fails is shown on the return to the window, and dialogs start where they last were', async () => {
    const { app, page, service } = await open();
    const [projects, reports] = [scratchFolder(), scratchFolder()];
    mkdirSync(join(projects, 'one'));
    await app.evaluate(
      ({ BrowserWindow, dialog, Notification }, [folder, filePath]) => {
        globalThis.seen = [];
        BrowserWindow.getAllWindows()[0]!.isFocused = () => false;
        Notification.isSupported = () => true;
        Notification.prototype.show = function () {
          globalThis.seen.push('failed');
          this.emit('failed');
        };
        const note = (given: unknown[]) => globalThis.seen.push((given.at(-1) as { defaultPath: string }).defaultPath);
        dialog.showOpenDialog = async (...given: unknown[]) => (note(given), { canceled: false, filePaths: [folder] });
        dialog.showSaveDialog = async (...given: unknown[]) => (note(given), { canceled: false, filePath });
      },
      [join(projects, 'one'), join(reports, 'a.csv')] as const,
    );
    const seen = () => app.evaluate(() => globalThis.seen);
    const site = await serveSite({ '/': linksTo('/deed.pdf'), '/deed.pdf': { body: pdfOf([]) } });

    const { id: crawl } = await service.createCrawl({ roots: [site.url()], settings: { delay: 0 } });
    await expect.poll(seen, longWait).toEqual(['failed']);
    await app.evaluate(({ BrowserWindow }) => void BrowserWindow.getAllWindows()[0]!.emit('focus'));

    const toast = page.locator('.toast', { hasText: 'The crawl has finished' });
    await toast.waitFor();
    await toast.getByRole('button', { name: 'Show' }).click();
    await toast.waitFor({ state: 'detached' });

    for (let time = 0; time < 2; time++) {
      await page.evaluate(() => crawldeck.chooseFolder());
      await page.evaluate((crawl) => crawldeck.saveExport({ crawl, what: 'urls', format: 'csv' }), crawl);
    }
    expect((await seen()).slice(-2)).toEqual([projects, join(reports, 'urls.csv')]);
  });
});

import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { hwpxOf } from '../../main/demo/documents.ts';
import { Library } from '../../main/store/library.ts';
import { launchApp } from '../support/app.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { page as html, prose, serveSite } from '../support/site.ts';

test.skipIf(lacksDesktop())(
  'a found attachment shows its name and its page, and is saved',
  { timeout: 240_000 },
  async () => {
    const [home, folder, body] = [scratchFolder(), scratchFolder(), await hwpxOf(['입찰 공고', '수달 서식지 조사'])];
    const headers = { 'content-disposition': `attachment; filename="${encodeURIComponent('공고: 1차.hwpx')}"` };
    const site = await serveSite({ '/': html('Notices', prose('home'), '/get?id=1'), '/get?id=1': { body, headers } });
    new Library(home).changePreferences({ welcomed: true });
    const { app, page, service, close } = await launchApp({ home });
    onTestFinished(close);
    await app.evaluate(({ dialog }, folder) => {
      dialog.showSaveDialog = async (...given: unknown[]) => {
        const offered = (given.at(-1) as { defaultPath: string }).defaultPath.split(/[/\\]/).at(-1);
        return { canceled: false, filePath: `${folder}/${offered}` };
      };
    }, folder);
    const { id: crawl } = await service.createCrawl({ roots: [site.url()], name: 'Board', settings: { delay: 0 } });
    await expect.poll(async () => (await service.search({ crawl, query: '수달' })).total).toBe(1);

    await page.getByRole('button', { name: /Board/ }).first().click();
    await page.getByRole('searchbox').fill('수달 type:hwpx');
    const result = page.locator('.result');
    await result.getByText('공고: 1차.hwpx').waitFor();
    await result.getByRole('button', { name: 'Notices' }).waitFor();
    await result.getByRole('button', { name: site.url('/get?id=1') }).click();
    const inspector = page.getByRole('dialog');
    await inspector.getByText('공고: 1차.hwpx').first().waitFor();
    await inspector.getByRole('button', { name: 'Save file' }).click();

    const file = join(folder, '공고_ 1차.hwpx');
    await page.locator('.toast', { hasText: basename(file) }).waitFor();
    expect(readFileSync(file)).toEqual(body);
  },
);

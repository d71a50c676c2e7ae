import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { noisySite } from '../../bench/changes/noisy-site.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { serveSite } from '../support/site.ts';
import {
  button,
  closeDialog,
  DELAY_LABEL,
  E2E_OPTIONS,
  eventually,
  inspect,
  openWindow,
  phase,
  startCrawl,
} from './operator.ts';

describe.skipIf(lacksDesktop())('the window', E2E_OPTIONS, () => {
  test('leads from the Monitor to an edit, shows what was folded, and ignores a part until that is undone', async () => {
    const board = noisySite('window', { markup: 'table', views: 'each-fetch', carries: 'page', posts: 15 });
    const site = await serveSite((url) => board.answer(url));
    const { app, page } = await openWindow();
    const filePath = join(scratchFolder(), 'digest.html');
    await app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
    }, filePath);
    await startCrawl(page, site.url(), { [DELAY_LABEL]: '0' });
    await phase(page, 'Finished');
    board.addPosts(2);
    board.editPosts();
    await button(page, 'Recrawl').click();

    await button(page, 'Changed 6').click();
    const entries = page.locator('.entries li');
    await eventually(() => entries.count()).toBe(6);
    await entries.filter({ hasText: '8 visits' }).click();
    await eventually(() => page.locator('.diff :is(del, ins)').allInnerTexts()).toEqual(['10', '8']);
    await eventually(() => page.locator('.unread').count()).toBe(5);
    await page.getByLabel(/Show \d+ folded lines/).check();
    await page.getByRole('radio', { name: 'Side by side' }).click();
    expect(await page.locator('.diff-folded').filter({ hasText: '조회' }).locator('p').count()).toBe(2);

    await button(page.locator('.diff-row').filter({ hasText: '8 visits' }), 'Ignore or watch this part…').click();
    await button(page.getByRole('dialog'), 'Ignore').click();
    await eventually(() => entries.count()).toBe(5);
    await button(page, 'Undo').click();
    await eventually(() => entries.count()).toBe(6);

    await button(page, 'Compare versions…').click();
    await page.getByRole('dialog').locator('ins', { hasText: /^8$/ }).first().waitFor();
    await closeDialog(page);

    await button(page, 'Save a digest…').click();
    await eventually(() => existsSync(filePath) && readFileSync(filePath, 'utf8')).toContain('<ins>8 visits</ins>');

    const url = /href="([^"]*)"(?:(?!<article>).)*<ins>8 visits/.exec(readFileSync(filePath, 'utf8'))![1]!;
    await inspect(page, url.replaceAll('&amp;', '&'));
    await button(page.getByRole('dialog', { name: 'Inspector' }), 'Compare versions…').click();
    await page.getByRole('dialog').locator('ins', { hasText: /^8$/ }).first().waitFor();
  });
});

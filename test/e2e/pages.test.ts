import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { connectAssistant } from '../support/assistant.ts';
import { scratchFolder } from '../support/folders.ts';
import { lacksDesktop } from '../support/needs.ts';
import { page as htmlPage, prose, serveSite } from '../support/site.ts';
import {
  button,
  closeDialog,
  E2E_OPTIONS,
  eventually,
  field,
  goTo,
  openWindow,
  phase,
  startCrawl,
} from './operator.ts';

describe.skipIf(lacksDesktop())('the Pages screen', E2E_OPTIONS, () => {
  test('sorts, filters, selects, blocks and exports, and an assistant starts from the settings shown', async () => {
    const outside = Array.from({ length: 400 }, (_, n) => `http://127.0.0.2:9/${String(n).padStart(3, '0')}`);
    const site = await serveSite({
      '/': htmlPage('Home', prose('home'), '/short', '/long', '/missing', ...outside),
      '/short': htmlPage('Short', prose('short', 10)),
      '/long': htmlPage('Long', prose('long', 900)),
    });
    const { app, page, service } = await openWindow();
    await startCrawl(page, site.url());
    await phase(page, 'Finished');
    await goTo(page, 'Pages');
    const grid = page.getByRole('grid');
    const addresses = () =>
      grid.locator('tbody td:nth-child(2) .address').evaluateAll((all) => all.map((one) => one.getAttribute('title')));
    const clipboard = () => app.evaluate(({ clipboard }) => clipboard.readText());

    await button(grid, 'URL').click();
    await eventually(async () => (await addresses()).slice(0, 2)).toEqual([site.url(), site.url('/long')]);
    await grid.press('End');
    await eventually(async () => (await addresses()).at(-1)).toBe(outside.at(-1));
    await grid.press('Shift+Home');
    await grid.press('Control+c');
    await eventually(async () => (await clipboard()).split('\n').slice(4)).toEqual(outside);

    await button(page, 'Add filter').click();
    await field(page.getByRole('dialog'), 'Value').fill('2xx');
    await button(page, 'Apply').click();
    await button(grid, 'Words').click();
    await eventually(addresses).toEqual([site.url('/long'), site.url(), site.url('/short')]);
    const headings = await grid.locator('thead tr > *').allInnerTexts();
    const inlinks = grid.locator(`tbody td:nth-child(${headings.findIndex((text) => text.includes('Links in')) + 1})`);
    await eventually(() => inlinks.allInnerTexts()).toEqual(['1', '0', '1']);
    await button(page, 'Columns').click();
    await page.getByRole('menuitemcheckbox', { name: 'Type', exact: true }).click();
    await page.keyboard.press('Escape');
    await eventually(async () =>
      (await service.getPreferences({})).pageColumns?.slice(0, 4).map(({ name }) => name),
    ).toEqual(['url', 'status', 'state', 'title']);

    const filePath = join(scratchFolder(), 'pages.csv');
    await app.evaluate(
      ({ dialog }, filePath) => void (dialog.showSaveDialog = async () => ({ canceled: false, filePath })),
      filePath,
    );
    await button(page, 'Export').click();
    await page.getByRole('menuitem', { name: /^CSV/ }).click();
    await page
      .getByText(/^Saved as/)
      .first()
      .waitFor();
    const lines = readFileSync(filePath, 'utf8').trim().split('\r\n');
    expect(lines.map((line) => line.split(',')[3])).toEqual(['title', 'Long', 'Home', 'Short']);

    await field(grid, `Select ${site.url('/long')}`).click();
    await button(grid, site.url('/short')).click({ modifiers: ['Control'] });
    await button(page, 'Block').click();
    await eventually(() => grid.getByText('Blocked').count()).toBe(2);
    await button(page, 'Undo').click();
    await eventually(() => grid.getByText('Indexed').count()).toBe(3);

    await goTo(page, 'Preferences');
    await button(page.getByRole('dialog'), 'Connect…').click();
    await button(page.getByRole('dialog'), 'Copy').click();
    await eventually(clipboard).toContain('mcpServers');
    const { json } = await connectAssistant(JSON.parse(await clipboard()).mcpServers.crawldeck);
    expect((await json('search', { query: 'title:short' })).results).toMatchObject([{ url: site.url('/short') }]);
    await closeDialog(page);
  });
});

import type { Page } from 'playwright-core';
import { button, closeDialog, eventually, field, goTo, inspect, searchFor } from './operator.ts';

/** Shows every screen and dialog of a finished crawl that has a trap, and calls `check` at each. */
export async function tour(page: Page, inputs: { query: string; url: string }, check: (view: string) => Promise<void>) {
  const dialog = page.getByRole('dialog');
  const checkWhenLoaded = async (view: string) => {
    await eventually(() => page.getByText('Loading…').count()).toBe(0);
    await check(view);
  };
  const visit = async (screen: string, landmark: string) => {
    await goTo(page, screen);
    await page.locator(landmark).first().waitFor();
    await checkWhenLoaded(screen);
  };

  await visit('Monitor', '.recharts-area');
  await page.getByRole('heading', { name: 'URLs by depth' }).scrollIntoViewIfNeeded();
  await page.locator('.recharts-bar').first().waitFor();
  await checkWhenLoaded('the foot of the Monitor');
  await visit('Pages', '.pages-table .address');
  await page.getByRole('checkbox', { name: 'Select all' }).click();
  await checkWhenLoaded('selected pages');
  await button(page, 'Add filter').click();
  await checkWhenLoaded('the filter dialog');
  await closeDialog(page);
  await visit('Frontier', 'tr.group');
  await page.getByRole('radio', { name: 'URLs' }).click();
  await checkWhenLoaded('the list of URLs');
  await visit('Hosts', '.robots');
  await goTo(page, 'Traps');
  await page.getByText('Evidence').first().click();
  await checkWhenLoaded('Traps');
  await visit('Blacklist', 'table');
  await visit('Report', '.report-sections');
  await button(page, 'Export…').click();
  await checkWhenLoaded('the export dialog');
  await closeDialog(page);
  await visit('Log', 'table');
  await visit('Settings', 'fieldset');

  await searchFor(page, '');
  await visit('Search', '.syntax');
  await searchFor(page, inputs.query);
  await button(page, 'Why it ranks here').first().click();
  await checkWhenLoaded('search results');
  await button(page, 'Cached copy').first().click();
  await page.frameLocator('iframe').locator('mark').first().waitFor();
  await checkWhenLoaded('a cached copy');
  await closeDialog(page);

  const inspector = await inspect(page, inputs.url);
  await inspector
    .getByText(/HTTP 200/)
    .first()
    .click();
  await checkWhenLoaded('the inspector');
  await button(inspector, 'Block').click();
  await page.getByText(/^Matches \d/).waitFor();
  await checkWhenLoaded('the Block dialog');
  await closeDialog(page);
  await closeDialog(page);

  await visit('Crawls', '.crawl-name');
  await goTo(page, 'New crawl');
  await field(dialog, 'Start from').fill('ftp://example.org/');
  await dialog.getByText('Advanced').click();
  await button(dialog, 'Add credentials').click();
  await checkWhenLoaded('the new-crawl form');
  await closeDialog(page);
  await goTo(page, 'Preferences');
  await checkWhenLoaded('Preferences');
  await closeDialog(page);
}

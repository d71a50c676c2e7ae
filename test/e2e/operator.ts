// Steps that a user takes in the window. Controls are found by their visible labels.
import type { Locator, Page } from 'playwright-core';
import { expect, onTestFinished } from 'vitest';
import { Library } from '../../main/store/library.ts';
import type { Preferences } from '../../shared/settings.ts';
import { launchApp } from '../support/app.ts';
import { scratchFolder } from '../support/folders.ts';

/** Long enough for a slow, busy machine. A wait ends as soon as its condition holds. */
const WAIT_TIMEOUT_MS = 60_000;
/** Input to a real window depends on its frames, so CI gives a test a second try, which its log shows. */
export const E2E_OPTIONS = { timeout: 300_000, retry: process.env.CI ? 1 : 0 };

export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  expect.poll(read, { timeout: WAIT_TIMEOUT_MS, interval: 200 });

/** Opens the app past its first launch, at its smallest size. An error in the page fails the test. */
export async function openWindow(preferences: Partial<Preferences> = {}, home = scratchFolder(), args: string[] = []) {
  new Library(home).changePreferences({
    welcomed: true,
    window: { x: 0, y: 0, width: 1024, height: 700, maximized: false },
    ...preferences,
  });
  const app = await launchApp({ home, args });
  const errors: Error[] = [];
  app.page.on('pageerror', (error) => errors.push(error));
  app.page.setDefaultTimeout(WAIT_TIMEOUT_MS);
  onTestFinished(async () => {
    await app.close();
    expect(errors).toEqual([]);
  });
  return app;
}

export const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

export const field = (within: Page | Locator, label: string) => within.getByLabel(label, { exact: true });

export function goTo(page: Page, screen: string) {
  return button(page.getByRole('navigation'), new RegExp(`^${screen}`)).click();
}

export function phase(page: Page, name: string) {
  return page.locator('header').getByRole('status').getByText(name).waitFor();
}

/** The keys of `settings` are the labels of fields under Advanced. */
export async function startCrawl(page: Page, url: string, settings: Record<string, string> = {}) {
  await goTo(page, 'New crawl');
  const form = page.getByRole('dialog');
  await field(form, 'Start from').fill(url);
  if (Object.keys(settings).length > 0) await form.getByText('Advanced').click();
  for (const [label, value] of Object.entries(settings)) await field(form, label).fill(value);
  await button(form, 'Start crawling').click();
  await form.waitFor({ state: 'detached' });
}

export const DELAY_LABEL = 'Gap between requests (ms)';

/** One of the Monitor's counts. */
export async function count(page: Page, name: string) {
  const figure = button(page.getByRole('region', { name: 'Overview' }), new RegExp(`^${name}`));
  return Number((await figure.locator('strong').innerText()).replaceAll(',', ''));
}

export const searchFor = (page: Page, query: string) => page.getByRole('searchbox').fill(query);

export const resultTitles = (page: Page) => page.locator('.result-title').allInnerTexts();

/** Opens the inspector on an address. */
export async function inspect(page: Page, url: string) {
  await button(page, 'Inspect a URL').click();
  const inspector = page.getByRole('dialog', { name: 'Inspector' });
  await field(inspector, 'URL to inspect').fill(url);
  await page.keyboard.press('Enter');
  return inspector;
}

export async function closeDialog(page: Page) {
  const open = await page.locator('[role=dialog]').count();
  await button(page.getByRole('dialog').last(), /^(Close|닫기)$/).click();
  await eventually(() => page.locator('[role=dialog]').count()).toBe(open - 1);
}

/** Submits the Block dialog, once it has shown what the rule matches. It asks again if the rule takes a root. */
export async function confirmBlock(page: Page, { takesRoot = false } = {}) {
  const dialog = page.getByRole('dialog', { name: 'Block URLs' });
  await dialog.getByText(/^Matches \d/).waitFor();
  await button(dialog, 'Block').click();
  if (takesRoot) await button(dialog, 'Block anyway').click();
  await dialog.waitFor({ state: 'detached' });
}

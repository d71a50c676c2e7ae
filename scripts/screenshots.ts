// Makes the pictures of docs/images/ from the real app as it crawls the demo site: `npm run screenshots`.
import { mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Library } from '../main/store/library.ts';
import { packageFile } from '../main/util/package-files.ts';
import { launchApp } from '../test/support/app.ts';

const SIZE = { width: 1240, height: 850 };
/** Longer than the window waits between redraws. */
const REDRAW_WAIT_MS = 1500;

const folder = packageFile('docs', 'images');
const home = mkdtempSync(join(tmpdir(), 'crawldeck-screenshots-'));
mkdirSync(folder, { recursive: true });
new Library(home).changePreferences({
  language: 'en',
  theme: 'light',
  window: { x: 0, y: 0, ...SIZE, maximized: false },
});

// Coloured fringes on text blur when a picture is scaled, and enlarge the file.
const { page, chooseMenu, close } = await launchApp({ home, args: ['--disable-lcd-text'] });
page.setDefaultTimeout(120_000);
const button = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).first();

async function shoot(name: string) {
  await page.mouse.move(0, 0);
  await sleep(REDRAW_WAIT_MS);
  await page.screenshot({ path: join(folder, `${name}.png`) });
  console.error(`docs/images/${name}.png`);
}

try {
  await button('Close').click();
  await page.locator('.tile.trapped').nth(2).waitFor();
  await shoot('monitor');

  await chooseMenu('pages');
  await shoot('pages');

  await chooseMenu('frontier');
  await shoot('frontier');

  await chooseMenu('traps');
  await page.getByRole('article').filter({ hasText: '/calendar/' }).getByText('Evidence').click();
  await shoot('traps');

  await page.getByRole('searchbox').fill('spider traps');
  await page.locator('.result-source button').first().click();
  await shoot('inspector');
  await page.keyboard.press('Escape');

  await button('Preferences').click();
  await page.getByRole('radio', { name: 'Dark' }).click();
  await page.getByRole('radio', { name: '한국어' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('searchbox').fill('로봇');
  await button('순위 근거').click();
  await shoot('search');
} finally {
  await close();
  rmSync(home, { recursive: true, force: true });
}

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright-core';
import { electronEnvironment, sandboxSwitches } from '../../main/launch/electron-process.ts';
import { installedElectron } from '../../main/launch/find-electron.ts';
import { packageFile } from '../../main/util/package-files.ts';
import type { Bridge } from '../../shared/bridge.ts';
import { serviceOver } from '../../shared/commands.ts';
import { fromReply } from '../../shared/problem.ts';
import { openDisplay } from './display.ts';

export interface AppOptions {
  /** The library's folder. By default a new one, which `close` removes. */
  home?: string;
  /** For Electron, ahead of the app's path. */
  args?: string[];
}

declare const crawldeck: Bridge;

/** The service, called through the page's own bridge. */
export function serviceThrough(page: Page) {
  return serviceOver(async (name, input) =>
    fromReply(await page.evaluate((call) => crawldeck.call(call.name, call.input), { name, input })),
  );
}

/** Opens the built app under Playwright. The caller closes it; scripts use this too, so it must not import vitest. */
export async function launchApp({ home: given, args = [] }: AppOptions = {}) {
  const home = given ?? mkdtempSync(join(tmpdir(), 'crawldeck-app-'));
  const display = await openDisplay();
  const env = { ...electronEnvironment(), ...display.env, CRAWLDECK_HOME: home, LANGUAGE: 'en' };
  const app = await _electron.launch({
    executablePath: installedElectron(),
    args: [...args, ...sandboxSwitches(), '--disable-gpu', packageFile()],
    env,
    // Playwright would otherwise force a light page, whatever the theme.
    colorScheme: null,
    timeout: 60_000,
  });
  const page = await app.firstWindow({ timeout: 60_000 });
  await page.waitForLoadState();

  return {
    app,
    page,
    home,
    env,
    service: serviceThrough(page),
    /** Clicks a native menu item. Its id is its MenuAction's type, or a screen's name. */
    chooseMenu: (id: string) =>
      app.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(), id),
    /** Quits as the operator would. May be called twice. */
    async close() {
      await app.close();
      display.close();
      if (!given) rmSync(home, { recursive: true, force: true });
    },
  };
}

/** Closes the window while a crawl runs, and presses this button in the question that follows. */
export function closeWindow(app: ElectronApplication, answer: string) {
  return app.evaluate(
    ({ BrowserWindow, dialog }, answer) =>
      new Promise<void>((asked) => {
        dialog.showMessageBox = async (...given: unknown[]) => {
          asked();
          await new Promise((later) => setTimeout(later, 100));
          return { response: (given.at(-1) as { buttons: string[] }).buttons.indexOf(answer), checkboxChecked: false };
        };
        BrowserWindow.getAllWindows()[0]!.close();
      }),
    answer,
  );
}

export type App = Awaited<ReturnType<typeof launchApp>>;

import { app, BrowserWindow, dialog, screen } from 'electron';
import type { Language } from '../../shared/codes/phrases.ts';
import type { Preferences } from '../../shared/settings.ts';
import { packageFile } from '../util/package-files.ts';
import { APP_URL } from './app-protocol.ts';
import { Backoff } from './backoff.ts';
import { label } from './labels.ts';
import { MIN_WINDOW_SIZE, placeWindow } from './window-bounds.ts';

const MOVE_DEBOUNCE_MS = 500;

/** Hidden until its page has been drawn. */
export function createWindow(saved: Preferences['window']): BrowserWindow {
  const screens = screen.getAllDisplays().map(({ workArea }) => workArea);
  const window = new BrowserWindow({
    ...placeWindow(saved, screen.getPrimaryDisplay().workArea, screens),
    minWidth: MIN_WINDOW_SIZE.width,
    minHeight: MIN_WINDOW_SIZE.height,
    icon: packageFile('assets', 'icons', 'icon.png'),
    show: false,
    webPreferences: {
      preload: packageFile('dist', 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
  window.once('ready-to-show', () => {
    if (saved?.maximized) window.maximize();
    window.show();
  });
  // The crawl lives in the service's thread, so a new page loses nothing.
  const deaths = new Backoff();
  window.webContents.on('render-process-gone', () => {
    setTimeout(() => window.isDestroyed() || window.webContents.reload(), deaths.add().pauseMs);
  });
  void window.loadURL(APP_URL).catch(console.error);
  return window;
}

/** Calls back once the window has stopped moving or resizing. */
export function onWindowMoved(window: BrowserWindow, listener: () => void): void {
  let timer: NodeJS.Timeout | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    // The system may report a move even as the window closes.
    timer = setTimeout(() => window.isDestroyed() || listener(), MOVE_DEBOUNCE_MS);
  };
  window.on('move', wait).on('resize', wait);
}

/**
 * A window is often closed just to get it out of the way, so that asks first while a crawl runs. Quitting does not:
 * it is plainly meant, or comes from the system, which will not wait.
 */
export function askBeforeClosing(window: BrowserWindow, stopsCrawl: () => boolean, language: () => Language): void {
  let isQuitting = false;
  let isAsking = false;
  app.on('before-quit', () => (isQuitting = true));

  async function ask(): Promise<void> {
    isAsking = true;
    const { response } = await dialog
      .showMessageBox(window, {
        type: 'question',
        title: app.name,
        message: label('stillCrawling', language()),
        detail: label('closingStops', language()),
        buttons: [label('stopAndQuit', language()), label('keepCrawling', language())],
        defaultId: 1,
        cancelId: 1,
        noLink: true,
      })
      .finally(() => (isAsking = false));
    if (response === 0) app.quit();
  }

  window.on('close', (event) => {
    if (isQuitting || !stopsCrawl()) return;
    event.preventDefault();
    if (!isAsking) ask().catch(console.error);
  });
}

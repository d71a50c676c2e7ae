import { BrowserWindow, screen } from 'electron';
import type { Preferences } from '../../shared/settings.ts';
import { packageFile } from '../util/package-files.ts';
import { APP_URL } from './app-protocol.ts';
import { Backoff } from './backoff.ts';
import { MIN_WINDOW_SIZE, placeWindow } from './window-bounds.ts';

type WindowState = NonNullable<Preferences['window']>;

const MOVE_DEBOUNCE_MS = 500;

/** Hidden until its page has been drawn. */
export function createWindow(saved: WindowState | null): BrowserWindow {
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
  reloadWhenPageDies(window);
  void window.loadURL(APP_URL).catch(console.error);
  return window;
}

/** The crawl lives in the service's thread, so a new page loses nothing. */
function reloadWhenPageDies(window: BrowserWindow): void {
  const deaths = new Backoff();
  window.webContents.on('render-process-gone', () => {
    setTimeout(() => window.isDestroyed() || window.webContents.reload(), deaths.add().pauseMs);
  });
}

export function stateOf(window: BrowserWindow): WindowState {
  return { ...window.getNormalBounds(), maximized: window.isMaximized() };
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

export function bringToFront(window: BrowserWindow): void {
  if (window.isDestroyed()) return;
  if (window.isMinimized()) window.restore();
  window.show();
}

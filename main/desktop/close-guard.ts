import { app, dialog, type BrowserWindow } from 'electron';
import type { Language } from '../../shared/codes/phrases.ts';
import { label } from './labels.ts';

/**
 * A window is often closed just to get it out of the way, so that asks first while a crawl runs. Quitting does not:
 * it is plainly meant, or comes from the system, which will not wait.
 */
export function askBeforeClosing(window: BrowserWindow, host: { crawling: boolean }, language: () => Language): void {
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
    if (isQuitting || !host.crawling) return;
    event.preventDefault();
    if (!isAsking) ask().catch(console.error);
  });
}

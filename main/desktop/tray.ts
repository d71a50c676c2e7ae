import { app, Menu, nativeImage, Tray, type BrowserWindow } from 'electron';
import type { Language } from '../../shared/codes/phrases.ts';
import type { Service } from '../../shared/commands.ts';
import { packageFile } from '../util/package-files.ts';
import { label } from './labels.ts';

const ICON_PIXELS = process.platform === 'linux' ? 32 : 16;

/** Keeps the app running without its window, for as long as a crawl's schedule asks for that. */
export class BackgroundTray {
  private tray: Tray | undefined;
  private isQuitting = false;

  constructor(
    private readonly window: BrowserWindow,
    private readonly service: Service,
    private readonly raise: () => void,
  ) {
    app.on('before-quit', () => (this.isQuitting = true));
    window.on('close', (event) => {
      if (!this.isShown || this.isQuitting) return;
      event.preventDefault();
      window.hide();
    });
  }

  /** Closing the window now only hides it. */
  get isShown(): boolean {
    return this.tray !== undefined;
  }

  /** To be called when the list of crawls or the language has changed. */
  async update(language: Language): Promise<void> {
    const crawls = await this.service.listCrawls({});
    if (this.window.isDestroyed()) return;
    if (!crawls.some(({ recrawlInBackground }) => recrawlInBackground)) return this.remove();
    if (!this.tray) {
      const icon = nativeImage.createFromPath(packageFile('assets', 'icons', 'icon.png'));
      this.tray = new Tray(icon.resize({ width: ICON_PIXELS, height: ICON_PIXELS }));
      this.tray.on('click', this.raise);
    }
    this.tray.setToolTip(label('watching', language));
    this.tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: label('openWindow', language), click: this.raise },
        { type: 'separator' },
        { role: 'quit', label: label('quit', language) },
      ]),
    );
  }

  private remove(): void {
    if (!this.tray) return;
    this.tray.destroy();
    this.tray = undefined;
    // With neither a window nor an icon, nothing would show that the app runs.
    if (!this.window.isVisible()) this.raise();
  }
}

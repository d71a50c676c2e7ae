import { shell, type BrowserWindow, type Rectangle } from 'electron';
import type { Language } from '../../../shared/codes/phrases.ts';
import type { Service } from '../../../shared/commands.ts';
import type { ReplayControl, ReplayMessage } from '../../../shared/replay.ts';
import { ReplayServers } from '../../http/replay-servers.ts';
import type { ReplayView } from './replay-view.ts';

/** Lays the view of a saved site over the place that the app's page keeps free for it. There is one at a time. */
export class WindowReplay {
  private shown: ReplayView | undefined;
  private readonly servers: ReplayServers;
  /** Opening takes a while, and what is asked meanwhile is meant for the view that it opens. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly window: BrowserWindow,
    private readonly service: Service,
    private readonly language: () => Language,
    private readonly send: (message: ReplayMessage) => void,
  ) {
    this.servers = new ReplayServers(service);
    // A page that was loaded anew knows nothing of the view, which would cover it for good.
    window.webContents.on('did-navigate', () => this.close());
    window.on('closed', () => this.close());
  }

  control(request: ReplayControl): Promise<void> {
    const done = this.queue.then(() => this.carryOut(request));
    this.queue = done.catch(() => undefined);
    return done;
  }

  private async carryOut(request: ReplayControl): Promise<void> {
    switch (request.action) {
      case 'open':
        return this.open(request.crawl, request.url);
      case 'close':
        return this.close();
      case 'place':
        return this.place(request.bounds);
      case 'go':
        return this.shown?.go(request.url);
      case 'visit':
        return this.shown?.showVisit(request.visit);
      case 'outside':
        return shell.openExternal(await this.servers.addressOf(request.page));
      default:
        return this.shown?.step(request.action);
    }
  }

  private async open(crawl: string, startUrl: string): Promise<void> {
    this.close();
    const [{ ReplayView }, { SavedSite }] = await Promise.all([
      import('./replay-view.ts'),
      import('../../replay/saved-site.ts'),
    ]);
    const send = (message: ReplayMessage): void => {
      if ('key' in message) this.window.webContents.focus();
      this.send(message);
    };
    const site = new SavedSite(this.service, crawl);
    this.shown = await ReplayView.open({ site, startUrl, language: this.language, send });
    this.window.contentView.addChildView(this.shown.view);
    this.shown.go(startUrl);
  }

  private place({ x, y, width, height }: Rectangle): void {
    const scaled = (length: number): number => Math.round(length * this.window.webContents.getZoomFactor());
    this.shown?.view.setBounds({ x: scaled(x), y: scaled(y), width: scaled(width), height: scaled(height) });
  }

  private close(): void {
    const { shown, window } = this;
    this.shown = undefined;
    if (shown && !window.isDestroyed()) {
      window.contentView.removeChildView(shown.view);
      window.webContents.focus();
    }
    shown?.close();
  }
}

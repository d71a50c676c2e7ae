import { Notification, type BrowserWindow } from 'electron';
import type { MenuAction } from '../../shared/bridge.ts';
import type { Language } from '../../shared/codes/phrases.ts';
import type { Service } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { noticeOf } from './notices.ts';

/** Between two notifications of one kind, since a wide crawl can find traps by the hundred. */
const MIN_INTERVAL_MS = 30_000;
const MAX_BODY_CHARS = 300;

/** Linux desktops read a notification's body as markup, and ours may quote a crawled site. */
const asPlainText = (text: string): string => text.slice(0, MAX_BODY_CHARS).replaceAll('<', '‹').replaceAll('>', '›');

/** Tells an operator who is in another window. Where the system will not, the window does on their return. */
export class Notifier {
  /** By kind and crawl. Holding a notification also keeps its listeners from being collected. */
  private readonly latest = new Map<string, { at: number; notification?: Notification }>();
  private readonly undelivered = new Map<string, MenuAction>();

  constructor(
    private readonly window: BrowserWindow,
    private readonly service: Service,
    private readonly act: (action: MenuAction) => void,
  ) {
    window.on('focus', () => this.showInWindow());
  }

  async notify(event: ServiceEvent, language: Language): Promise<void> {
    const notice = noticeOf(event, language);
    if (!notice || !('crawl' in event)) return;
    const { crawl } = event;
    const key = `${event.type} ${crawl}`;
    const before = this.latest.get(key);
    if (before && event.type !== 'ended' && event.type !== 'matches' && performance.now() - before.at < MIN_INTERVAL_MS)
      return;

    const { title, screen } = notice;
    const notification = Notification.isSupported() ? new Notification({ title }) : undefined;
    this.latest.set(key, { at: performance.now(), notification });
    const crawls = await this.service.listCrawls({}).catch(() => []);
    const name = crawls.find(({ id }) => id === crawl)?.name;
    const body = asPlainText(name ? `${name}\n${notice.body}` : notice.body);
    const keep = (): void => this.keep(key, { type: 'notice', text: `${title}\n${body}`, screen, crawl });
    if (!notification) return keep();
    notification.body = body;
    notification.on('click', () => this.act({ type: 'screen', screen, crawl }));
    // macOS refuses every notification of an app that is not signed.
    notification.on('failed', keep);
    notification.show();
  }

  private keep(key: string, notice: MenuAction): void {
    if (this.window.isDestroyed()) return;
    this.undelivered.delete(key);
    this.undelivered.set(key, notice);
    if (this.window.isFocused()) this.showInWindow();
    else this.window.flashFrame(true);
  }

  private showInWindow(): void {
    const notices = [...this.undelivered.values()];
    if (notices.length === 0) return;
    this.undelivered.clear();
    this.window.flashFrame(false);
    for (const notice of notices) this.act(notice);
  }
}

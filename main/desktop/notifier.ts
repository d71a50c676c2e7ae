import { Notification } from 'electron';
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

export class Notifier {
  /** By kind and crawl. Holding a notification also keeps its click listener from being collected. */
  private readonly latest = new Map<string, { at: number; notification: Notification }>();

  constructor(
    private readonly service: Service,
    private readonly onClick: (action: MenuAction) => void,
  ) {}

  async notify(event: ServiceEvent, language: Language): Promise<void> {
    const notice = noticeOf(event, language);
    if (!notice || !('crawl' in event) || !Notification.isSupported()) return;
    const { crawl } = event;
    const key = `${event.type} ${crawl}`;
    const before = this.latest.get(key);
    if (before && event.type !== 'ended' && performance.now() - before.at < MIN_INTERVAL_MS) return;

    const notification = new Notification({ title: notice.title });
    this.latest.set(key, { at: performance.now(), notification });
    const crawls = await this.service.listCrawls({}).catch(() => []);
    const name = crawls.find(({ id }) => id === crawl)?.name;
    notification.body = asPlainText(name ? `${name}\n${notice.body}` : notice.body);
    notification.on('click', () => this.onClick({ type: 'screen', screen: notice.screen, crawl }));
    notification.show();
  }
}

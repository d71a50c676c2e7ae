import type { WaitKind } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { Signal, type Clock } from '../../util/clock.ts';
import { Slots } from './slots.ts';

const MOST_BYTES_TO_READ = 64 * 2 ** 20;
const MOST_PAGES_TO_SETTLE = 128;

export interface Obstacle {
  kind: WaitKind;
  /** On the engine's clock. Null: until something else happens. */
  until: number | null;
}

/** The limits on a crawl as a whole: backpressure, requests a minute and bandwidth. */
export class CrawlThrottle {
  bytesToRead = 0;
  pagesToSettle = 0;
  readonly lineMoved: Signal;
  private readonly slots = new Slots();
  private readonly changed: Signal;
  private startedAt = -Infinity;
  /** When what has been received so far is paid for, at the bandwidth limit. */
  private paidUntil = -Infinity;
  private cancelTimer: (() => void) | null = null;
  private open = false;

  constructor(
    private readonly clock: Clock,
    private readonly settings: () => CrawlSettings,
  ) {
    this.changed = new Signal(clock);
    this.lineMoved = new Signal(clock);
  }

  get inFlight(): number {
    return this.slots.taken;
  }

  get lineLength(): number {
    return this.slots.lineLength;
  }

  /** The one predicate that decides whether another request may start. */
  obstacle(): Obstacle | null {
    const { concurrency, maxRequestsPerMinute } = this.settings();
    if (this.slots.taken >= concurrency) return { kind: 'concurrency', until: null };
    if (this.bytesToRead >= MOST_BYTES_TO_READ || this.pagesToSettle >= MOST_PAGES_TO_SETTLE)
      return { kind: 'reading', until: null };
    const now = this.clock.now();
    const nextStart = maxRequestsPerMinute === null ? now : this.startedAt + 60_000 / maxRequestsPerMinute;
    if (nextStart > now) return { kind: 'rate-limit', until: nextStart };
    return this.paidUntil > now ? { kind: 'bandwidth', until: this.paidUntil } : null;
  }

  /** Resolves to the function that gives the place back. One that went unused does not count towards the limit a minute. */
  async take(): Promise<(used: boolean) => void> {
    let [before, own] = [0, 0];
    await this.slots.take(
      () => this.mayStart(),
      () => ([before, own] = [this.startedAt, (this.startedAt = this.clock.now())]),
    );
    this.lineMoved.ring();
    return (used) => {
      if (!used && this.startedAt === own) this.startedAt = before;
      this.slots.release();
    };
  }

  /** Some of the backlog has been worked off. */
  ease(): void {
    this.slots.admit();
  }

  /** Returns what the download must wait for, to stay within the bandwidth limit. */
  received(bytes: number): Promise<void> | undefined {
    const { maxBytesPerSecond } = this.settings();
    if (maxBytesPerSecond === null || this.open) return undefined;
    this.paidUntil = Math.max(this.paidUntil, this.clock.now()) + (bytes / maxBytesPerSecond) * 1000;
    return this.changed.wait(this.paidUntil);
  }

  settingsChanged(): void {
    this.paidUntil = -Infinity;
    this.changed.ring();
    this.slots.admit();
  }

  /** At the end: lets all that wait through, to find that the crawl is over. */
  dissolve(): void {
    this.open = true;
    this.cancelTimer?.();
    this.settingsChanged();
  }

  private mayStart(): boolean {
    const obstacle = this.open ? null : this.obstacle();
    if (obstacle?.until) {
      this.cancelTimer?.();
      this.cancelTimer = this.clock.after(obstacle.until - this.clock.now(), () => this.slots.admit());
    }
    return obstacle === null;
  }
}

import type { WaitKind } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { Signal, type Clock } from '../../util/clock.ts';
import { Semaphore } from './semaphore.ts';

/** These bound the memory of responses that wait for the reading threads or the store. */
const MAX_UNREAD_BYTES = 64 * 2 ** 20;
const MAX_UNCOMMITTED_PAGES = 128;

export interface WaitReason {
  kind: WaitKind;
  /** On the engine's clock. Null: until something else happens. */
  until: number | null;
}

/** The limits on a crawl as a whole: backpressure, requests a minute and bandwidth. */
export class CrawlThrottle {
  /** Notified when a waiting request gets its slot. */
  readonly slotGiven: Signal;
  private readonly unprocessed = { bytes: 0, pages: 0 };
  private readonly slots = new Semaphore();
  private readonly changed: Signal;
  private lastStartAt = -Infinity;
  /** When the bytes received so far would have finished arriving at the bandwidth limit. */
  private bandwidthFreeAt = -Infinity;
  private cancelTimer: (() => void) | null = null;
  private closed = false;

  constructor(
    private readonly clock: Clock,
    private readonly settings: () => CrawlSettings,
  ) {
    this.changed = new Signal(clock);
    this.slotGiven = new Signal(clock);
  }

  get inFlight(): number {
    return this.slots.taken;
  }

  get waiting(): number {
    return this.slots.waiting;
  }

  /** Bytes that wait to be read, and pages that wait to be committed. */
  get backlog(): Readonly<{ bytes: number; pages: number }> {
    return this.unprocessed;
  }

  /** The one predicate that decides whether another request may start. Null: it may. */
  waitReason(): WaitReason | null {
    const { concurrency, maxRequestsPerMinute } = this.settings();
    if (this.slots.taken >= concurrency) return { kind: 'concurrency', until: null };
    if (this.backlog.bytes >= MAX_UNREAD_BYTES || this.backlog.pages >= MAX_UNCOMMITTED_PAGES)
      return { kind: 'reading', until: null };
    const now = this.clock.now();
    const nextStart = maxRequestsPerMinute === null ? now : this.lastStartAt + 60_000 / maxRequestsPerMinute;
    if (nextStart > now) return { kind: 'rate-limit', until: nextStart };
    return this.bandwidthFreeAt > now ? { kind: 'bandwidth', until: this.bandwidthFreeAt } : null;
  }

  /** Resolves to the function that releases the slot. An unused slot does not count towards the limit a minute. */
  async take(): Promise<(used: boolean) => void> {
    let [before, own] = [0, 0];
    await this.slots.take(
      () => this.mayStart(),
      () => ([before, own] = [this.lastStartAt, (this.lastStartAt = this.clock.now())]),
    );
    this.slotGiven.notify();
    return (used) => {
      if (!used && this.lastStartAt === own) this.lastStartAt = before;
      this.slots.release();
    };
  }

  /** Adds to the backlog while `work` runs. */
  async withBacklog<Result>(unit: 'bytes' | 'pages', amount: number, work: () => Promise<Result>): Promise<Result> {
    this.unprocessed[unit] += amount;
    if (amount < 0) this.slots.recheck();
    try {
      return await work();
    } finally {
      this.unprocessed[unit] -= amount;
      this.slots.recheck();
    }
  }

  /** Returns what the download must wait for, to stay within the bandwidth limit. */
  received(bytes: number): Promise<void> | undefined {
    const { maxBytesPerSecond } = this.settings();
    if (maxBytesPerSecond === null || this.closed) return undefined;
    this.bandwidthFreeAt = Math.max(this.bandwidthFreeAt, this.clock.now()) + (bytes / maxBytesPerSecond) * 1000;
    return this.changed.wait(this.bandwidthFreeAt);
  }

  settingsChanged(): void {
    this.bandwidthFreeAt = -Infinity;
    this.changed.notify();
    this.slots.recheck();
  }

  /** Lets every waiter through, so that each can see that the crawl has ended. */
  close(): void {
    this.closed = true;
    this.cancelTimer?.();
    this.settingsChanged();
  }

  private mayStart(): boolean {
    const wait = this.closed ? null : this.waitReason();
    if (wait?.until) {
      this.cancelTimer?.();
      this.cancelTimer = this.clock.after(wait.until - this.clock.now(), () => this.slots.recheck());
    }
    return wait === null;
  }
}

import type { WaitKind } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { isLoopbackAddress } from '../fetch/addresses.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { CrawlThrottle, Obstacle } from './crawl-throttle.ts';
import type { HostPace, Politeness } from './host-pace.ts';

const DEFAULT_DELAY_MS = 1000;
const LOOPBACK_DELAY_MS = 100;
const GAP_PER_RESPONSE_TIME = 1.5;
const LONGEST_SLOWED_GAP_MS = 30_000;
/** Allows for a request that takes a little longer on its way than the next. */
const GAP_MARGIN_MS = 2;
/** Pages may run this far ahead of the detectors, which bounds what a trap can cost before they see it. */
const UNSETTLED_PAGES = 4;
/** A host that asks for a longer wait is parked rather than waited for. */
export const MAX_WAIT_MS = 3_600_000;

/** The right to make one request. `end` must follow, used or not. */
export interface Turn {
  sent(): void;
  end(result?: FetchResult): void;
}

export interface GateSurroundings {
  readonly politeness: Politeness;
  readonly throttle: CrawlThrottle;
  readonly settings: CrawlSettings;
  readonly phase: 'running' | 'paused' | 'stopping';
  slowdown(host: string): number;
  addressOf(host: string): Promise<string | null>;
}

/** Decides when one crawl may send its next request to one host, and can say what it waits for. */
export class HostGate {
  readonly pace: HostPace;
  crawlDelayMs = 0;
  /** Pages that were requested and are not settled yet. */
  unsettled = 0;
  private waitingFor: Obstacle | 'crawl' | null = null;
  private loopback = false;

  constructor(
    private readonly host: string,
    private readonly crawl: GateSurroundings,
  ) {
    this.pace = crawl.politeness.host(host);
  }

  get obstacle(): Obstacle | null {
    return this.waitingFor === 'crawl' ? this.crawl.throttle.obstacle() : this.waitingFor;
  }

  get askedToStayAway(): boolean {
    return this.pace.heldUntil - this.crawl.politeness.clock.now() > MAX_WAIT_MS;
  }

  /** The least time between two requests, and what makes it so long. */
  gap(): { ms: number; kind: WaitKind } {
    const delay = this.crawl.settings.delay ?? (this.loopback ? LOOPBACK_DELAY_MS : DEFAULT_DELAY_MS);
    const slowed = (ms: number): number => (delay === 0 ? 0 : Math.min(ms, LONGEST_SLOWED_GAP_MS));
    const gaps: [WaitKind, number][] = [
      ['delay', delay],
      ['crawl-delay', this.crawlDelayMs],
      ['slow-answers', slowed((this.pace.responseMs ?? 0) * GAP_PER_RESPONSE_TIME)],
      ['errors', slowed(delay * 2 ** this.pace.errors)],
      ['copies', slowed(delay * this.crawl.slowdown(this.host))],
    ];
    const [kind, ms] = gaps.reduce((longest, gap) => (gap[1] > longest[1] ? gap : longest));
    return { ms, kind };
  }

  /** Null if the crawl stops first, or the host asks us to stay away. */
  async turn(): Promise<Turn | null> {
    const { politeness, throttle } = this.crawl;
    const address = await this.crawl.addressOf(this.host);
    this.loopback = address !== null && isLoopbackAddress(address);
    const neighbours = politeness.address(address ?? this.host);
    const stopping = (): boolean => this.crawl.phase === 'stopping';
    try {
      while (!stopping() && !this.askedToStayAway) {
        const obstacle = (this.waitingFor = this.hostObstacle());
        if (obstacle) {
          await this.pace.changed.wait(obstacle.until);
          continue;
        }
        this.waitingFor = { kind: 'address-limit', until: null };
        await neighbours.take(
          () => stopping() || neighbours.taken < Math.max(this.crawl.settings.perAddress, this.crawl.settings.perHost),
        );
        this.waitingFor = 'crawl';
        const giveBack = await throttle.take();
        const release = (used: boolean): void => {
          giveBack(used);
          neighbours.release();
        };
        // Much may have happened in those two lines.
        if (!stopping() && !this.hostObstacle()) return this.begin(release);
        release(false);
      }
      return null;
    } finally {
      this.waitingFor = null;
    }
  }

  private hostObstacle(): Obstacle | null {
    const { pace } = this;
    const { phase, settings, politeness } = this.crawl;
    const now = politeness.clock.now();
    if (phase === 'paused') return { kind: 'paused', until: null };
    if (pace.heldUntil > now) return { kind: 'retry-after', until: pace.heldUntil };
    if (pace.inFlight >= settings.perHost) return { kind: 'host-limit', until: null };
    if (this.unsettled >= settings.perHost + UNSETTLED_PAGES) return { kind: 'reading', until: null };
    const { ms, kind } = this.gap();
    if (ms === 0) return null;
    if (pace.sending > 0) return { kind, until: null };
    const due = pace.sentAt + ms + GAP_MARGIN_MS;
    return due > now ? { kind, until: due } : null;
  }

  private begin(release: (used: boolean) => void): Turn {
    const { pace } = this;
    let sending = true;
    const leaveSending = (used: boolean): void => {
      if (used) pace.sentAt = this.crawl.politeness.clock.now();
      if (sending) pace.sending--;
      sending = false;
      pace.changed.ring();
    };
    pace.inFlight++;
    pace.sending++;
    return {
      sent: () => leaveSending(true),
      end: (result) => {
        if (result) pace.record(result);
        pace.inFlight--;
        leaveSending(sending && result !== undefined);
        release(result !== undefined);
      },
    };
  }
}

import type { WaitKind } from '../../../shared/progress.ts';
import type { CrawlSettings } from '../../../shared/settings.ts';
import { isLoopbackAddress } from '../fetch/addresses.ts';
import type { FetchResult } from '../fetch/types.ts';
import type { CrawlThrottle, WaitReason } from './crawl-throttle.ts';
import { parseHostDelays } from './host-delays.ts';
import type { HostPace, Politeness } from './host-pace.ts';

const DEFAULT_DELAY_MS = 1000;
const LOOPBACK_DELAY_MS = 100;
const GAP_PER_RESPONSE_TIME = 1.5;
const MAX_SLOWED_GAP_MS = 30_000;
/** One request may take longer on its way than the next, which would shorten the gap that the server sees. */
const GAP_MARGIN_MS = 2;
/** Requests may run this far ahead of the detectors, which bounds what a trap costs before they see it. */
const MAX_PAGES_AHEAD = 4;
/** A host that asks for a longer wait is parked rather than waited for. */
export const MAX_WAIT_MS = 3_600_000;

export type RunPhase = 'running' | 'paused' | 'stopping';

/** The right to make one request. `end` must follow, whether or not it was made. */
export interface Permit {
  sent(): void;
  /** Only the first call counts. */
  end(result?: FetchResult): void;
}

export interface RateLimiterSetup {
  run: { readonly settings: CrawlSettings; readonly phase: RunPhase };
  politeness: Politeness;
  throttle: CrawlThrottle;
  /** At least 1: the detectors slow down a host that keeps serving copies. */
  slowdown(host: string): number;
  addressOf(host: string): Promise<string | null>;
}

/** Decides when one crawl may send its next request to one host, and can say what it waits for. */
export class RateLimiter {
  readonly pace: HostPace;
  crawlDelayMs = 0;
  private uncommittedPages = 0;
  private waitingFor: WaitReason | 'throttle' | null = null;
  private loopback = false;

  constructor(
    private readonly host: string,
    private readonly setup: RateLimiterSetup,
  ) {
    this.pace = setup.politeness.host(host);
  }

  get waitReason(): WaitReason | null {
    return this.waitingFor === 'throttle' ? this.setup.throttle.waitReason() : this.waitingFor;
  }

  /** What is left of a wait that the host asked for; negative once it has passed. */
  get retryAfterMs(): number {
    return this.pace.heldUntil - this.setup.politeness.clock.now();
  }

  get hasUncommittedPages(): boolean {
    return this.uncommittedPages > 0;
  }

  /** The part of the gap that does not depend on how the host answers. */
  get leastGapMs(): number {
    return Math.max(this.delayMs, this.crawlDelayMs);
  }

  /** The least time between two requests, and its cause. */
  gap(): { ms: number; kind: WaitKind } {
    const delay = this.delayMs;
    const slowed = (ms: number): number => (delay === 0 ? 0 : Math.min(ms, MAX_SLOWED_GAP_MS));
    const gaps: [WaitKind, number][] = [
      ['delay', delay],
      ['crawl-delay', this.crawlDelayMs],
      ['slow-answers', slowed((this.pace.responseMs ?? 0) * GAP_PER_RESPONSE_TIME)],
      ['errors', slowed(delay * 2 ** this.pace.errors)],
      ['copies', slowed(delay * this.setup.slowdown(this.host))],
    ];
    const [kind, ms] = gaps.reduce((longest, gap) => (gap[1] > longest[1] ? gap : longest));
    return { ms, kind };
  }

  /** Waits for the host, its IP address and the whole crawl. Null if the crawl stops first, or the wait is too long. */
  async acquire(): Promise<Permit | null> {
    const { run, politeness, throttle } = this.setup;
    const address = await this.setup.addressOf(this.host);
    this.loopback = address !== null && isLoopbackAddress(address);
    const atAddress = politeness.address(address ?? this.host);
    const stopping = (): boolean => run.phase === 'stopping';
    try {
      while (!stopping() && this.retryAfterMs <= MAX_WAIT_MS) {
        const wait = (this.waitingFor = this.hostWaitReason());
        if (wait) {
          await this.pace.changed.wait(wait.until);
          continue;
        }
        this.waitingFor = { kind: 'address-limit', until: null };
        await atAddress.take(
          () => stopping() || atAddress.taken < Math.max(run.settings.perAddress, run.settings.perHost),
        );
        this.waitingFor = 'throttle';
        const releaseSlot = await throttle.take();
        const release = (used: boolean): void => {
          releaseSlot(used);
          atAddress.release();
        };
        // During those two waits the host may have answered 429, or the crawl may have been paused.
        if (!stopping() && !this.hostWaitReason()) return this.issuePermit(release);
        release(false);
      }
      return null;
    } finally {
      this.waitingFor = null;
    }
  }

  /** Adds to the host's pages that were requested and not yet committed, while `work` runs. */
  async withUncommitted<Result>(pages: number, work: () => Promise<Result>): Promise<Result> {
    this.uncommittedPages += pages;
    if (pages < 0) this.pace.changed.notify();
    try {
      return await work();
    } finally {
      this.uncommittedPages -= pages;
      this.pace.changed.notify();
    }
  }

  private get delayMs(): number {
    const { hostDelay, delay } = this.setup.run.settings;
    return parseHostDelays(hostDelay).get(this.host) ?? delay ?? (this.loopback ? LOOPBACK_DELAY_MS : DEFAULT_DELAY_MS);
  }

  private hostWaitReason(): WaitReason | null {
    const { pace } = this;
    const { phase, settings } = this.setup.run;
    const now = this.setup.politeness.clock.now();
    if (phase === 'paused') return { kind: 'paused', until: null };
    if (pace.heldUntil > now) return { kind: 'retry-after', until: pace.heldUntil };
    if (pace.inFlight >= settings.perHost) return { kind: 'host-limit', until: null };
    if (this.uncommittedPages >= settings.perHost + MAX_PAGES_AHEAD) return { kind: 'reading', until: null };
    const { ms, kind } = this.gap();
    if (ms === 0) return null;
    if (pace.sending > 0) return { kind, until: null };
    const due = pace.sentAt + ms + GAP_MARGIN_MS;
    return due > now ? { kind, until: due } : null;
  }

  private issuePermit(release: (used: boolean) => void): Permit {
    const { pace } = this;
    let sending = true;
    let ended = false;
    const endSending = (sent: boolean): void => {
      if (sent) pace.sentAt = this.setup.politeness.clock.now();
      if (sending) pace.sending--;
      sending = false;
      pace.changed.notify();
    };
    pace.inFlight++;
    pace.sending++;
    return {
      sent: () => endSending(true),
      end: (result) => {
        if (ended) return;
        ended = true;
        if (result) pace.record(result);
        pace.inFlight--;
        endSending(sending && result !== undefined);
        release(result !== undefined);
      },
    };
  }
}

import type { HostRates } from '../../../shared/progress.ts';

/** The interval and the errors are averaged over about this many requests. */
const RECENT_REQUESTS = 32;
/** A longer interval than this many times the average is a host that had nothing to do, not a slow one. */
const MAX_INTERVAL_FACTOR = 8;
const MIN_IDLE_MS = 1000;
/**
 * New URLs come in bursts, fifty from a list and none from its entries, so they are averaged over a span that grows
 * with the crawl: the latest quarter of the host's pages, up to this many.
 */
const GROWTH_SPAN = { share: 1 / 4, maxPages: 500 };

/** One host's rates as moving averages, in the same few bytes however fast or slow it is. */
export class HostMeter {
  /** URLs that are queued but lie past the depth limit. */
  tooDeep = 0;
  private requests = 0;
  private errorShare = 0;
  private intervals = 0;
  private intervalMs = 0;
  private lastAt: number | null = null;
  private pages = 0;
  private foundPerPage = 0;

  requested(at: number, failed: boolean): void {
    this.errorShare += (Number(failed) - this.errorShare) / Math.min(++this.requests, RECENT_REQUESTS);
    if (this.lastAt !== null) {
      const longest = this.intervals === 0 ? Infinity : Math.max(MIN_IDLE_MS, this.intervalMs * MAX_INTERVAL_FACTOR);
      const ms = Math.min(at - this.lastAt, longest);
      this.intervalMs += (ms - this.intervalMs) / Math.min(++this.intervals, RECENT_REQUESTS);
    }
    this.lastAt = at;
  }

  /** A URL has left the queue. */
  fetched(): void {
    this.pages++;
    this.foundPerPage *= 1 - 1 / this.growthSpan;
  }

  found(urls: number): void {
    this.foundPerPage += urls / this.growthSpan;
  }

  /** The intervals so far say nothing about the new pace. */
  paceChanged(): void {
    [this.intervals, this.lastAt] = [0, null];
  }

  rates(now: number): HostRates {
    const { intervals, intervalMs, errorShare, pages, foundPerPage, tooDeep } = this;
    return {
      intervalMs: intervals === 0 ? null : intervalMs,
      silentMs: now - (this.lastAt ?? now),
      errorShare,
      pages,
      foundPerPage,
      tooDeep,
    };
  }

  private get growthSpan(): number {
    return Math.min(Math.max(1, this.pages * GROWTH_SPAN.share), GROWTH_SPAN.maxPages);
  }
}

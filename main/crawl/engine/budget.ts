import type { CrawlSettings } from '../../../shared/settings.ts';

/** What the time limit leaves of a run that has been running for `runMs`. Null without a limit. */
export function secondsToTimeLimit({ maxMinutes }: CrawlSettings, runMs: number): number | null {
  return maxMinutes === null ? null : Math.max(0, Math.ceil(maxMinutes * 60 - runMs / 1000));
}

/** Counts pages, fetched or being fetched, against the limits for the crawl and for each host. */
export class Budget {
  private readonly byHost = new Map<string, number>();

  constructor(
    private spent: number,
    private readonly run: { readonly settings: CrawlSettings },
    /** Called when a crawl that had spent its budget has some again. */
    private readonly onAvailable: () => void,
  ) {}

  /** Sets what a host had spent before this run. */
  setSpent(host: string, spent: number): void {
    this.byHost.set(host, spent);
  }

  allows(host: string): boolean {
    return !this.exhausted && (this.byHost.get(host) ?? 0) < (this.run.settings.maxPagesPerHost ?? Infinity);
  }

  /** What the host has left of an equal share of the page limit. */
  shareLeft(host: string): number {
    return Math.floor((this.run.settings.maxPages ?? Infinity) / this.byHost.size) - (this.byHost.get(host) ?? 0);
  }

  spend(host: string): void {
    this.add(host, 1);
  }

  /** For a URL that went back into the queue. */
  refund(host: string): void {
    const wasExhausted = this.exhausted;
    this.add(host, -1);
    if (wasExhausted) this.onAvailable();
  }

  private get exhausted(): boolean {
    return this.spent >= (this.run.settings.maxPages ?? Infinity);
  }

  private add(host: string, pages: number): void {
    this.spent += pages;
    this.byHost.set(host, (this.byHost.get(host) ?? 0) + pages);
  }
}

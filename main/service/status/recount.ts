// Marking a million URLs as blocked takes many seconds, and reading them takes one. So while the rows of a large crawl
// follow a changed blacklist, its status counts them by the rules. Nothing of this is stored, so a kill cannot spoil it.
import { LRUCache } from 'lru-cache';
import { setImmediate } from 'node:timers/promises';
import type { Policy } from '../../crawl/admission/policy.ts';
import { ruleBlocking } from '../../crawl/admission/reconcile.ts';
import { noTotals, type Totals } from '../../model/totals.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';

/** Fewer are marked in a moment. */
export const MIN_RECOUNTED_URLS = 20_000;
const MAX_CRAWLS = 100;
/** Between two recounts of a running crawl, which needs the processor too. */
const REST_MS = 1000;

export async function needsRecount(views: StoreViews, policy: Policy): Promise<boolean> {
  if ((await views.notes()).blacklistApplied === policy.digests.blacklist) return false;
  return Object.values(await views.counts()).reduce((sum, count) => sum + count) >= MIN_RECOUNTED_URLS;
}

/** What the store's totals will be once its rows follow the blacklist. It does not matter how many do so already. */
export async function recount({ views, policy }: { views: StoreViews; policy: Policy }): Promise<Totals> {
  const { counts, revisits } = noTotals();
  for (let after: number | null = 0; after !== null; await setImmediate()) {
    const { rows, next } = await views.scanBriefly(after);
    for (const url of rows) {
      if (ruleBlocking(policy, url) !== null) counts.blocked++;
      else {
        counts[url.state]++;
        if (url.revisit) revisits[url.revisit]++;
      }
    }
    after = next;
  }
  return { counts, revisits };
}

interface Latest {
  blacklist: string;
  /** The store's totals when the recount began. While they stay the same, so does its result. */
  stored?: string;
  totals?: Totals;
  underWay?: Promise<unknown>;
  endedAt: number;
}

/** Gives the totals that a status shows, with at most one recount of a crawl's blacklist under way. */
export class Recounts {
  private readonly latest = new LRUCache<string, Latest>({ max: MAX_CRAWLS });

  /** `count` runs `recount` where it delays nothing else. */
  constructor(private readonly count: (crawl: string) => Promise<Totals>) {}

  /** Without `wait` it answers at once: with the last recount, or before the first with the store's totals. */
  async totals(crawl: string, views: StoreViews, policy: Policy, { wait }: { wait: boolean }): Promise<Totals> {
    if (!(await needsRecount(views, policy))) {
      this.latest.delete(crawl);
      return views.totals();
    }
    const totals = await views.totals();
    const [blacklist, stored] = [policy.digests.blacklist, JSON.stringify(totals)];
    const known = this.latest.get(crawl);
    const latest: Latest = known?.blacklist === blacklist ? known : { blacklist, endedAt: -Infinity };
    this.latest.set(crawl, latest);
    if (latest.stored !== stored && (wait || performance.now() > latest.endedAt + REST_MS))
      latest.underWay ??= this.refresh(crawl, latest, stored);
    if (wait) await latest.underWay;
    return latest.totals ?? totals;
  }

  private async refresh(crawl: string, latest: Latest, stored: string): Promise<void> {
    // It fails if the crawl is closed or its thread dies. The store's totals then stand in until the next try.
    latest.totals = await this.count(crawl).catch(() => undefined);
    latest.stored = latest.totals && stored;
    latest.underWay = undefined;
    latest.endedAt = performance.now();
  }
}

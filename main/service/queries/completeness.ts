import { LRUCache } from 'lru-cache';
import { setImmediate } from 'node:timers/promises';
import type { CheckedInput } from '../../../shared/commands.ts';
import type { Completeness } from '../../../shared/completeness.ts';
import { CompletenessCheck } from '../../replay/completeness/check.ts';
import type { OpenCrawl } from './readers.ts';

const MAX_KEPT_CHECKS = 4;

interface Kept {
  check: CompletenessCheck;
  /** The open crawl that it reads, and what that held when the check began. */
  views: OpenCrawl['views'];
  version: string;
  done: boolean;
  /** Two callers take turns, so that neither sees the end while the other is still within a page. */
  turn: Promise<unknown>;
}

async function versionOf({ views, policy }: OpenCrawl): Promise<string> {
  const { requests, recrawls, endedAt } = await views.notes();
  return JSON.stringify([requests, recrawls, endedAt, (await views.totals()).counts, policy.digests]);
}

async function advance(kept: Kept, deadline: number): Promise<void> {
  do {
    kept.done ||= !(await kept.check.step());
    // A search on this thread must not wait for a whole check.
    await setImmediate();
  } while (!kept.done && performance.now() < deadline);
}

/** A check reads every page, so it goes on from call to call, and its result stands until the crawl changes. */
export class CompletenessChecks {
  private readonly kept = new LRUCache<string, Kept>({ max: MAX_KEPT_CHECKS });

  async answer(open: OpenCrawl, input: CheckedInput<'checkCompleteness'>): Promise<Completeness> {
    const { crawl, offset, limit, withinMs = Infinity } = input;
    const deadline = performance.now() + withinMs;
    const [{ views }, version] = [open, await versionOf(open)];
    const earlier = this.kept.get(crawl);
    // A running crawl changes between any two calls, and would never let a check end.
    const goesOn = earlier?.views === views && (earlier.version === version || (!earlier.done && withinMs < Infinity));
    const kept = goesOn
      ? earlier
      : { check: new CompletenessCheck(open), views, version, done: false, turn: Promise.resolve() };
    this.kept.set(crawl, kept);
    await (kept.turn = kept.turn.then(() => advance(kept, deadline))).catch((error: unknown) => {
      this.kept.delete(crawl);
      throw error;
    });
    const { checkedPages, incompletePages, findings } = kept.check;
    const all = findings.sort((a, b) => Number(b.fetchable) - Number(a.fetchable) || b.pages - a.pages);
    const fetchable = all.filter((finding) => finding.fetchable).length;
    const missing = all.slice(offset, offset + limit);
    return { done: kept.done, checkedPages, incompletePages, total: all.length, fetchable, missing };
  }
}

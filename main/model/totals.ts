import { countFetched, noCounts, type Counts, type RevisitState } from '../../shared/urls.ts';

/** The URLs of a crawl, a host or a pattern. */
export interface Totals {
  counts: Counts;
  /** Those of the fetched URLs that have a revisit, by its state. Blocked URLs are left out. */
  revisits: Record<RevisitState, number>;
}

export const noTotals = (): Totals => ({
  counts: noCounts(),
  revisits: { queued: 0, fetching: 0, failed: 0, skipped: 0, held: 0 },
});

/** A page with such a revisit has not been asked for in this recrawl. */
export const UNREQUESTED_REVISITS: readonly RevisitState[] = ['queued', 'held', 'skipped'];

export const countWaitingRevisits = ({ revisits }: Totals): number => revisits.queued + revisits.fetching;

/** All that is in the queue, to be fetched for the first time or again. */
export const countQueued = ({ counts, revisits }: Totals): number => counts.queued + revisits.queued;

/** What counts against a page limit. A recrawl starts afresh: a page counts again once its revisit has ended. */
export function countSpent({ counts, revisits }: Totals): number {
  return UNREQUESTED_REVISITS.reduce(
    (spent, state) => spent - revisits[state],
    countFetched(counts) - revisits.fetching,
  );
}

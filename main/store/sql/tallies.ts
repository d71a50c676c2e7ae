import { noCounts, type Counts } from '../../../shared/urls.ts';
import { AMONG } from './fragments.ts';
import type { Queries } from './queries.ts';

/**
 * The `tallies` table holds counters that triggers keep up to date. These are the values of its `kind`, which says what
 * `owner` refers to. A count may be spread over several rows, so it is always summed.
 */
export const Tally = { crawl: 0, host: 1, pattern: 2, depth: 3, status: 4, change: 5 } as const;

/** Reads the counts of several owners at once. */
export async function countsOf(db: Queries, kind: number, owners: number[]): Promise<(owner: number) => Counts> {
  const rows = await db.all<{ owner: number; state: keyof Counts; n: number }>(
    `SELECT owner, state, sum(n) AS n FROM tallies WHERE kind = ? AND owner ${AMONG} GROUP BY owner, state`,
    ...[kind, JSON.stringify(owners)],
  );
  const counts = new Map<number, Counts>();
  for (const { owner, state, n } of rows) counts.set(owner, { ...(counts.get(owner) ?? noCounts()), [state]: n });
  return (owner) => counts.get(owner) ?? noCounts();
}

import { RevisitState, type UrlState } from '../../../shared/urls.ts';
import { noTotals, type Totals } from '../../model/totals.ts';
import { AMONG, oneOf } from './fragments.ts';
import type { Queries } from './queries.ts';

/**
 * The `tallies` table holds counters that triggers keep up to date. These are the values of its `kind`, which says what
 * `owner` refers to. A count may be spread over several rows, so it is always summed.
 */
export const Tally = { crawl: 0, host: 1, pattern: 2, depth: 3, status: 4, change: 5 } as const;

/** Revisits are counted beside the states of a crawl, a host or a pattern, so a URL that has one is in two rows. */
export const revisitTally = (state: RevisitState): string => `revisit-${state}`;

const REVISIT_STATES = new Map(RevisitState.options.map((state) => [revisitTally(state), state]));

/** SQL for the number of URLs in some rows of `tallies`. */
export const SUM_OF_URLS = `sum(iif(state ${oneOf([...REVISIT_STATES.keys()])}, 0, n))`;

/** Reads the totals of several owners at once. */
export async function totalsOf(db: Queries, kind: number, owners: number[]): Promise<(owner: number) => Totals> {
  const rows = await db.all<{ owner: number; state: UrlState; n: number }>(
    `SELECT owner, state, sum(n) AS n FROM tallies WHERE kind = ? AND owner ${AMONG} GROUP BY owner, state`,
    ...[kind, JSON.stringify(owners)],
  );
  const byOwner = new Map<number, Totals>();
  for (const { owner, state, n } of rows) {
    const totals = byOwner.get(owner) ?? noTotals();
    const revisit = REVISIT_STATES.get(state);
    if (revisit) totals.revisits[revisit] = n;
    else totals.counts[state] = n;
    byOwner.set(owner, totals);
  }
  return (owner) => byOwner.get(owner) ?? noTotals();
}

export const crawlTotals = async (db: Queries): Promise<Totals> => (await totalsOf(db, Tally.crawl, [0]))(0);

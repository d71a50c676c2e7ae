import type { PatternRow } from '../../shared/progress.ts';
import { countFetched, noCounts, UrlState } from '../../shared/urls.ts';

/** A pattern, or with `heading` the sum of its host's patterns. `pattern` is a rule for either. */
export type Line = PatternRow & { heading?: boolean };

/** Puts each host's patterns under a heading. Hosts come in the order of their first pattern. */
export function groupByHost(rows: PatternRow[]): Line[] {
  const groups = new Map<string, { sum: Line; members: PatternRow[] }>();
  for (const row of rows) {
    const { host } = row;
    const group = groups.get(host) ?? {
      sum: { host, pattern: host, counts: noCounts(), growth: 0, yield: null, heading: true },
      members: [],
    };
    groups.set(host, group);
    group.members.push(row);
    group.sum.growth += row.growth;
    for (const state of UrlState.options) group.sum.counts[state] += row.counts[state];
  }
  return [...groups.values()].flatMap(({ sum, members }) => [sum, ...members]);
}

const ENOUGH_FETCHES = 10;
const POOR_YIELD = 0.25;

/** Still growing, though what was fetched of it brought little. */
export function isSwelling({ counts, growth, yield: paid }: PatternRow): boolean {
  return (
    growth > 0 && counts.queued > 0 && countFetched(counts) >= ENOUGH_FETCHES && paid !== null && paid < POOR_YIELD
  );
}

import { noCounts, UrlState, type Counts } from '../../shared/urls.ts';

/** The number of URLs in all states together. */
export function sumCounts(counts: Counts): number {
  return UrlState.options.reduce((sum, state) => sum + counts[state], 0);
}

export function addCounts(rows: { counts: Counts }[]): Counts {
  const sum = noCounts();
  for (const { counts } of rows) for (const state of UrlState.options) sum[state] += counts[state];
  return sum;
}

/** Clamped at zero, since during a crawl `part` may have been counted later than `whole`. */
export function subtractCounts(whole: Counts, part: Counts): Counts {
  const rest = noCounts();
  for (const state of UrlState.options) rest[state] = Math.max(0, whole[state] - part[state]);
  return rest;
}

import type { FeedRow } from '../../shared/events.ts';

export const MAX_FEED_ROWS = 500;

/** `feed` is newest first and `arrived` oldest first. Each URL appears once in the result, in its latest state. */
export function extendFeed(feed: FeedRow[], arrived: FeedRow[]): FeedRow[] {
  if (arrived.length === 0) return feed;
  const latest = new Map<string, FeedRow>();
  for (const row of [...arrived.toReversed(), ...feed]) {
    if (latest.size === MAX_FEED_ROWS) break;
    if (!latest.has(row.url)) latest.set(row.url, row);
  }
  return [...latest.values()];
}

import type { FeedRow } from '../../shared/events.ts';

export const FEED_LENGTH = 500;

/** Puts rows that arrived, oldest first, on top of the feed. A URL stands once, with its latest state. */
export function extendFeed(feed: FeedRow[], arrived: FeedRow[]): FeedRow[] {
  if (arrived.length === 0) return feed;
  const latest = new Map<string, FeedRow>();
  for (const row of [...arrived.toReversed(), ...feed]) {
    if (latest.size === FEED_LENGTH) break;
    if (!latest.has(row.url)) latest.set(row.url, row);
  }
  return [...latest.values()];
}

import { expect, test } from 'vitest';
import { extendFeed, MAX_FEED_ROWS } from '../../../renderer/state/feed.ts';
import type { FeedRow } from '../../../shared/events.ts';

const row = (url: string, state: FeedRow['state'] = 'indexed'): FeedRow => ({
  url,
  state,
  reason: null,
  evidence: null,
  status: 200,
});

test('the feed shows a URL once, newest first, in its latest state', () => {
  expect(extendFeed([row('b'), row('a')], [row('c'), row('a', 'blocked')])).toEqual([
    row('a', 'blocked'),
    row('c'),
    row('b'),
  ]);
});

test('the feed is bounded, and drops the oldest', () => {
  const feed = extendFeed(
    [row('old')],
    Array.from({ length: MAX_FEED_ROWS + 50 }, (_, index) => row(String(index))),
  );
  expect(feed).toHaveLength(MAX_FEED_ROWS);
  expect(feed.at(-1)!.url).toBe('50');
});

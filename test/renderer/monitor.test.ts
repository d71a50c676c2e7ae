import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeTicks, toTimeline } from '../../renderer/monitor/timeline.ts';
import { layOutTiles } from '../../renderer/monitor/treemap.ts';
import { extendFeed, FEED_LENGTH } from '../../renderer/state/feed.ts';
import type { FeedRow } from '../../shared/events.ts';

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
    Array.from({ length: FEED_LENGTH + 50 }, (_, index) => row(String(index))),
  );
  expect(feed).toHaveLength(FEED_LENGTH);
  expect(feed.at(-1)!.url).toBe('50');
});

test('a timeline gives rates over running time, with no gap for a pause', () => {
  const sample = { fetched: 0, duplicate: 0, redirected: 0, failed: 0, queued: 9, held: 0, responseMs: null };
  const points = toTimeline([
    { ...sample, at: 0, seconds: 2, indexed: 10 },
    { ...sample, at: 86_400_000, seconds: 4, indexed: 4 },
  ]);
  expect(points.map(({ elapsed, indexed, queued }) => [elapsed, indexed, queued])).toEqual([
    [0, 5, 9],
    [2, 5, 9],
    [6, 1, 9],
  ]);
});

test('ticks are round and few, for a moment or for a month', () => {
  expect(timeTicks(134, 5)).toEqual([0, 30, 60, 90, 120]);
  fc.assert(fc.property(fc.integer({ min: 0, max: 30 * 86_400 }), (end) => timeTicks(end, 6).length <= 7));
});

test('tiles have areas in proportion, lie inside the picture and do not overlap', () => {
  const SLACK = 1e-6;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 30 }), (weights) => {
      const total = weights.reduce((sum, weight) => sum + weight);
      const tiles = layOutTiles(weights, { width: 600, height: 200 });
      expect(tiles).toHaveLength(weights.length);
      for (const [index, a] of tiles.entries()) {
        expect((a.width * a.height) / (600 * 200)).toBeCloseTo(weights[index]! / total, 6);
        expect(Math.max(a.left + a.width - 600, a.top + a.height - 200, -a.left, -a.top)).toBeLessThan(SLACK);
        for (const b of tiles.slice(0, index)) {
          const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
          const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
          expect(Math.min(across, down)).toBeLessThan(SLACK);
        }
      }
    }),
  );
});

test('a crawl with no URLs has no tiles, and a panel not yet measured has empty ones', () => {
  expect(layOutTiles([], { width: 600, height: 200 })).toEqual([]);
  expect(layOutTiles([3, 1], { width: 0, height: 0 })).toEqual(Array(2).fill({ left: 0, top: 0, width: 0, height: 0 }));
});

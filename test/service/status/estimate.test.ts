import { expect, test } from 'vitest';
import { secondsLeft } from '../../../main/service/status/estimate.ts';
import type { Wait } from '../../../shared/progress.ts';
import { UrlState, type Counts } from '../../../shared/urls.ts';

const none = Object.fromEntries(UrlState.options.map((state) => [state, 0])) as Counts;
const host = (queued: number, gapMs: number, wait: Wait | null = null) => ({
  counts: { ...none, queued },
  revisits: 0,
  gapMs,
  wait,
});

test('a crawl lasts at least as long as the queue of its slowest host', () => {
  expect(secondsLeft(60, [host(500, 100), host(300, 10_000)])).toBe(3000);
  expect(secondsLeft(60, [host(500, 100)])).toBe(60);
});

test('a host that will not be crawled adds nothing, and a growing frontier has no estimate', () => {
  expect(secondsLeft(60, [host(300, 10_000, { kind: 'parked', until: null })])).toBe(60);
  expect(secondsLeft(null, [host(300, 10_000)])).toBeNull();
});

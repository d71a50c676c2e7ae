import { expect, test } from 'vitest';
import { progressLine } from '../../main/cli/progress-display.ts';
import type { Status } from '../../shared/progress.ts';
import { UrlState } from '../../shared/urls.ts';

const counts = Object.fromEntries(UrlState.options.map((state) => [state, 12_345]));
const timeLeft = { minSeconds: 100, maxSeconds: 200, host: 'a.org', limit: null };
const status = { phase: 'running', counts, elapsedMs: 61_000, pagesPerSecond: 8, timeLeft } as Status;

test('on a narrow terminal the lesser counts give way to the rate and the estimate', () => {
  expect(progressLine(status, [], 79)).toBe('01:01  12,345 indexed  8.0 pages/s  1–4 min left, decided by a.org');
  expect(progressLine(status, [])).toContain('12,345 skipped  8.0 pages/s');
  expect(progressLine(status, [], 20)).toHaveLength(20);
});

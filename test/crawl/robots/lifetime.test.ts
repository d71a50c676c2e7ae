import { expect, test } from 'vitest';
import { robotsLifetimeMs } from '../../../main/crawl/robots/lifetime.ts';

const now = Date.UTC(2030, 0, 1, 12);
const inMinutes = (minutes: number) => new Date(now + minutes * 60_000).toUTCString();
const DAY = 24 * 60;

test.each<[Record<string, string>, number]>([
  [{}, DAY],
  [{ 'cache-control': 'public' }, DAY],
  [{ 'cache-control': 'public, Max-Age=120' }, 2],
  [{ 'cache-control': 's-maxage=60' }, DAY],
  [{ 'cache-control': 'max-age=3600', age: '600' }, 50],
  [{ 'cache-control': 'max-age=31536000' }, DAY],
  [{ 'cache-control': 'max-age=0' }, 10],
  [{ 'cache-control': 'max-age=3600, no-cache' }, 10],
  [{ 'cache-control': 'no-store' }, 10],
  [{ 'cache-control': 'max-age=60', expires: inMinutes(90) }, 1],
  [{ expires: inMinutes(90) }, 90],
  [{ expires: 'Tue Jan  1 12:30:00 2030' }, 30],
  [{ expires: inMinutes(-55), date: inMinutes(-60) }, 5],
  [{ expires: inMinutes(-1) }, 10],
  [{ expires: '0' }, 10],
])('%j is good for %i minutes', (headers, minutes) => {
  expect(robotsLifetimeMs(Object.entries(headers), now)).toBe(minutes * 60_000);
});

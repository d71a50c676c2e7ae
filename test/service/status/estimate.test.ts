import { describe, expect, test } from 'vitest';
import { HostMeter } from '../../../main/crawl/engine/host-meter.ts';
import { crawlTimeLeft, hostTimeLeft, slowestHost } from '../../../main/service/status/estimate.ts';
import type { Wait } from '../../../shared/progress.ts';
import { describeRange, describeTimeLeft } from '../../../shared/text/time-left.ts';
import { noCounts } from '../../../shared/urls.ts';

function host(queued: number, gapMs: number, foundPerPage = 0, wait: Wait | null = null) {
  const rates = { intervalMs: gapMs, silentMs: 0, errorShare: 0, pages: 100, foundPerPage, tooDeep: 0 };
  return { counts: { ...noCounts(), queued }, revisits: 0, gapMs, leastGapMs: gapMs, rates, wait };
}

const crawlOf = (hosts: Record<string, ReturnType<typeof host>>) =>
  slowestHost(Object.entries(hosts).map(([name, row]) => ({ host: name, timeLeft: hostTimeLeft(row, null, 0) })));

test('a crawl lasts as long as its slowest host, not its largest', () => {
  expect(crawlOf({ large: host(5000, 100), slow: host(300, 10_000) })).toEqual({
    host: 'slow',
    limit: null,
    minSeconds: 2700,
    maxSeconds: 3600,
  });
});

test('a parked host adds nothing, and one that was told to wait adds the wait', () => {
  expect(crawlOf({ parked: host(300, 10_000, 0, { kind: 'parked', until: null }) })).toBeNull();
  expect(crawlOf({ told: host(10, 100, 0, { kind: 'retry-after', until: 600_000 }) })?.minSeconds).toBe(600);
});

test('a host that refills its queue leaves the range open, unless it is small beside the slowest', () => {
  expect(crawlOf({ a: host(100, 1000), growing: host(200, 1000, 1.5) })).toMatchObject({
    host: 'growing',
    maxSeconds: null,
  });
  expect(crawlOf({ a: host(10_000, 1000), growing: host(2, 1000, 1) })).toMatchObject({
    host: 'a',
    maxSeconds: 12_000,
  });
});

test('a limit that comes first decides', () => {
  const growing = crawlOf({ a: host(1000, 1000, 2) });
  const status = { counts: { ...noCounts(), indexed: 100 }, revisits: 0, pagesPerSecond: 1 };

  expect(crawlTimeLeft(growing, status, { maxPages: null }, null).secondsLeft).toBeNull();
  expect(crawlTimeLeft(growing, status, { maxPages: null }, 60)).toEqual({
    timeLeft: { minSeconds: 60, maxSeconds: 60, host: null, limit: 'time' },
    secondsLeft: 60,
  });
  expect(crawlTimeLeft(growing, status, { maxPages: 200 }, 600).timeLeft).toMatchObject({
    limit: 'pages',
    maxSeconds: 120,
  });
  expect(hostTimeLeft(host(1000, 1000, 2), 10, 0)).toEqual({ minSeconds: 9, maxSeconds: 12 });
});

describe('all through a simulated crawl of 2,000 pages, the range holds the true time', () => {
  const PAGES = 2000;
  const sites: Record<string, (page: number) => number> = {
    'one list of everything': (page) => (page === 0 ? PAGES : 0),
    'a tree': () => 10,
    'a thin tree': () => 2,
    'a chain': () => 1,
    'a pager with ten entries a page': (page) => (page % 11 === 0 ? 11 : 0),
  };

  test.each(Object.entries(sites))('%s', (_, linksOf) => {
    const meter = new HostMeter();
    let [known, now, misses] = [1, 0, 0];
    for (let page = 0; page < PAGES - 1; page++) {
      meter.requested((now += page % 7 === 0 ? 1600 : 1000), false);
      meter.fetched();
      const found = Math.min(linksOf(page), PAGES - known);
      meter.found(found);
      known += found;
      const range = hostTimeLeft({ ...host(known - page - 1, 1000), rates: meter.rates(now) }, null, now)!;
      const seconds = (PAGES - page - 1) * (1 + 0.6 / 7);
      if (seconds < range.minSeconds || seconds > (range.maxSeconds ?? Infinity)) misses++;
    }
    expect(misses / PAGES).toBeLessThan(0.05);
  });
});

test.each([
  [200, 420, '3–7 min', '3~7분'],
  [42, 170, '40 s–3 min', '40초~3분'],
  [2, 18, 'under 20 s', '20초 이내'],
  [3000, 9000, '50 min–3 h', '50분~3시간'],
  [310, null, '5 min or more', '5분 이상'],
  [600, 600, '10 min', '10분'],
])('%s to %s seconds reads "%s"', (minSeconds, maxSeconds, en, ko) => {
  const range = { minSeconds, maxSeconds };
  expect([describeRange(range, 'en'), describeRange(range, 'ko')]).toEqual([en, ko]);
});

test('the sentence names the host', () => {
  const timeLeft = { minSeconds: 200, maxSeconds: 420, host: 'a.org', limit: null };
  expect(describeTimeLeft(timeLeft, 'en')).toBe('3–7 min left, decided by a.org');
  expect(describeTimeLeft({ ...timeLeft, maxSeconds: null }, 'en')).toBe('3 min or more left, decided by a.org');
});

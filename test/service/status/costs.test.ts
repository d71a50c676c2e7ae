import { expect, test } from 'vitest';
import type { TrafficRow } from '../../../main/model/traffic.ts';
import { rankCosts } from '../../../main/service/status/costs.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { shownStanding } from '../../../shared/trap-standing.ts';
import { pattern } from '../../renderer/screens/rows.ts';

function row(path: string, useful: number, wasted: number, entered = 0): TrafficRow {
  const requests = useful + wasted;
  return { host: 'a.org', pattern: `a.org${path}`, requests, useful, wasted, entered, left: requests };
}

function traffic(...rows: TrafficRow[]) {
  const sum = (figure: 'requests' | 'useful' | 'wasted') => rows.reduce((total, each) => total + each[figure], 0);
  return {
    seconds: 60,
    trendSeconds: 20,
    rows,
    requests: sum('requests'),
    useful: sum('useful'),
    wasted: sum('wasted'),
  };
}

test('filters that are too small one by one add up to the costliest row, with the whole of their queue', () => {
  const filters = ['a', 'b', 'c', 'd', 'e', 'f'].map((name) => row(`/shop?${name}={any}`, 0, 5, 25));
  const patterns = ['a', 'z'].map((name) => pattern('a.org', `/shop?${name}={any}`, { queued: 200 }));

  const costs = rankCosts({ traffic: [traffic(row('/post/{n}', 10, 0), ...filters)], patterns, traps: [] }, 10);

  expect(costs.patterns).toMatchObject([
    { rule: 'a.org/shop?{...}', share: 0.75, wasted: 30, queued: 400, queueTrend: 360, swelling: true },
    { rule: 'a.org/post/{n}', share: 0.25, useful: 10, swelling: false },
  ]);
});

test('a trap as wide as its host takes only the patterns where it holds URLs', () => {
  const wide = 'a.org/{...}';
  const trap = { id: 't', host: 'a.org', pattern: wide, suggestedRule: wide, takesRealPages: true, standing: 'held' };
  const patterns = [pattern('a.org', '/x/{date}', { held: 3 }), pattern('a.org', '/post/{n}', { queued: 9 })];
  const recent = traffic(row('/x/{date}', 0, 4), row('/post/{n}', 9, 0));

  const costs = rankCosts({ traffic: [recent], patterns, traps: [trap as TrapRow] }, 10);

  expect(costs.patterns.map(({ trap, requests }) => [trap, requests])).toEqual([
    [null, 9],
    ['t', 4],
  ]);
});

test('the workers of a cluster add up, and a small wasteful row is listed past the limit', () => {
  const workers = [
    traffic(row('/a/{n}', 5, 0), row('/b/{n}', 8, 0)),
    traffic(row('/a/{n}', 5, 0), row('/c/{n}', 0, 2)),
  ];

  const { requests, patterns } = rankCosts({ traffic: workers, patterns: [], traps: [] }, 1);

  expect([requests, ...patterns.map(({ rule, share }) => `${rule} ${share}`)]).toEqual([
    20,
    'a.org/a/{n} 0.5',
    'a.org/c/{n} 0.1',
  ]);
});

test('a trap is called held only while nothing of it is queued', () => {
  const standings = [{ queued: 0 }, { queued: 6, queuedSamples: 6 }, { queued: 6, queuedSamples: 0 }].map((queue) =>
    shownStanding({ standing: 'held', ruling: null, ...queue }),
  );
  expect(standings).toEqual(['held', 'sampling', 'partly-held']);
});

test('a section that wastes over half of its requests is swelling only while its queue grows', () => {
  const recent = traffic(row('/growing/{n}', 8, 12, 90), row('/steady/{n}', 7, 12, 19));
  const patterns = ['growing', 'steady'].map((name) => pattern('a.org', `/${name}/{n}`, { queued: 200 }));

  const costs = rankCosts({ traffic: [recent], patterns, traps: [] }, 10);

  expect(costs.patterns.map(({ swelling }) => swelling)).toEqual([true, false]);
});

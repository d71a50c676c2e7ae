import { listConcerns, rowsToWatch } from '../../../renderer/screens/monitor/concerns.ts';
import { fitSections, groupSections } from '../../../renderer/screens/monitor/host-groups.ts';
import type { CostRow } from '../../../shared/costs.ts';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { findSections } from '../../../renderer/screens/monitor/sections.ts';
import { timeTicks, toTimeline } from '../../../renderer/screens/monitor/timeline.ts';
import { layOutTiles } from '../../../renderer/screens/monitor/treemap.ts';
import { sumCounts } from '../../../renderer/util/counts.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { noCounts } from '../../../shared/urls.ts';
import { pattern } from './rows.ts';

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

test('tiles have areas in proportion, lie inside the box and do not overlap', () => {
  const EPSILON = 1e-6;
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: 30 }), (weights) => {
      const total = weights.reduce((sum, weight) => sum + weight);
      const tiles = layOutTiles(weights, { width: 600, height: 200 });
      expect(tiles).toHaveLength(weights.length);
      for (const [index, a] of tiles.entries()) {
        expect((a.width * a.height) / (600 * 200)).toBeCloseTo(weights[index]! / total, 6);
        expect(Math.max(a.left + a.width - 600, a.top + a.height - 200, -a.left, -a.top)).toBeLessThan(EPSILON);
        for (const b of tiles.slice(0, index)) {
          const across = Math.min(a.left + a.width, b.left + b.width) - Math.max(a.left, b.left);
          const down = Math.min(a.top + a.height, b.top + b.height) - Math.max(a.top, b.top);
          expect(Math.min(across, down)).toBeLessThan(EPSILON);
        }
      }
    }),
  );
});

test('a crawl with no URLs has no tiles, and a panel not yet measured has empty ones', () => {
  expect(layOutTiles([], { width: 600, height: 200 })).toEqual([]);
  expect(layOutTiles([3, 1], { width: 0, height: 0 })).toEqual(Array(2).fill({ left: 0, top: 0, width: 0, height: 0 }));
});

describe('the sections of the treemap', () => {
  const facets = Array.from({ length: 100 }, (_, index) => pattern('a.org', `/shop?f${index}`, { held: 3 }));
  const patterns = [
    pattern('a.org', '/docs/{n}', { indexed: 200 }),
    ...facets,
    pattern('a.org', '/about', { indexed: 1 }),
    pattern('a.org', '/x/y', { failed: 1 }),
  ];

  test('group small patterns, so that facets show as one large section', () => {
    expect(findSections(patterns, []).map(({ name, counts }) => [name, sumCounts(counts)])).toEqual([
      ['a.org/shop?…', 300],
      ['a.org/docs/{n}', 200],
      ['a.org/…', 2],
    ]);
  });

  test('count the URLs of a host beyond the patterns that were loaded', () => {
    const hosts = [{ host: 'a.org', counts: { ...noCounts(), indexed: 201, queued: 9000 } }];
    expect(findSections(patterns.slice(0, 1), [], hosts)).toMatchObject([
      { name: 'a.org/…', pattern: undefined, counts: { indexed: 201, queued: 9000 } },
    ]);
  });

  test('give a trap the patterns that it holds, until it is reviewed', () => {
    const trap = { id: 't', host: 'a.org', pattern: 'a.org/shop?{...}', standing: 'held', ruling: null } as TrapRow;
    expect(findSections(patterns, [trap])[0]).toMatchObject({ trap: 't', name: trap.pattern, counts: { held: 300 } });
    expect(
      findSections(patterns, [{ ...trap, ruling: { action: 'allowed', own: true, rule: '' } }])[0]!.trap,
    ).toBeUndefined();
  });
});

test('the treemap keeps each host’s sections together, and a host with little room still adds up', () => {
  const groups = groupSections(
    [
      ...['a.org', 'b.org'].map((host) => pattern(host, '/post/{n}', { indexed: 50 })),
      pattern('b.org', '/tag/{name}', { indexed: 30 }),
      pattern('b.org', '/x/{n}', { queued: 20 }),
    ],
    [],
  );

  expect(groups.map(({ host, sections }) => `${host} ${sections.length}`)).toEqual(['b.org 3', 'a.org 1']);
  expect(fitSections(groups[0]!, 2).map(({ name, counts }) => `${name} ${sumCounts(counts)}`)).toEqual([
    'b.org/post/{n} 50',
    'b.org/… 50',
  ]);
});

test('"Needs a look" puts what wastes most now first, whether it is a trap or a swelling section', () => {
  const trap = (id: string, fetched: number) => ({ id, fetched, standing: 'held', ruling: null }) as TrapRow;
  const costs = [
    { rule: 'fine', trap: null, requests: 90, wasted: 0, swelling: false },
    { rule: 'swelling', trap: null, requests: 40, wasted: 38, swelling: true },
    { rule: 'x', trap: 'active', requests: 9, wasted: 9, swelling: true },
  ] as CostRow[];

  const concerns = listConcerns([trap('small', 5), trap('large', 150), trap('active', 20)], costs);

  expect(concerns.map(({ id }) => id)).toEqual(['swelling', 'active', 'large', 'small']);
});

test('a swelling host needs a look unless one of its patterns says why it swells', () => {
  const row = (host: string, rule: string, swelling: boolean) => ({ host, rule, swelling, trap: null }) as CostRow;
  const patterns = [row('a.org', 'a.org/{date}', true), row('b.org', 'b.org/shop/red/{name}', false)];
  const hosts = [row('a.org', 'a.org', true), row('b.org', 'b.org', true), row('c.org', 'c.org', false)];

  expect(listConcerns([], rowsToWatch({ patterns, hosts })).map(({ id }) => id)).toEqual(['a.org/{date}', 'b.org']);
});

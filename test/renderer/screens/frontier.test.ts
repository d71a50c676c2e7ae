import { expect, test } from 'vitest';
import { groupByHost, isSwelling } from '../../../renderer/screens/frontier/grouping.ts';
import type { TrapRow } from '../../../shared/rules.ts';
import { noCounts } from '../../../shared/urls.ts';
import { pattern } from './rows.ts';

test("the frontier puts each host's patterns under its total", () => {
  const lines = groupByHost(
    [
      pattern('a.org', '/{n}', { queued: 9 }),
      pattern('b.org', '/', { queued: 5 }),
      pattern('a.org', '/x', { queued: 2 }),
    ],
    [{ host: 'b.org', counts: { ...noCounts(), queued: 700 } }],
  );
  expect(lines.map((line) => [line.pattern, line.counts.queued])).toEqual([
    ['a.org', 11],
    ['a.org/{n}', 9],
    ['a.org/x', 2],
    ['b.org', 700],
    ['b.org/', 5],
  ]);
});

test('a host with many patterns leaves space for the others, unless it is alone', () => {
  const facets = Array.from({ length: 30 }, (_, index) => pattern('a.org', `/shop?f${index}`, { queued: 2 }));
  expect(groupByHost([...facets, pattern('b.org', '/', {})], []).slice(9, 11)).toMatchObject([
    { kind: 'rest', counts: { queued: 44 } },
    { kind: 'host', host: 'b.org' },
  ]);
  expect(groupByHost(facets, [])).toHaveLength(31);
});

test("a host's yield is that of its patterns, weighted by their fetches", () => {
  const rows = [
    pattern('a.org', '/a/{n}', { indexed: 10 }, { yield: 1 }),
    pattern('a.org', '/b/{n}', { duplicate: 30 }, { yield: 0 }),
    pattern('b.org', '/{n}', { queued: 5 }),
  ];
  expect(groupByHost(rows, []).map((line) => line.yield)).toEqual([0.25, 1, 0, null, null]);
});

test("a trap's many patterns are one line of the frontier", () => {
  const trap = { id: 't', host: 'a.org', pattern: 'a.org/files/{...}', standing: 'held', ruling: null } as TrapRow;
  const cycles = ['/files/a/', '/files/a/a/'].map((path) => pattern('a.org', path, { held: 2 }));
  expect(groupByHost([...cycles, pattern('a.org', '/docs', { indexed: 1 })], [], [trap]).slice(1)).toMatchObject([
    { kind: 'trap', pattern: trap.pattern, counts: { held: 4 } },
    { kind: 'pattern', pattern: 'a.org/docs' },
  ]);
});

test('a pattern swells when it grows with a low yield, but not after only a few fetches', () => {
  expect(isSwelling(pattern('a.org', '/{date}', { queued: 40, duplicate: 30 }, { yield: 0.1 }))).toBe(true);
  expect(isSwelling(pattern('a.org', '/{n}', { queued: 40, indexed: 30 }, { yield: 1 }))).toBe(false);
  expect(isSwelling(pattern('a.org', '/{n}', { queued: 40, duplicate: 2 }, { yield: 0 }))).toBe(false);
});

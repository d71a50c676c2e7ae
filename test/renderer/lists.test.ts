import { describe, expect, test } from 'vitest';
import { rulesCovering } from '../../renderer/blacklist/suggestions.ts';
import { groupByHost, isSwelling } from '../../renderer/frontier/grouping.ts';
import { excerpt } from '../../renderer/hosts/excerpt.ts';
import { findRegions } from '../../renderer/monitor/regions.ts';
import { sumCounts } from '../../renderer/state/counts.ts';
import { keepOrder } from '../../renderer/ui/steady.ts';
import type { PatternRow } from '../../shared/progress.ts';
import type { TrapRow } from '../../shared/rules.ts';
import { noCounts, type Counts } from '../../shared/urls.ts';

function pattern(host: string, path: string, counts: Partial<Counts>, rest: Partial<PatternRow> = {}): PatternRow {
  return { host, pattern: host + path, counts: { ...noCounts(), ...counts }, growth: 1, yield: null, ...rest };
}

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

test('a host with many patterns leaves room for the others, unless it is alone', () => {
  const facets = Array.from({ length: 30 }, (_, index) => pattern('a.org', `/shop?f${index}`, { queued: 2 }));
  expect(groupByHost([...facets, pattern('b.org', '/', {})], []).slice(9, 11)).toMatchObject([
    { kind: 'rest', counts: { queued: 44 } },
    { kind: 'host', host: 'b.org' },
  ]);
  expect(groupByHost(facets, [])).toHaveLength(31);
});

test("a host's yield is that of its patterns, weighed by their fetches", () => {
  const rows = [
    pattern('a.org', '/a/{n}', { indexed: 10 }, { yield: 1 }),
    pattern('a.org', '/b/{n}', { duplicate: 30 }, { yield: 0 }),
    pattern('b.org', '/{n}', { queued: 5 }),
  ];
  expect(groupByHost(rows, []).map((line) => line.yield)).toEqual([0.25, 1, 0, null, null]);
});

test("a trap's many patterns are one line of the frontier", () => {
  const trap = { id: 't', host: 'a.org', pattern: 'a.org/files/{...}', standing: 'held', ruling: null } as TrapRow;
  const turns = ['/files/a/', '/files/a/a/'].map((path) => pattern('a.org', path, { held: 2 }));
  expect(groupByHost([...turns, pattern('a.org', '/docs', { indexed: 1 })], [], [trap]).slice(1)).toMatchObject([
    { kind: 'trap', pattern: trap.pattern, counts: { held: 4 } },
    { kind: 'pattern', pattern: 'a.org/docs' },
  ]);
});

describe('the picture of the site', () => {
  const facets = Array.from({ length: 100 }, (_, index) => pattern('a.org', `/shop?f${index}`, { held: 3 }));
  const patterns = [
    pattern('a.org', '/docs/{n}', { indexed: 200 }),
    ...facets,
    pattern('a.org', '/about', { indexed: 1 }),
    pattern('a.org', '/x/y', { failed: 1 }),
  ];

  test('gathers small patterns, so that facets show as one large part', () => {
    expect(findRegions(patterns, []).map(({ name, counts }) => [name, sumCounts(counts)])).toEqual([
      ['a.org/shop?…', 300],
      ['a.org/docs/{n}', 200],
      ['a.org/…', 2],
    ]);
  });

  test('counts what a host has beyond the patterns that were read', () => {
    const hosts = [{ host: 'a.org', counts: { ...noCounts(), indexed: 201, queued: 9000 } }];
    expect(findRegions(patterns.slice(0, 1), [], hosts)).toMatchObject([
      { name: 'a.org/…', pattern: undefined, counts: { indexed: 201, queued: 9000 } },
    ]);
  });

  test('gives a trap the patterns that it holds, until it is dealt with', () => {
    const trap = { id: 't', host: 'a.org', pattern: 'a.org/shop?{...}', standing: 'held', ruling: null } as TrapRow;
    expect(findRegions(patterns, [trap])[0]).toMatchObject({ trap: 't', name: trap.pattern, counts: { held: 300 } });
    expect(findRegions(patterns, [{ ...trap, ruling: { action: 'allowed', rule: '' } }])[0]!.trap).toBeUndefined();
  });
});

test('a pattern swells when it grows without paying, and not before there is evidence', () => {
  expect(isSwelling(pattern('a.org', '/{date}', { queued: 40, duplicate: 30 }, { yield: 0.1 }))).toBe(true);
  expect(isSwelling(pattern('a.org', '/{n}', { queued: 40, indexed: 30 }, { yield: 1 }))).toBe(false);
  expect(isSwelling(pattern('a.org', '/{n}', { queued: 40, duplicate: 2 }, { yield: 0 }))).toBe(false);
});

test('steady rows keep their places and take their new values', () => {
  expect(keepOrder(['a1', 'b1'], ['c1', 'b2'], (row) => row[0]!)).toEqual(['a1', 'b2']);
});

test('the rules offered for a URL widen from itself to its host', () => {
  expect(rulesCovering('http://a.org:81/docs/7?x=/y', 'a.org:81/docs/{n}?x').map(([, rule]) => rule)).toEqual([
    'exact:http://a.org:81/docs/7?x=/y',
    'a.org:81/docs/{n}?x',
    'http://a.org:81/docs/',
    'a.org:81',
  ]);
});

test('a long robots.txt is shown in part, but never without the line that decided', () => {
  const file = Array.from({ length: 5000 }, (_, index) => `Disallow: /${index + 1}`).join('\r\n');
  const { lines, leftOut } = excerpt(file, [4321]);
  expect(lines).toContainEqual({ number: 4321, text: 'Disallow: /4321' });
  expect([lines.length, leftOut]).toEqual([205, 4795]);
});

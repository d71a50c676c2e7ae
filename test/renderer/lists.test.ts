import { expect, test } from 'vitest';
import { rulesCovering } from '../../renderer/blacklist/suggestions.ts';
import { groupByHost, isSwelling } from '../../renderer/frontier/grouping.ts';
import { excerpt } from '../../renderer/hosts/excerpt.ts';
import { keepOrder } from '../../renderer/ui/steady.ts';
import type { PatternRow } from '../../shared/progress.ts';
import { noCounts, type Counts } from '../../shared/urls.ts';

function pattern(host: string, path: string, counts: Partial<Counts>, rest: Partial<PatternRow> = {}): PatternRow {
  return { host, pattern: host + path, counts: { ...noCounts(), ...counts }, growth: 1, yield: null, ...rest };
}

test("the frontier puts each host's patterns under their sum", () => {
  const lines = groupByHost([
    pattern('a.org', '/{n}', { queued: 9 }),
    pattern('b.org', '/', { queued: 5 }),
    pattern('a.org', '/x', { queued: 2 }),
  ]);
  expect(lines.map((line) => [line.pattern, line.counts.queued])).toEqual([
    ['a.org', 11],
    ['a.org/{n}', 9],
    ['a.org/x', 2],
    ['b.org', 5],
    ['b.org/', 5],
  ]);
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

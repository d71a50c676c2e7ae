import { expect, test } from 'vitest';
import { listPresets } from '../../../main/crawl/lists/presets.ts';
import { readRuleList, writeRuleList } from '../../../main/crawl/lists/rule-list.ts';
import { RuleSet } from '../../../main/crawl/rules/rule-set.ts';
import { ruleWarnings } from '../../../main/crawl/rules/rule-warnings.ts';
import { compileRule } from '../../../main/crawl/rules/rule.ts';
import { toAddress } from '../../../main/url/canonical.ts';

const at = (url: string) => toAddress(url, 'http://example.org/')!;

test.each([
  ['/catalog/item/{n}', '/catalog/item/7', '/catalog/item/new'],
  ['/list?page={n>5}', '/list?page=6', '/list?page=5'],
  ['/게시판/{n}/{...}', '/게시판/7/a/b', '/게시판/a/b'],
])('%s, typed as the window shows it, is that pattern on any host', (typed, taken, left) => {
  const rule = compileRule(typed);

  expect(rule.text).toBe(compileRule(`{any}${typed}`).text);
  expect([taken, `https://b.test${taken}`, left].map((url) => rule.matches(at(url)))).toEqual([true, true, false]);
});

test.each([
  ['/search?q={name}', '/search?q={name}', '/search?q=shoes'],
  ['/events/%7Bdate%7D', '/events/{date}', '/events/2030-01-02'],
  ['*/a/{num}', '/a/{num}', '/a/7'],
  ['/list?f=[0-9]', '/list?f=[0-9]', '/list?f=7'],
])('the saved rule %s keeps its meaning, also through an export', (rule, taken, left) => {
  const { entries } = readRuleList(writeRuleList([{ rule, note: '' }]), 'exported');

  for (const set of [new RuleSet([rule]), new RuleSet(entries.map(({ text }) => text))])
    expect([taken, left].map((url) => set.firstMatch(at(url)) !== undefined)).toEqual([true, false]);
});

test.each([
  '/a/{num}',
  'a.test/{N}',
  'a.test/{n}/{slug}',
  '/a/{n',
  '/a/n}',
  '/a/{{n}}',
  '/a/{…}',
  '/a/{n<5}',
  '/a/{}',
  '/{...}/a',
])('the placeholder in %s is refused', (typed) =>
  expect(() => compileRule(typed)).toThrow(expect.objectContaining({ code: 'bad-placeholder' })),
);

test.each([
  '/item/\\d+',
  '^https://a',
  '.*print.*',
  '*\\.pdf',
  '/p/[0-9]+',
  '/(tag|author)/',
  '/a/[^/]+',
  '/a/.+',
  '/a|/b',
])('the expression %s needs re:', (typed) => {
  expect(() => compileRule(typed)).toThrow('Put re: before it');
  expect(compileRule(`exact:a.test/${typed}`).text).toMatch(/^exact:/);
});

test.each(['*/{{url}}*', '/${id}', '/a?f={"a":1}', '/wiki/C++', '/a_(b)', '/?f[]=a|b', '[::1]', 'a.test/(a|b)/{n}'])(
  '%s is taken as it is',
  (typed) => expect(compileRule(typed).text).not.toContain('{any}'),
);

const codes = (rule: string) => ruleWarnings([compileRule(rule).text], ['http://a.test/docs/']).map(({ code }) => code);

test.each([
  ...['*', '/', '/*', '*/*', 're:.', 're:^', 'https://*', '/{...}'].map((rule) => [rule, 'rule-takes-everything']),
  ...['a.test', '/docs', '*docs*'].map((rule) => [rule, 'rule-takes-root']),
  ...['a.test/item/{n}/*', '*/item/{n}'].map((rule) => [rule, 'star-with-placeholder']),
  ...['/*.pdf$', '/print/.*'].map((rule) => [rule, 'sign-is-text']),
])('%s gets the warning %s', (rule, code) => {
  expect(codes(rule)).toEqual([code]);
});

test('no preset, and no rule below a root, gets a warning', () => {
  const rules = listPresets().flatMap((preset) => preset.rules.map(({ rule }) => rule));

  expect([...rules, '/docs/old/', '*?*', 'b.test'].flatMap(codes)).toEqual([]);
});

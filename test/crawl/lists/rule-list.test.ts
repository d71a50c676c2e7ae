import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readRuleList, writeRuleList } from '../../../main/crawl/lists/rule-list.ts';
import { compileRule } from '../../../main/crawl/rules/rule.ts';

function rulesOf(source: string | Uint8Array) {
  const { entries, problems } = readRuleList(source, 'rules.txt');
  return [...entries.map(({ text, note }) => [text, note]), ...problems.map(({ message }) => message)];
}

const rules = ['re:/p/\\d{2,4};x#y', 'example.org', '*/print/*', 'param:ids=1,2', '/a,b/', 'example.org/e/{date}'];
const clean = rules.map((rule) => [rule, '']);

test.each([
  ['as it is', rules.join('\n')],
  ['from Notepad', Buffer.from(`\ufeff# Mine\r\n\r\n ${rules.join(' \r\n')}\r\n`, 'utf16le')],
  ['under a header', `rule\n${rules.join('\n')}`],
  ['under a title', `Things we block, 2030\n${rules.join('\n')}`],
  ['under a one-word title', `Exclusions\n${rules.join('\n')}`],
  ['in quotes', rules.map((rule) => `"${rule}"`).join('\n')],
  ['in a table', `Added,Rule\n${rules.map((rule) => `2030/01/02,"${rule}"`).join('\n')}`],
  ['in a table with no header', rules.map((rule, index) => `${index}\t${rule}`).join('\n')],
])('a blacklist %s', (_name, source) => {
  expect(rulesOf(source)).toEqual(clean);
});

test.each([
  [['re:a{1,2}', 're:b{3,4}']],
  [['re:a,/b', 're:c,/d']],
  [['param:a=1,2', 'param:b=,3']],
  [['*,print,*', '*;jsessionid=*']],
  [['*.php;*']],
  [['re:my page #1']],
  [['intranet', 'example.org']],
])('no line of %j is taken for a row or a title', (lines) => {
  expect(rulesOf(lines.join('\n'))).toEqual(lines.map((line) => [line, '']));
});

test.each([
  'example.org # ads, mostly\nre:a #b # see #7',
  'Rule;Hits;Note\nexample.org;3;ads, mostly\nre:a #b;0;see #7',
  'example.org\tads, mostly\nre:a #b\tsee #7',
  'example.org,"ads, mostly"\nre:a #b,see #7',
])('notes are kept from %j', (source) => {
  expect(rulesOf(source)).toEqual([
    ['example.org', 'ads, mostly'],
    ['re:a #b', 'see #7'],
  ]);
});

test('a line that is no rule is named with its cause', () => {
  expect(rulesOf('example.org\nre:(\ntwo words')).toEqual([
    ['example.org', ''],
    expect.stringMatching(/^Line 2 of rules.txt: The expression in "re:\(" cannot be used: missing closing/),
    expect.stringMatching(/^Line 3 of rules.txt: "two words" is not a rule/),
  ]);
});

test('what is written is read back, notes included', () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
  const marks = ['a', ',', ';', '"', "'", ' ', '#', ' # ', '한', 'http://b.test/'];
  const rule = fc.oneof(
    fc.constantFrom('url', 'rules', 'my_host', 'intranet', 'example.org', '*'),
    fc
      .tuple(fc.constantFrom('re:a', '*a', '/', 'param:a=', 'exact:a.test/'), text(...marks))
      .map((parts) => parts.join('')),
  );
  const isRule = (written: string) => !/^\/.*#/.test(written);
  const saved = fc.record({
    rule: rule.filter(isRule).map((written) => compileRule(written).text),
    note: text(...marks, '\t', '\n', 'URL'),
  });
  fc.assert(
    fc.property(fc.uniqueArray(saved, { selector: (entry) => entry.rule }), (list) => {
      const expected = list.map((entry) => [entry.rule, entry.note.replace(/\s+/g, ' ').trim()]);
      expect(rulesOf(writeRuleList(list))).toEqual(expected);
    }),
    { numRuns: 1000 },
  );
});

test('a list copied with its code fence is read, and its lines keep their numbers', () => {
  const { entries, problems } = readRuleList('```text\n\n/a\n\n/b\n```', 'list');

  expect(problems).toEqual([]);
  expect(entries.map(({ text, line }) => [text, line])).toEqual([
    ['/a', 3],
    ['/b', 5],
  ]);
});

test.each(['* ', '- ', '** ', '* * ', '•\t', '12. ', '  - [x] '])('the bullet %j is no rule', (bullet) => {
  const lines = [...rules.slice(0, -1), `\`${rules.at(-1)}\``];

  expect(rulesOf(lines.map((rule) => bullet + rule).join('\n'))).toEqual(clean);
});

test.each([' ', '\t'])('a hosts file split by %j blocks its names, not their address', (gap) => {
  const lines = [
    '127.0.0.1 localhost',
    '::1 localhost ip6-loopback',
    '255.255.255.255 broadcasthost',
    'fe80::1%lo0 localhost',
  ];
  const source = [...lines, '127.0.0.1 track.test # spies', '0.0.0.0 a.test b.test'].join('\n').replaceAll(' ', gap);

  expect(rulesOf(source)).toEqual([
    ['track.test', 'spies'],
    ['a.test', ''],
    ['b.test', ''],
  ]);
});

test.each([
  ['/print/ - printer pages', '/print/', 'printer pages'],
  ['*.pdf documents', '*.pdf', 'documents'],
  ['param:a=1 (sorted)', 'param:a=1', 'sorted'],
  ['10.0.0.7\tprinter', '10.0.0.7', 'printer'],
  ['*/my page/*', '*/my page/*', ''],
  ['/catalog/item/{n}', '{any}/catalog/item/{n}', ''],
])('%j is the rule %s', (line, rule, note) => {
  expect(rulesOf(line)).toEqual([[rule, note]]);
});

test('a line of robots.txt is reported, so that what it allows is not blocked', () => {
  expect(rulesOf('Allow: /docs/\n/a')).toEqual([['/a', ''], expect.stringMatching(/^Line 1 .* is not a rule/)]);
});

test('a heading in the middle of a list is pointed out', () => {
  const { warnings } = readRuleList('/a\nintranet\n\nAdverts\nads.test', 'list');

  expect(warnings).toMatchObject([{ code: 'word-as-host', facts: { line: 4 } }]);
});

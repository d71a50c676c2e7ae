import { expect, test } from 'vitest';
import { readRootList } from '../../../main/crawl/lists/root-list.ts';
import { readRuleList } from '../../../main/crawl/lists/rule-list.ts';

const EMPTY = { entries: [], problems: [], leftOut: [{ line: 1, reason: 'heading' }] };

test.for(['URL\n', 'Website URL', '홈페이지 주소\r\n', 'Company,Website URL\n', '회사명\t주소\n\t\n'])(
  'a root list that is only the header %j is empty',
  (text) => expect(readRootList(text, 'sites.csv')).toMatchObject(EMPTY),
);

test.for(['Rule\n', 'Rule,Note\n'])('a blacklist that is only the header %j is empty', (text) =>
  expect(readRuleList(text, 'rules.csv')).toMatchObject(EMPTY),
);

test('a lone line that is no heading is still reported', () => {
  expect(readRootList('htp://my.site', 'sites.txt').problems).toHaveLength(1);
});

test('an address in a remark does not stand in for an empty column', () => {
  const list = readRootList('Name,Website URL,Notes\nAcme,,was http://old.test/\n', 'sites.csv');

  expect(list).toMatchObject({ column: 2, entries: [], leftOut: [{ line: 1 }, { line: 2, reason: 'empty-cell' }] });
});

test('a column whose every cell has several addresses is read', () => {
  const { entries } = readRootList('Name,Website\nAcme,"a.com\nb.com"\n', 'sites.csv');

  expect(entries.map(({ text }) => text)).toEqual(['https://a.com/', 'https://b.com/']);
});

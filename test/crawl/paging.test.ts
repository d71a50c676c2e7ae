import { expect, test } from 'vitest';
import { nextPageOf } from '../../main/crawl/quick/paging.ts';

const origin = 'http://127.0.0.1:8000';

test.for<[string, Record<string, string>, string | undefined]>([
  ['/', { '/page/3/': '3', '/page/2/': '2\nOlder posts' }, '/page/2/'],
  ['/index.html', { '/page2.html': '2' }, '/page2.html'],
  ['/news/', { '/news/index_2.html': '[2]' }, '/news/index_2.html'],
  ['/board/7', { '/board/7/2': '2' }, '/board/7/2'],
  [
    '/list.do?pageIndex=2',
    { '/list.do?pageIndex=1': '1', '/list.do?pageIndex=11': '다음', '/list.do?pageIndex=3': '3' },
    '/list.do?pageIndex=3',
  ],
  ['/list?p=2', { '/list?p=4': '4', '/list?p=3': '3', '/list?p=1': '1' }, '/list?p=3'],
  ['/list?offset=20', { '/list?offset=10': '', '/list?offset=30': '' }, '/list?offset=30'],
  ['/list', { '/list?after=abc': 'Next »' }, '/list?after=abc'],
  ['/board', { '/board/57': '57\nRoad works' }, undefined],
  ['/b.php?t=news', { '/b.php?t=news&id=7&page=2': 'Road works' }, undefined],
])('the page after %s is found among %j', ([from, links, next]) => {
  const given = Object.entries(links).map(([path, text]) => ({ key: origin + path, text }));

  expect(nextPageOf(origin + from, given)?.key).toBe(next && origin + next);
});

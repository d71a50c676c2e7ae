import { expect, test } from 'vitest';
import type { ReadResult } from '../../main/crawl/read-result.ts';
import { read } from './tasks.ts';

const forbidden = ({ directives }: ReadResult) =>
  Object.entries(directives)
    .flatMap(([name, set]) => (set ? name : []))
    .join(' ');

test.each([
  [['NoIndex,NOARCHIVE'], 'noindex noarchive'],
  [['none'], 'noindex nofollow'],
  [['noindex nofollow'], 'noindex nofollow'],
  [['all', 'index, follow'], ''],
  [['nofollow', 'all, follow'], 'nofollow'],
  [['CRAWLDECK: noindex, nofollow'], 'noindex nofollow'],
  [['otherbot: noindex, nofollow', 'noarchive'], 'noarchive'],
  [['otherbot: noindex, crawldeck: nofollow'], 'nofollow'],
  [['max-image-preview: none, max-snippet:-1, nofollow'], 'nofollow'],
  [['unavailable_after: Friday, 25-Jun-2100 15:00:00 PST, noarchive'], 'noarchive'],
  [['unavailable_after: 2100-06-25T15:00:00+09:00, noindex'], 'noindex'],
  [['noimageindex, nonesuch'], ''],
])('X-Robots-Tag %j forbids "%s"', async (values, expected) => {
  const headers = values.map((value): [string, string] => ['x-robots-tag', value]);
  expect(forbidden(await read('text', 'text/plain', { headers }))).toBe(expected);
});

test.each([
  ['<meta name=" CrawlDeck " content=noarchive><meta name=otherbot content=none>', 'noarchive'],
  ['<meta name=robots content=noindex><meta name=crawldeck content=all>', 'noindex'],
  ['<p>text<meta name=robots content=nofollow>', 'nofollow'],
  ['<script>"<meta name=robots content=none>"</script><meta name=description content=noindex>', ''],
])('%s forbids "%s"', async (html, expected) => {
  expect(forbidden(await read(html))).toBe(expected);
});

test('the header and the page add up, unless the operator has overridden both', async () => {
  const html = '<meta name=robots content="noindex, follow"><a href=b rel=nofollow>b</a>';
  const headers: [string, string][] = [['x-robots-tag', 'index, nofollow']];

  const obeyed = await read(html, 'text/html', { headers });
  const ignored = await read(html, 'text/html', { headers, ignoreDirectives: true });

  expect([forbidden(obeyed), obeyed.links[0]!.nofollow]).toEqual(['noindex nofollow', true]);
  expect([forbidden(ignored), ignored.links[0]!.nofollow]).toEqual(['', false]);
});

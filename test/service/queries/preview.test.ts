import { expect, test } from 'vitest';
import { compileRule } from '../../../main/crawl/rules/rule.ts';
import { previewBlock } from '../../../main/service/queries/preview.ts';
import { toAddress } from '../../../main/url/canonical.ts';
import { found, newFolder, opened } from '../../store/stores.ts';

const addresses = [
  'http://example.org/news/1',
  'https://www.example.org/news/2?sid=7',
  'http://example.org.:8080/news/3',
  'http://shop.example.org/%EA%B2%8C/4',
  'http://notexample.org/news/5',
  'http://한글.test/news/6',
  'http://[::1]:8080/news/7',
].map((url) => toAddress(url)!);

test.each([
  'example.org',
  'EXAMPLE.org:8080',
  'example.org/news/',
  'https://www.example.org/',
  'shop.example.org/게/',
  '*.example.org',
  'https://*.example.org:443/news/*',
  'example.org/*/3',
  'example.org/news/{n}',
  '{any}.example.org/{...}',
  '[::1]:8080/news/{n}',
  '[::1]',
  '한글.test',
  'exact:example.org/news/1',
  '/news/',
  '*/news/*',
  'param:sid',
  're:한글',
])('the preview of %s lists just what the rule matches', async (text) => {
  const store = await opened(newFolder());
  await store.discover(...addresses.map(({ key, href }) => found(key, { href })));
  const rule = compileRule(text);
  const matched = addresses.filter(rule.matches).map(({ href }) => href);

  const { examples, complete } = await previewBlock(store.views, rule, Infinity);

  expect(matched).not.toEqual([]);
  expect([examples.map(({ url }) => url), complete]).toEqual([matched, true]);
});

test('a preview that runs out of time says so, but one of a small host needs none', async () => {
  const store = await opened(newFolder());
  await store.discover(...Array.from({ length: 3000 }, (_, i) => `/news/${i}`), 'http://small.test/news/');
  const preview = (rule: string, deadline: number) => previewBlock(store.views, compileRule(rule), deadline);

  const first = await preview('*/news/*', 0);

  expect(first.complete).toBe(false);
  expect(first.total).toBeGreaterThan(0);
  expect(await preview('*/news/*', Infinity)).toMatchObject({ total: 3001, complete: true });
  expect(await preview('small.test/news/', 0)).toMatchObject({ total: 1, complete: true });
});

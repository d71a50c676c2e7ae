import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hostnameOf, originOf, toAddress } from '../../main/url/canonical.ts';
import { conformanceRows, noConformanceData } from '../support/conformance.ts';

test.each([
  ['HTTP://Example.ORG:80/a/./b/../c#top', 'http://example.org/a/c'],
  ['https://user:secret@example.org:443', 'https://example.org/'],
  ['http://x.org/%7euser/%ea%b0%80?%61=%2f', 'http://x.org/~user/%EA%B0%80?a=%2F'],
  ['http://x.org/p?utm_source=a&id=1&fbclid=b&UTM_Medium', 'http://x.org/p?id=1'],
  ['http://x.org/p?gclid=1', 'http://x.org/p'],
  ['http://x.org/p?a=1&b=2&a=1&b=2&a=3', 'http://x.org/p?a=1&b=2&a=3'],
])('%s has the canonical form %s', (text, key) => {
  expect(toAddress(text)?.key).toBe(key);
});

test.each([
  '/Page',
  '/a//b',
  '/index.html',
  '/a%2Fb',
  '/a%252Fb',
  '/%%34%31',
  '/p?',
  '/p?flag',
  '/p?b=1&a=2',
  '/p?a=&&b&&',
  '/p?ref=1&sid=2&source=3&q=utm_source',
])('%s is left as it is', (path) => {
  expect(toAddress(path, 'http://x.org')).toEqual({ href: `http://x.org${path}`, key: `http://x.org${path}` });
});

test('what is requested keeps the escapes and parameters that the site wrote', () => {
  expect(toAddress('http://me@x.org/%7ea?utm_source=b#c')?.href).toBe('http://x.org/%7ea?utm_source=b');
});

test.each(['mailto:a@x.org', 'javascript:go()', 'data:,a', 'file:///a', 'ftp://x.org/', 'http://', 'http://a b/'])(
  '%s is no address',
  (text) => expect(toAddress(text, 'https://x.org/')).toBeNull(),
);

test.skipIf(noConformanceData)('the safe HTTP rows of the crawler-commons cases pass', () => {
  const rows = conformanceRows<{ input: string; expected: string; safe: boolean }>('normalize.jsonl');
  const safe = rows.filter((row) => row.safe && row.expected.startsWith('http'));
  expect(safe.length).toBeGreaterThan(60);
  expect(safe.map((row) => toAddress(row.input)?.key)).toEqual(safe.map((row) => row.expected));
});

test('any text gives null, or a stable canonical form whose host and origin can be sliced out', () => {
  const piece = fc.constantFrom(
    ..."/ / . .. % %2e %2E %25 %34 %4 %c3 1 a ? & & = # \\ ' ^ | 가 utm_a=1 @ :".split(' '),
    ' ',
  );
  const start = fc.constantFrom('', '//', 'http://a/', 'https://[::1]:8/', 'http://[::1]/', 'http://A.b:81/');
  const text = fc.tuple(start, fc.array(fc.oneof(piece, piece, piece, fc.string({ maxLength: 2 })), { maxLength: 14 }));
  fc.assert(
    fc.property(text, ([prefix, pieces]) => {
      const address = toAddress(prefix + pieces.join(''), 'http://x.org/a/b');
      if (!address) return;
      const { key, href } = address;
      expect(toAddress(key)).toEqual({ href: key, key });
      expect(toAddress(href)).toEqual(address);
      expect([hostnameOf(key), originOf(key)]).toEqual([new URL(key).hostname, new URL(key).origin]);
    }),
    { numRuns: 5000 },
  );
});

test('a host of any length is refused unread, while a path or a password may be long', () => {
  const marks = '\u0323\u0301'.repeat(500_000);

  for (const start of ['http://a', ' HT\nTPS:\\a', '//a']) expect(toAddress(start + marks, 'http://x.org/')).toBeNull();
  for (const text of [`/${marks}`, marks, `http://a:${marks}@x.org/`])
    expect(toAddress(text, 'http://x.org/')?.key.slice(0, 13)).toBe('http://x.org/');
});

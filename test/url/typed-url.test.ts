import { expect, test } from 'vitest';
import { parseTypedUrl } from '../../main/url/typed-url.ts';

test.each([
  [' example.org ', 'https://example.org/'],
  ['//example.org/a b', 'https://example.org/a%20b'],
  ['HTTP://example.org/@me?to=a@b', 'http://example.org/@me?to=a@b'],
  ['example.org:443/a', 'https://example.org/a'],
  ['example.org:8080', 'http://example.org:8080/'],
  ['localhost', 'http://localhost/'],
  ['localhost:81/@me', 'http://localhost:81/@me'],
  ['intranet:81', 'http://intranet:81/'],
  ['http://intranet', 'http://intranet/'],
  ['127.0.0.1/a', 'http://127.0.0.1/a'],
  ['[::1]:3000', 'http://[::1]:3000/'],
  ['한국.kr', 'https://xn--3e0b707e.kr/'],
])('%s is read as %s', (text, href) => {
  expect(parseTypedUrl(text).href).toBe(href);
});

test.each([
  ...['', 'not a url', 'http://', 'word', 'word.', '2024', '3.14', '/a/b', './a.html', 'a@x.org'].map((text) => [
    text,
    'bad-url',
  ]),
  ...['x.org:99999', 'x.org:abc', 'a.org,b.org', 'http://*.x.org', 'http//x.org', 'x.org/\ny.org'].map((text) => [
    text,
    'bad-url',
  ]),
  ...['htp://x', 'mailto:', 'mailto:a@x.org', 'file:///etc', 'ftp://a:b@x.org'].map((text) => [text, 'not-http']),
  ...['http://me:pw@x.org', 'me:pw@x.org', 'https://me@x.org'].map((text) => [text, 'url-has-password']),
])('%j is refused as %s', (text, code) => {
  expect(() => parseTypedUrl(text!)).toThrow(expect.objectContaining({ code }));
});

test.each(['http://me:hunter2@x.org', 'me:hunter2@x.org', 'ftp://me:hunter2@x.org', 'http://me:hunter2/#@x.org'])(
  'the refusal of %s names the host but not the password',
  (text) => expect(() => parseTypedUrl(text)).toThrow(/^(?!.*hunter2).*x\.org/),
);

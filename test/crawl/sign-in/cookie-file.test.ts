import { expect, test } from 'vitest';
import { parseCookieFile } from '../../../main/crawl/sign-in/cookie-file.ts';
import { signInsFor, whyNoSignIn } from '../../../main/crawl/sign-in/take-over.ts';

const FILE = [
  '# Netscape HTTP Cookie File',
  '',
  '#HttpOnly_www.example.org\tFALSE\t/\tTRUE\t0\tsid\ta=b c',
  '.example.org\tTRUE\t/docs\tFALSE\t4102444800\ttheme\t',
  'bank.example\tFALSE\t/\tTRUE\t\ttoken\t7',
  '',
].join('\n');
const usual = { hostOnly: true, path: '/', secure: true, httpOnly: false, expiresAt: null };
const COOKIES = [
  { ...usual, name: 'sid', value: 'a=b c', domain: 'www.example.org', httpOnly: true },
  {
    ...usual,
    name: 'theme',
    value: '',
    domain: 'example.org',
    hostOnly: false,
    path: '/docs',
    secure: false,
    expiresAt: 4102444800000,
  },
  { ...usual, name: 'token', value: '7', domain: 'bank.example' },
];
const parse = (file: string | Buffer) => parseCookieFile(Buffer.from(file), 'cookies.txt');

test.each<[string, string | Buffer]>([
  ['as it is', FILE],
  ['with a byte order mark and CRLF', `\ufeff${FILE.replaceAll('\n', '\r\n')}`],
  ['as UTF-16', Buffer.from(`\ufeff${FILE}`, 'utf16le')],
  ['with spaces for tabs', FILE.replaceAll('\t', '    ')],
  ['with its expiry in milliseconds', FILE.replace('4102444800', '4102444800000')],
  ['with a port', FILE.replace('www.example.org', 'www.example.org:8443')],
  [
    'as JSON',
    JSON.stringify(
      COOKIES.map(({ expiresAt, ...rest }) => ({ ...rest, expirationDate: expiresAt && expiresAt / 1000 })),
    ),
  ],
])('a cookies.txt is read %s', (_, file) => {
  expect(parse(file).cookies).toEqual(COOKIES);
});

test.each([
  ['sid=hush; theme=dark', 'Line 1 of cookies.txt is a Cookie header'],
  [`${FILE}example.org hush`, 'Line 6 of cookies.txt is not a cookie'],
  ['[{"name": "sid", "value": "hush"}]', 'not a JSON list of cookies'],
  ['SQLite format 3\0hush', 'own database'],
  ['# Netscape HTTP Cookie File\n', 'holds no cookies'],
])('a file of another kind is refused without showing it: %j', (file, message) => {
  expect(() => parse(file)).toThrow(message);
  expect(() => parse(file)).not.toThrow('hush');
});

test('only the cookies of the crawled site are kept, and a file with none says why', () => {
  const [signIn, ...others] = signInsFor(['https://example.org/'], parse(FILE), { source: 'file' });
  const expired = parse('example.org\tFALSE\t/\tFALSE\t1\tsid\tx');

  expect([signIn?.secrets?.cookies, others]).toEqual([COOKIES.slice(0, 2), []]);
  expect(signInsFor(['https://example.org/'], expired, { source: 'file' })).toEqual([]);
  expect(whyNoSignIn(['https://example.org/'], expired, 'c.txt').code).toBe('cookies-expired');
  expect(whyNoSignIn(['https://example.com/'], expired, 'c.txt').code).toBe('cookies-of-other-sites');
});

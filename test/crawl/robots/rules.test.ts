import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeRobots, MAX_CRAWL_DELAY_MS, parseRobots, productToken } from '../../../main/crawl/robots/rules.ts';
import { MAX_ROBOTS_BYTES } from '../../../main/page/limits.ts';
import { conformanceFile, conformanceRows, noConformanceData } from '../../support/conformance.ts';

const robots = (body: string | Buffer, strict = false) =>
  parseRobots(Buffer.from(body), { agent: 'Crawldeck', strict });
const allows = (body: string | Buffer, path: string, strict = false) =>
  robots(body, strict).check(`http://example.org${path}`).allowed;

describe.skipIf(noConformanceData)('conformance', () => {
  type Row = { agent: string; url: string; allowed: boolean; caveat?: string; robots_base64?: string; file?: string };

  test.each([
    ['robots.jsonl', 362],
    ['robots-samples.jsonl', 74],
  ])('every row of %s without a caveat', (name, count) => {
    const rows = conformanceRows<Row>(name).filter(({ caveat }) => !caveat);
    const wrong = rows.filter(({ agent, url, allowed, robots_base64, file }) => {
      const body = file
        ? readFileSync(conformanceFile(`robots-samples/${file}`))
        : Buffer.from(robots_base64!, 'base64');
      return parseRobots(body, { agent, strict: true }).check(url).allowed !== allowed;
    });

    expect(rows).toHaveLength(count);
    expect(wrong).toEqual([]);
  });
});

describe('paths', () => {
  test.each([
    ['Disallow: /tmp', '/tmpspc', false],
    ['Disallow: /tmp', '/Tmp', true],
    ['Disallow:', '/', true],
    ['Disallow: /', '/robots.txt', true],
    ['Disallow: /a\nAllow: /a/b', '/a/b/c', true],
    ['Allow: /a\nDisallow: /a/b', '/a/b/c', false],
    ['Disallow: /a\nAllow: /a', '/a', true],
    ['Disallow: /*.pdf$', '/x/a.pdf', false],
    ['Disallow: /*.pdf$', '/x/a.pdf?page=2', true],
    ['Disallow: /*?', '/a?', false],
    ['Disallow: /a$b', '/a$b', false],
    ['Disallow: /a%2A', '/a*', false],
    ['Disallow: /a%2A', '/ab', true],
    ['Disallow: /a%2fb', '/a/b', true],
    ['Disallow: /%7Ekim', '/~kim', false],
    ['Disallow: /고', '/%ea%b3%a0', false],
    ['Disallow: /고', '/%EA%B3%BC', true],
    ['Disallow: /my files', '/my%20files/a', false],
    ['Disallow: /a\n /b', '/b', true],
  ])('%j and %s', (rules, path, allowed) => {
    expect(allows(`User-agent: *\n${rules}`, path)).toBe(allowed);
  });

  test('a path in a legacy encoding is compared as its bytes', () => {
    expect(allows(Buffer.from('User-agent: *\nDisallow: /?q=\xc7\xd1', 'latin1'), '/?q=%C7%D1')).toBe(false);
  });

  test('dozens of stars do not make it try every way', () => {
    const file = `User-agent: *\nDisallow: /${'*a'.repeat(80)}*b$`;

    expect(allows(file, `/${'a'.repeat(30_000)}`)).toBe(true);
    expect(allows(file, `/${'a'.repeat(30_000)}b`)).toBe(false);
  });

  test('wildcards match as the plain regular expression does', () => {
    const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
    fc.assert(
      fc.property(text('a', 'b', '/', '*'), fc.constantFrom('', '$'), text('a', 'b', '/'), (rule, end, path) => {
        const expected = !new RegExp(`^/${rule.replaceAll('*', '.*')}${end}`).test(`/${path}`);
        expect(allows(`User-agent: *\nDisallow: /${rule}${end}`, `/${path}`)).toBe(expected);
      }),
      { numRuns: 2000 },
    );
  });

  test('among many rules, the longest of those that match alone decides', () => {
    const path = (...units: string[]) =>
      fc.string({ unit: fc.constantFrom(...units), maxLength: 4 }).map((text) => `/${text}`);
    const file = (rules: string[]) => ['User-agent: *', ...rules.map((rule) => `Disallow: ${rule}`)].join('\n');
    fc.assert(
      fc.property(fc.array(path('a', 'b', '*'), { maxLength: 12 }), path('a', 'b'), (rules, url) => {
        const [longest] = rules.filter((rule) => !allows(file([rule]), url)).sort((a, b) => b.length - a.length);
        expect(robots(file(rules)).check(url).rule).toBe(longest ? `Disallow: ${longest}` : null);
      }),
      { numRuns: 1000 },
    );
  });
});

describe('groups', () => {
  const forbidden = (names: string[], strict = false) => {
    const file = names.map((name, index) => `User-agent: ${name}\nDisallow: /${index}\n`).join('\n');
    return names.filter((_, index) => !allows(file, `/${index}`, strict));
  };

  test('our token goes before a part of it, and that before anyone', () => {
    expect(forbidden(['*', 'crawl', 'CRAWLDECK/2', 'a, crawldeck'])).toEqual(['CRAWLDECK/2', 'a, crawldeck']);
    expect(forbidden(['*', 'crawl', 'Deck', 'Crawldeck-News'])).toEqual(['crawl', 'Deck']);
    expect(forbidden(['*', '', 'crawl monster', 'crawldeck2'])).toEqual(['*']);
    expect(forbidden(['other'])).toEqual([]);
  });

  test('strictly, a part of our token is another robot', () => {
    expect(forbidden(['*', 'crawl'], true)).toEqual(['*']);
  });

  test.each([
    ['User-agent: *\nCrawl-delay: 2.5', 2500],
    ['User-agent: *\nCrawl-delay: 0,5', 500],
    ['User-agent: *\nCrawl-delay: soon\nCrawl-delay: -1', null],
    ['User-agent: *\nCrawl-delay: 1e99', MAX_CRAWL_DELAY_MS],
    ['User-agent: *\nCrawl-delay: 9\nAllow: /\nUser-agent: crawldeck\nAllow: /', null],
    ['User-agent: slow\nCrawl-delay: 60\n\nUser-agent: *\nDisallow: /a', null],
    ['User-agent: crawldeck\nCrawl-delay: 1\n\nUser-agent: *\nCrawl-delay: 30', 1000],
  ])('the delay of %j', (file, ms) => {
    expect(robots(file).crawlDelayMs).toBe(ms);
  });

  test('sitemaps belong to no group', () => {
    const file = 'Sitemap: /지도.xml\nUser-agent: other\nsitemap : http://a.test/b.xml # main\nSitemap: /지도.xml';

    expect(robots(file).sitemaps).toEqual(['/지도.xml', 'http://a.test/b.xml']);
  });
});

describe('files', () => {
  const lines = ['# 안내', 'User-Agent : * # all', 'Host: example.org', '', '\tDISALLOW\t:/비밀# not for robots'];

  test.each([
    ['LF', Buffer.from(lines.join('\n'))],
    ['CR and a byte order mark', Buffer.from(`\ufeff${lines.join('\r')}`)],
    ['UTF-16 and CRLF', Buffer.from(`\ufeff${lines.join('\r\n')}`, 'utf16le')],
  ])('the deciding line is numbered as the file is shown (%s)', (_name, body) => {
    expect(robots(body).check('http://example.org/비밀')).toEqual({
      allowed: false,
      line: 5,
      rule: 'DISALLOW\t:/비밀',
    });
    expect(decodeRobots(body)).toBe(lines.join('\n'));
  });

  test('in an HTML page, rules that parse are obeyed and prose is not', () => {
    const page = '<html><pre>\nUser-agent: *\nDisallow: /a\nDisallow /b and the rest\n</pre></html>';

    expect([allows(page, '/a'), allows(page, '/b%20and%20the%20rest')]).toEqual([false, true]);
  });

  test('it is read up to the limit, and a rule that the limit cuts is dropped', () => {
    const end = '\nDisallow: /read\nDisallow: /';
    const file = `${'User-agent: *\n#'.padEnd(MAX_ROBOTS_BYTES - end.length, 'x')}${end}cut`;

    expect(['/read', '/cut', '/other'].map((path) => allows(file, path))).toEqual([false, true, true]);
  });

  test('any bytes give an answer whose line is in the file', () => {
    const word = fc.constantFrom('User-agent:*', '\n', '\r', 'Disallow:', 'Allow:', '/', '*', '$', '%', '#', ' ');
    const piece = fc.oneof(
      word.map((text) => Buffer.from(text)),
      word.map((text) => Buffer.from(`\n${text}`)),
      fc.uint8Array({ maxLength: 2 }),
    );
    fc.assert(
      fc.property(fc.array(piece, { size: 'medium' }), fc.webUrl(), (pieces, url) => {
        const body = Buffer.concat(pieces);
        const { allowed, line, rule } = robots(body).check(url);
        if (line === null) expect(allowed).toBe(true);
        else expect(decodeRobots(body).split('\n')[line - 1]).toContain(rule);
      }),
      { numRuns: 1000 },
    );
  });
});

test.each([
  ['Crawldeck/0.1.0', 'Crawldeck'],
  ['my_bot-2 (+https://example.org/bot; ops@example.org)', 'my_bot-2'],
  ['Mozilla/5.0 (compatible; FooBot/1.0; +http://example.org)', 'FooBot'],
  ['Mozilla/5.0 AppleWebKit/537.36 (KHTML, like Gecko); compatible; BarBot/1.1', 'BarBot'],
  ['Mozilla/5.0 (X11; Linux) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Safari/537.36 Baz/2', 'Baz'],
  ['Mozilla/5.0 (X11; Linux; rv:128.0) Gecko/20100101 Firefox/128.0', 'Mozilla'],
  ['360Finder/1.0', '360Finder'],
])('the product token of %s', (userAgent, token) => {
  expect(productToken(userAgent)).toBe(token);
});

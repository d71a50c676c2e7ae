import fc from 'fast-check';
import { RE2JS } from 're2js';
import { describe, expect, test } from 'vitest';
import { literalsOf } from '../../../main/crawl/rules/expression-literals.ts';
import { expandedSize } from '../../../main/crawl/rules/expression-size.ts';
import { RuleSet } from '../../../main/crawl/rules/rule-set.ts';
import { compileMatcher, compileRule, MAX_RULE_CHARS } from '../../../main/crawl/rules/rule.ts';
import { featuresOf } from '../../../main/crawl/traps/features/url.ts';
import { checkRules } from '../../../main/service/input/checks.ts';
import { toAddress } from '../../../main/url/canonical.ts';
import { CrawldeckError } from '../../../shared/problem.ts';

/** A URL that begins with a slash is on http://example.org. */
const at = (url: string) => toAddress(url, 'http://example.org/')!;

/** A rule, URLs that it takes, and URLs that it leaves. */
const cases: [string, string[], string[]][] = [
  [
    'http://example.org/calendar/',
    ['/calendar/', '/calendar/1?a'],
    ['/calendar', '/Calendar/', 'https://example.org/calendar/'],
  ],
  ['HTTP://Example.ORG:80/%7ekim/../%7elee', ['/~lee', '/%7Elee/a'], ['/~kim', 'http://example.org:81/~lee']],
  ['http://example.org', ['/', '/a'], ['http://example.org.test/', 'http://www.example.org/']],
  ['http://한글.test/게시판/', ['http://xn--bj0bj06e.test/%ea%b2%8c%ec%8b%9c%ed%8c%90/1'], ['http://한글.test/']],
  ['http://example.org/a/', ['/a/b'], ['/a%2Fb']],
  ['example.org/자료실/글?번호={n}', ['/자료실/글?번호=7'], ['/자료실/글?번호=x', '/자료실/표?번호=7']],
  ['http://example.org/list?', ['/list?', '/list?page=2'], ['/list']],
  ['http://example.org/list?utm_source=', ['/list?utm_source=a'], ['/list', '/list?page=2']],
  ['http://example.org/list?page=2', ['/list?utm_source=a&page=2'], ['/list?page=3']],
  ['/go?to=/my page', ['/go?to=%2Fmy+page', '/go?to=/my%20page'], ['/go?to=/my']],
  ['/자료/', ['/자료/a'.normalize('NFD')], ['/자료실/']],
  ['/100%', ['/100%', '/100%25'], ['/100']],
  ['/?q=%c7%d1', ['/?q=%C7%D1'], ['/?q=%C7%D2']],
  ['/calendar/', ['/calendar/1', 'https://other.test:81/calendar/'], ['/a/calendar/']],
  ['example.org/blog/', ['/blog/a', 'https://www.example.org:81/blog/'], ['http://a.example.org/blog/']],
  ['localhost:81/a', ['http://localhost:81/ab'], ['http://localhost/a']],
  ['http://example.org/#/shop', ['/'], ['/about']],
  [
    'Example.org',
    ['/', 'https://a.b.example.org:81/', 'http://example.org./'],
    ['http://myexample.org/', 'http://a.test/example.org'],
  ],
  ['example.org:443', ['https://example.org/'], ['/']],
  ['.example.org', ['http://a.example.org/'], ['http://a.test/']],
  ['한글.test', ['http://www.xn--bj0bj06e.test/'], ['/']],
  ['intranet', ['http://intranet/'], ['/intranet']],
  ['127.0.0.1:81', ['http://127.0.0.1:81/'], ['http://127.0.0.1:8181/', 'http://127.0.0.11:81/']],
  ['0:0::1', ['http://[::1]:81/', 'http://[::1]/'], ['http://[::11]/']],
  ['*/print/*', ['/print/', '/a/print/b'], ['/print', '/reprint/a']],
  ['*.pdf', ['/a.pdf', '/a.pdf?download=1'], ['/a.pdf.html', 'http://a.pdf/']],
  ['*.min.JS', ['/a.min.JS'], ['/a.min.JSON']],
  ['*?sort=*', ['/a?sort=1'], ['/assort=1']],
  ['*/검색/*', ['/%EA%B2%80%EC%83%89/a'], ['/a']],
  ['*/%ea%b2%80%ec%83%89/*', ['/검색/a'], ['/a']],
  ['/blog/*/print', ['/blog/a/b/print'], ['/a/blog/b/print', '/blog/a/printer']],
  ['HTTP://EXAMPLE.org:80/*/edit', ['/a/edit'], ['http://a.test/example.org/a/edit']],
  ['example.org/*', ['/', 'https://example.org/a'], ['http://a.test/']],
  ['example.org*', ['/', 'https://example.org/a'], ['http://a.test/']],
  ['*.Example.org', ['http://a.example.org:81/b'], ['/', 'http://a.example.org.test/']],
  [
    '*.example.org/ads/*',
    ['https://a.example.org:81/ads/1'],
    ['http://a.example.org/', 'http://a.test/b.example.org/ads/1'],
  ],
  ['*.한글.test', ['http://a.한글.test/'], ['/']],
  ['*://example.org/a*', ['/ab', 'https://example.org/a'], ['/b']],
  ['http://127.0.0.1:*/a', ['http://127.0.0.1:81/a'], ['http://127.0.0.2:81/a']],
  ['example.org/events/{date}', ['/events/2030-01-02'], ['/events/list']],
  [
    '{any}/events/{date}',
    ['/events/2030-01-02', 'https://a.test:81/events/2030-01-02'],
    ['/events/list', '/a/events/2030-01-02'],
  ],
  ['{any}/browse?{...}', ['/browse?a=1'], ['/browse', '/browser?a=1']],
  ['한글.test/%ea%b8%80/{n}', ['http://xn--bj0bj06e.test/글/7'], ['/글/7']],
  ['{any}.한글.test:81/{n}', ['http://a.한글.test:81/7'], ['http://a.한글.test/7']],
  ['/products/{id}/*', ['/products/{id}/edit'], ['/products/7/edit']],
  ['/events/%7Bdate%7D', ['/events/{date}'], ['/events/2030-01-02']],
  ['{any}.example.org/{...}', ['http://a.example.org/b'], ['http://a.test/b']],
  [
    'param:sort=price',
    ['/?a=1&sort=price', '/?a=1;sort=price'],
    ['/?sort=prices', '/?resort=price', '/?a=%26sort=price'],
  ],
  ['param:sid', ['/?sid', '/?sid=1', '/a;sid=1/b'], ['/?side=1', '/sid', '/?a=sid']],
  ['param:sort=*', ['/?sort', '/?%73ort=a'], ['/?sorts']],
  ['param:q=', ['/?q=', '/?q'], ['/?q=a']],
  ['param:q=한 글', ['/?q=%ED%95%9C+%EA%B8%80'], ['/?q=한']],
  ['param:q=c++', ['/?q=c%2B%2B', '/?q=c++'], ['/?q=c']],
  ['param:f[]=a%26b', ['/?f%5B%5D=a%26b'], ['/?f[]=a&b']],
  ['param:utm_*', ['/?utm_source=a'], ['/?a=utm_source']],
  ['exact:HTTP://example.org:80/%61?utm_source=x#top', ['/a', '/a?utm_medium=y'], ['/a/', '/a?b', '/ab']],
  ['exact:example.org/a*{n}', ['https://example.org/a*{n}'], ['/a1']],
  ['re:/page/\\d{2,}$', ['/page/10'], ['/page/1', '/page/10/a']],
  ['re:^https://', ['https://example.org/'], ['/?https://']],
  ['re:(?i)/PRINT', ['/print'], ['/a']],
  ['re:/colou?r/', ['/color/', '/colour/'], ['/colr/']],
  ['re:/draft|/게시판', ['/draft', '/%EA%B2%8C%EC%8B%9C%ED%8C%90'], ['/a']],
  ['re:%ED%95%9C', ['/한'], ['/a']],
];

describe.each(cases)('%s', (text, taken, left) => {
  test('takes what it should, as typed, as saved and among many', () => {
    const rule = compileRule(text);
    const saved = compileRule(rule.text);
    const many = new RuleSet([...Array.from({ length: 20 }, (_, index) => `other${index}.test`), text]);

    expect(saved.text).toBe(rule.text);
    for (const matches of [rule.matches, saved.matches]) {
      expect([...taken, ...left].filter((url) => matches(at(url)))).toEqual(taken);
    }
    expect([...taken, ...left].filter((url) => many.firstMatch(at(url)) === rule.text)).toEqual(taken);
  });
});

test.each([
  [' HTTP://Example.org:80/%7e/한 글 ', 'http://example.org/~/%ED%95%9C%20%EA%B8%80'],
  ['https://example.org:443', 'https://example.org/'],
  ['EXAMPLE.org.', 'example.org'],
  ['Exact: http://example.org/a#b', 'exact:http://example.org/a'],
  ['**/a/**', '*/a/*'],
])('%j is saved as %s', (text, saved) => {
  expect(compileRule(text).text).toBe(saved);
});

test.each([
  ...['', 'two words', '2024', 'ftp://example.org/', 'ftp://*', 'http://', 'example.org:99999', 'mailto:a@example.org'],
  ...[
    'exact:',
    'exact:/a',
    'param:',
    'param:=1',
    'param:a=1&b=2',
    '/a\n/b',
    'regex:/a',
    '/a/{n}/{nonsense'.repeat(MAX_RULE_CHARS),
  ],
])('case %# is no rule', (text) => {
  expect(() => compileRule(text)).toThrow(expect.objectContaining({ code: 'bad-rule' }));
});

test('a password in a rule is not repeated', () => {
  expect(() => compileRule('http://kim:hush@example.org/')).toThrow('"http://example.org/" is not a rule');
});

test.each([
  ['re:', 'it is empty'],
  ['re:(a', 'missing closing )'],
  ['re:a(?!b)', 'look-around'],
  [`re:${'(a{1,1000})'.repeat(370)}`, 'repeats too much'],
  [`re:${'[a-z]{1000}'.repeat(20)}`, 'repeats too much'],
])('an expression that cannot be used says why, case %#', (text, why) => {
  expect(() => compileRule(text)).toThrow(
    expect.objectContaining({ code: 'bad-expression', message: expect.stringContaining(why) }),
  );
});

test.each([
  ['/a\\d+|b', 4],
  ['(a{1,1000})(?:bc){10}', 1021],
  ['((ab){10}c){10,}', 320],
  ['[{(]{5}\\(\\x{1000}\\p{Han}{2}', 9],
  ['[]a[:alpha:]\\]]{7}', 7],
])('%s is known to come to a size of %i before it is compiled', (source, size) => {
  expect(expandedSize(source)).toBe(size);
});

test('a saved expression stays usable where the estimate of its size is too high', () => {
  const rule = `re:/(?:${[...'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789'].join('|')}){1000}`;

  expect(checkRules([{ rule, note: '' }])).toMatchObject([{ rule }]);
  expect(new RuleSet([rule]).firstMatch(at(`/${'a'.repeat(1000)}`))).toBe(rule);
});

test('the rules of a set in use are not compiled again', () => {
  const set = new RuleSet(['re:/kept/']);

  expect(compileMatcher('re:/kept/')).toBe(compileMatcher('re:/kept/'));
  expect(set.firstMatch(at('/kept/'))).toBe('re:/kept/');
});

test.each(['re:(a+)+b', 're:(a|aa)*(.*)*b', `${'*a'.repeat(100)}*b`])('%s cannot hang', (text) => {
  expect(compileRule(text).matches(at(`/${'a'.repeat(20_000)}`))).toBe(false);
});

describe('the text that an expression requires', () => {
  test.each([
    ['(news|works)/.*7\\.html$', ['/', '7.html']],
    ['/page/\\d{3,}/[a|(]edit', ['/page/', '/', 'edit']],
    ['news|works', []],
    ['(?i)news', []],
  ])('of %s is %j', (source, literals) => expect(literalsOf(source)).toEqual(literals));

  test('is in every match', () => {
    const units =
      String.raw`a a b b ab 1 , . \. \\ \d \b \x61 \x{62} \141 \pL \p{Ll} ( ) (a|b) (?:b) (?i:A) (?i) (?P<n>a) | [ ] []a]
      [^]] [a|] [(] [\]] [[:alpha:]] ? * + *? { } {0} {0,1} {2} {,1} ^ $ \Q \E 😀`.split(/\s+/);
    const letters = ['a', 'b', 'A', '1', '.', ']', '😀'];
    const texts = fc.sample(fc.string({ unit: fc.constantFrom(...letters), maxLength: 6 }), { seed: 1, numRuns: 200 });
    fc.assert(
      fc.property(fc.string({ unit: fc.constantFrom(...units), maxLength: 5 }), (source) => {
        let expression: RE2JS;
        try {
          expression = RE2JS.compile(source);
        } catch {
          return fc.pre(false);
        }
        const literals = literalsOf(source);
        return texts.every((text) => literals.every((literal) => text.includes(literal)) || !expression.test(text));
      }),
      { numRuns: 3000, seed: 1 },
    );
  });
});

describe('for any text', () => {
  const join = (units: string[], maxLength: number) => fc.string({ unit: fc.constantFrom(...units), maxLength });
  const pieces = [
    '/',
    '/',
    'abcd',
    'ABCD',
    '?',
    '=',
    '&',
    ';',
    '.',
    '%',
    '%2f',
    '%41',
    '%2A',
    '%2e',
    '한글',
    '%ED%95%9C',
    '+',
    ' ',
    '[',
    '\\',
  ];
  const hosts = ['a.test', 'www.a.test', 'A.test:81', 'a.test:80', 'a.test.', '한글.test', '[::1]'];
  const rules = fc
    .tuple(
      fc.constantFrom('', '', 'http://', 'exact:', 'param:', 're:', '*', '*.', '*://'),
      fc.constantFrom('', '', '', ...hosts),
      join([...pieces, '*', '*', '#', '{n}', '{...}', '{0}', '|', '(', ')', '\\b', '\\x41'], 4),
    )
    .map((parts) => parts.join(''));
  const addresses = fc
    .tuple(fc.constantFrom(...hosts), join(pieces, 5))
    .map(([host, path]) => at(`http://${host}/${path}`));
  const fillers = Array.from({ length: 10 }, (_, index) => `other${index}.test`);
  const compiled = (text: string) => {
    try {
      return [compileRule(text)];
    } catch (error) {
      if (error instanceof CrawldeckError) return [];
      throw error;
    }
  };

  test('it is refused, or saved in a spelling that stays', () => {
    fc.assert(
      fc.property(fc.oneof(rules, fc.string({ unit: 'binary' })), (text) => {
        for (const rule of compiled(text)) expect(compileMatcher(rule.text).text).toBe(rule.text);
      }),
      { numRuns: 5000 },
    );
  });

  test('a set answers as its rules do one by one', () => {
    fc.assert(
      fc.property(
        fc.array(rules, { maxLength: 6 }),
        fc.array(addresses, { minLength: 40, maxLength: 40 }),
        (texts, urls) => {
          const each = texts.flatMap(compiled);
          const saved = each.map(({ text }) => text);
          const [indexed, few] = [new RuleSet([...fillers, ...saved]), new RuleSet(saved)];
          for (const url of urls) {
            const first = each.find((rule) => rule.matches(url))?.text;
            expect([indexed.firstMatch(url), few.firstMatch(url)]).toEqual([first, first]);
          }
        },
      ),
      { numRuns: 1000, seed: 1 },
    );
  });

  test('a URL is taken by the rules that are made from it', () => {
    fc.assert(
      fc.property(addresses, (url) => {
        for (const text of [
          url.href,
          url.key,
          `exact:${url.href}`,
          `exact:${url.key}`,
          `${url.href}*`,
          featuresOf(url.key).pattern,
          featuresOf(url.key).pattern.replace(/^[^/]*/, '{any}'),
        ]) {
          expect(new RuleSet([...fillers, text]).firstMatch(url), text).toBeDefined();
        }
      }),
      { numRuns: 1000 },
    );
  });
});

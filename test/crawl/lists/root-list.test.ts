import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { MAX_LIST_BYTES, MAX_LIST_PROBLEMS } from '../../../main/crawl/lists/list.ts';
import { readRootList } from '../../../main/crawl/lists/root-list.ts';

function rootsOf(source: string | Uint8Array) {
  const { entries, problems } = readRootList(source, 'roots.txt');
  return [...entries.map(({ text }) => text), ...problems.map(({ message }) => message)];
}

const [a, b, c] = ['https://example.org/', 'http://example.net/docs/intro', 'https://example.com/한글?q=1'] as const;
const clean = [a, b, encodeURI(c)];
const plain = `${a}\n${b}\n${c}\n`;

describe('reads like the clean file', () => {
  test.each([
    ['a byte order mark and CRLF', Buffer.from(`\ufeff${plain.replaceAll('\n', '\r\n')}`)],
    ['CR alone', plain.replaceAll('\n', '\r')],
    ['UTF-16', iconv.encode(plain, 'utf16le', { addBOM: true })],
    ['big-endian UTF-16', iconv.encode(plain, 'utf16be', { addBOM: true })],
    ['UTF-16 with no mark', iconv.encode(plain, 'utf16le')],
    ["Korean Excel's code page", iconv.encode(`이름,주소\n하나,${a}\n둘,${b}\n셋,${c}`, 'cp949')],
    ['blank lines, comments and spaces', `# Sites\n\n  ${a}  # first\n\t${b}\t\n#${a}old\n\u00a0${c}\n\n`],
    ['quotes', `"${a}"\n'${b}'\n“${c}”`],
    ['a header', `URL\n${plain}`],
    ['a title and a header', `Sites to crawl, March 2030\n\nAddress\n${plain}`],
    ['a Korean title', `수집할 사이트 목록\n${plain}`],
    ['no scheme', `example.org\n${b}\nexample.com/한글?q=1`],
    ['a repeat in another spelling', `${plain}HTTPS://EXAMPLE.ORG:443`],
    ['spaces between', `${a} ${b}   ${c}`],
    ['commas between', `${a}, ${b},${c}`],
    ['semicolons between', `${a};${b}; ${c};`],
    ['tabs between', `${a}\t${b}\t${c}`],
    ['uneven pasting', `${a}, ${b}\n${c}`],
    ['commas at line ends', `"${a}",\n"${b}",\n"${c}"`],
    ['bullets', `- ${a}\n* <${b}>\n3. ${c}`],
    ['remarks', `${a} the main site\n${b}\n${c}`],
    ['empty cells', `${a},,\n,,\n${b},,\n${c},,`],
    ['an empty first column', `,${a}\n,${b}\n,${c}`],
  ])('%s', (_name, source) => {
    expect(rootsOf(source)).toEqual(clean);
  });

  describe.each([',', ';', '\t'])('a table split by %j', (delimiter) => {
    test.each([
      ['with a header', `Name|URL|Pages\nOne|${a}|1\n"Two, or; ""2"""|${b}|2\nIssue #3|"${c}"|3`],
      ['with a header in other words', `Wo|Titel\n${a}|Eins\n${b}|Zwei\n${c}|Drei`],
      ['with a title above', `sep=|\nOur sites||\n||\n#|Link|Owner\n1|${a}|kim\n2|${b}|lee\n3|${c}|park`],
      ['with no header, URLs first', `${a}|One\n${b}|Two\n${c}|Three`],
      ['with no header, URLs last', `1|Amazon.com|${a}\n2|Two|${b}\n3|Three|${c}`],
      ['with rows of differing length', `${a}|One|x\n${b}|Two\n${c}`],
      ['with a second column of URLs', `Referrer|URL\n${b}|${a}\n${a}|${b}\n${a}|${c}`],
      ['with spaces around cells', `Name | URL\nOne | "${a}"\nTwo | ${b} \nThree |${c}`],
      ['with a row number column headed #', `#|URL\n1|${a}\n2|${b}\n3|${c}`],
    ])('%s', (_name, table) => {
      expect(rootsOf(table.replaceAll('|', delimiter))).toEqual(clean);
    });
  });
});

test.each([
  [['http://example.org/map/37.5,127.0', 'http://example.org/map/35.1,129.0']],
  [['http://example.org/?ids=1,2,3']],
  [['http://example.org/a;jsessionid=1', 'http://example.org/b;jsessionid=2']],
  [['http://example.org/a.jsp;jsessionid=1']],
  [['http://example.org/wiki/Washington,_D.C.', 'http://example.org/']],
  [['http://example.org/go?to=http://a.test/,http://b.test/']],
  [['http://example.org/a,b.com']],
  [['http://example.org/news/0,1518,00.html', 'http://example.org/']],
])('commas and semicolons inside URLs stay: %j', (urls) => {
  expect(rootsOf(urls.join('\n'))).toEqual(urls);
  expect(rootsOf(`URL\n${urls.join('\n')}`)).toEqual(urls);
  expect(rootsOf(`Sites, March\n${urls.join('\n')}`)).toEqual(urls);
});

test('a space inside a path is part of it, and a fragment is no comment', () => {
  const { entries } = readRootList('http://example.org/my notes.html\nhttp://example.org/a#top # start here', 'roots');

  expect(entries).toEqual([
    { text: 'http://example.org/my%20notes.html', note: '', line: 1 },
    { text: 'http://example.org/a', note: 'start here', line: 2 },
  ]);
});

test('Western Excel is read in its own code page', () => {
  const source = iconv.encode('Société;URL\nMüller;http://example.org/résumé', 'windows-1252');

  expect(rootsOf(source)).toEqual([encodeURI('http://example.org/résumé')]);
});

describe('what cannot be read', () => {
  test('is named by its line, and the rest is kept', () => {
    expect(rootsOf(`htp://example.org\r\n${a}\r\n\r\nnot an address\r\n${b}`)).toEqual([
      a,
      b,
      'Line 1 of roots.txt: "htp://example.org" cannot be crawled: only http and https addresses can.',
      'Line 4 of roots.txt: "not an address" is not a web address.',
    ]);
  });

  test('is numbered rightly after a cell of several lines', () => {
    const { problems } = readRootList(`Note,URL\n"two\nlines",${a}\nbad,ftp://example.org\nnone,nonsense`, 'roots.csv');

    expect(problems.map(({ code, facts }) => ({ code, ...facts }))).toEqual([
      { code: 'bad-line', file: 'roots.csv', line: 4, cause: 'not-http', text: 'ftp://example.org' },
      { code: 'bad-line', file: 'roots.csv', line: 5, cause: 'bad-url', text: 'nonsense' },
    ]);
  });

  test('a quote that is never closed does not swallow the rows after it', () => {
    const { entries, problems } = readRootList(`URL,Note\n${a},"open\n${b},x\n${c},y`, 'roots.csv');

    expect([entries.map(({ text }) => text), problems]).toEqual([clean, []]);
  });

  test('words alone are not passed over as a title', () => {
    expect(rootsOf('hello')).toEqual(['Line 1 of roots.txt: "hello" is not a web address.']);
  });

  test('is named only so many times', () => {
    expect(rootsOf('nonsense\n'.repeat(5000))).toHaveLength(MAX_LIST_PROBLEMS);
  });

  test('a workbook or a huge file is refused whole', () => {
    expect(() => rootsOf(Buffer.from('PK\x03\x04\x14\0\x06\0'))).toThrow('roots.txt is not a text file');
    expect(() => rootsOf(new Uint8Array(MAX_LIST_BYTES + 1))).toThrow('roots.txt is larger than the limit');
  });
});

test('any text gives whole URLs and problems on lines that it has', () => {
  const unit = fc.constantFrom(a, b, 'example.org', 'URL', 'word', ',', ';', '\t', '\n', '\n', '"', '#', ' ', 'ftp:');
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 30, size: 'max' }), (text) => {
      const { entries, problems } = readRootList(text, 'roots');
      for (const entry of entries) expect(new URL(entry.text).href).toBe(entry.text);
      for (const { facts } of problems) {
        expect(facts.cause).not.toBe('unexpected');
        expect(facts.line ?? 0).toBeLessThanOrEqual(text.split('\n').length);
      }
    }),
    { numRuns: 2000 },
  );
});

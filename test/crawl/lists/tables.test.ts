import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { readRootList } from '../../../main/crawl/lists/root-list.ts';
import { readRuleList } from '../../../main/crawl/lists/rule-list.ts';
import type { ListOptions, ParsedList } from '../../../shared/lists.ts';

const [a, b] = ['http://a.test/', 'http://b.test/docs'];
const [x, y] = ['https://in.test/company/a', 'https://in.test/company/b'];

const read = (source: string | Uint8Array, options?: ListOptions) => readRootList(source, 'sites.csv', options);
const texts = ({ entries, problems }: ParsedList) => [
  ...entries.map(({ text }) => text),
  ...problems.map(({ message }) => message),
];
const leftOut = (list: ParsedList) => list.leftOut.map(({ line, reason }) => [line, reason]);
const warned = (list: ParsedList) => list.warnings.map(({ code }) => code);

describe.each([',', ';', '\t', '|'])('in a table split by %j', (delimiter) => {
  const table = (...rows: string[]) => rows.join('\n').replaceAll('~', delimiter);

  test.each(['Website URL', '홈페이지 주소', 'company_website', 'homepageUrl', 'Web address (main)', 'URL 1'])(
    'the heading %s names the column, though another is fuller',
    (heading) => {
      const list = read(table(`Company~${heading}~LinkedIn page`, `A~a.test~${x}`, `Amazon.com~~${x}`, `B~${b}~${y}`));

      expect(texts(list)).toEqual(['https://a.test/', b]);
      expect([list.column, list.columns]).toEqual([2, ['Company', heading, 'LinkedIn page']]);
      expect(leftOut(list)).toEqual([
        [1, 'heading'],
        [3, 'empty-cell'],
      ]);
      expect(list.warnings).toEqual([]);
    },
  );

  test.each([
    ['a street address', ['Address~Company site~E-mail address', `1 Main St~${a}~k@a.test`, `2 High St~${b}~`]],
    ['a first row with no address', ['Name~Site URL', 'Web Co~', `A~${a}`, `B~${b}`]],
    ['a title with such a word', ['Our sites~~', 'Wer~Wo~Wann', `A~${a}~1`, `B~${b}~2`]],
    ['numbered rows', ['No~URL', `#1~${a}`, `#2~${b}`]],
    ['numbered rows and no header', [`#1~${a}`, `#2~${b}`]],
    ['a # in names', ['Name~URL', `Shop #1~${a}`, `#tag shop~${b}`]],
    ['a # in names and no header', [`Shop #1~${a}`, `Shop #2~${b}`]],
    ['a # in a heading', ['Item #~Where', `1~${a}`, `2~${b}`]],
    ['comments', ['# Mine', 'URL~Name', `${a}~A`, `#${x}~Old`, `${b}~B`]],
    ['a row that is commented out', ['Name~URL', `A~${a}`, `# Old~${x}`, `B~${b}`]],
    ['cells that say they are empty', ['Name~URL', `A~${a}`, 'X~N/A', 'Y~-', `B~${b}`]],
    ['spaces in the header alone', ['Name~ Website URL~ Profile', `A~${a}~${x}`, `B~${b}~${y}`]],
    ['a total', ['URL~Pages', `${a}~1`, `${b}~2`, 'Total~3']],
    ['a heading saved on a Mac', ['이름~홈페이지 주소~소개'.normalize('NFD'), `A~${a}~${x}`, `B~${b}~${y}`]],
    ['a code fence', ['```csv', 'Name~URL', `A~${a}`, `B~${b}`, '```']],
    ['a remark in a cell', ['Name~URL', `A~${a} (old)`, `B~${b} - the docs`]],
    ['two addresses in a cell', ['Name~URL', `A~"${a}\n${b}"`]],
    ['an address added by hand', ['Name~URL', `A~${a}`, b, 'Amazon.com']],
  ])('the roots are found beside %s', (_name, rows) => {
    expect(texts(read(table(...rows)))).toEqual([a, b]);
  });

  test.each([
    [['Name~Old URL~New URL', `A~${a}~${x}`, `B~${b}~`], '2 (Old URL), 3 (New URL)'],
    [['Wer~Wo~Profil', `A~${a}~${x}`, `B~${b}~${y}`], '2 (Wo), 3 (Profil)'],
    [[`A~${a}~${x}`, `B~${b}~${y}`], `2 (${a}), 3 (${x})`],
  ])('two likely columns are not guessed between: %j', (rows, columns) => {
    const list = read(table(...rows));

    expect([list.entries, list.column]).toEqual([[], null]);
    expect(list.problems).toMatchObject([{ code: 'ambiguous-column', facts: { columns } }]);
    expect(texts(read(table(...rows), { column: 2 }))).toEqual([a, b]);
  });

  test('a column is chosen by its heading, and a wrong one is refused', () => {
    const source = table('Name~URL~Profile', `A~${a}~${x}`);

    expect(texts(read(source, { column: 'profile' }))).toEqual([x]);
    expect(texts(read(source, { column: '3' }))).toEqual([x]);
    for (const column of ['Site', 4])
      expect(texts(read(source, { column }))).toEqual([
        `sites.csv has no column "${column}". Its columns are 1 (Name), 2 (URL), 3 (Profile).`,
      ]);
  });
});

test('a plain heading wins over one that only has the word, and the other is named', () => {
  const list = read(`Redirect URL,Address\n${x},${a}`);

  expect([texts(list), warned(list)]).toEqual([[a], ['other-columns']]);
});

test('a named column with no address in it does not give way to another', () => {
  expect(texts(read(`Company,Website URL,LinkedIn page\nA,soon,${x}`))).toEqual([expect.stringContaining('"soon"')]);
});

test('a Markdown table is read', () => {
  expect(texts(read(`| Name | Link |\n| :-- | --- |\n| A, Inc | <${a}> |\n| B | [docs](${b}) |`))).toEqual([a, b]);
});

test('a comma that may end the address, or be part of it, is pointed out', () => {
  const lines = `${b},Docs\n${x},Profile`;

  expect([texts(read(lines))[0], warned(read(lines))]).toEqual([`${b},Docs`, ['delimiter-in-entry']]);
  expect(texts(read(lines, { column: 1 }))).toEqual([b, x]);
  expect(warned(read(lines, { column: 0 }))).toEqual([]);
  expect(warned(read(`Name,URL\nMap,${a}map/37,127`))).toEqual(['extra-cells']);
});

describe('JSON', () => {
  test.each([
    JSON.stringify([a, b]),
    JSON.stringify([a, b], null, 2).replaceAll('/', '\\/'),
    JSON.stringify([{ name: 'A', website: a, profile: x, n: 1 }, { website: b }], null, 2),
    `{"url":"${a}","referrer":null}\n{"url":"${b}","referrer":"${a}"}\n`,
  ])('is read: %j', (source) => {
    expect(texts(read(source))).toEqual([a, b]);
  });

  test('names a bad value by its line', () => {
    expect(texts(read(`[\n"${a}",\n\n"nonsense"\n]`))).toEqual([a, expect.stringMatching(/^Line 4 /)]);
  });

  test.each([`["${a}",]`, `['${a}', '${b}']`, `{"urls": ["${a}"]}`, `[["${a}"]]`, `[${a}, ${b}]`])(
    'is refused: %s',
    (source) => {
      expect(() => read(source)).toThrow('looks like JSON');
    },
  );

  test('holds rules too, which may begin with a bracket themselves', () => {
    expect(texts(readRuleList('["*/print/*", "re:a, b"]', 'rules'))).toEqual(['*/print/*', 're:a, b']);
    expect(texts(readRuleList('[::1]\n{any}/a/{n}', 'rules'))).toEqual(['[::1]', '{any}/a/{n}']);
  });
});

describe('a remark', () => {
  test.each([' - the docs', ' — the docs', ': the docs', ' (the docs)', ' // the docs', ' | the docs', '\tthe docs'])(
    'after %j is a note',
    (remark) => {
      expect(read(b + remark).entries).toEqual([{ text: b, note: 'the docs', line: 1 }]);
    },
  );

  test('that names a site adds no root', () => {
    expect(texts(read(`${b} - a mirror of c.test\n- ${a}, ${x}`))).toEqual([b, a, x]);
  });

  test.each([`${b} the docs`, `${b} - final.pdf`])('that cannot be told from the path is pointed out: %s', (line) => {
    expect([texts(read(line)), warned(read(line))]).toEqual([[encodeURI(line)], ['space-in-entry']]);
    expect(warned(read(`"${line}"`))).toEqual([]);
  });
});

test('every line that gives no entry is listed', () => {
  expect(leftOut(read(`My sites\n# old\n\n${a}\n${a}`))).toEqual([
    [1, 'heading'],
    [2, 'comment'],
    [5, 'repeat'],
  ]);
});

describe('an encoding that is not named', () => {
  const western = [
    'größe',
    'Größe',
    'Ärzte',
    'informação',
    'INFORMAÇÃO',
    'créée',
    'sää',
    'l’été',
    'niño',
    'Übergrößen',
  ];
  const korean = ['글', '한글', '똠방각하', 'LG몰', 'SK하이닉스', '韓國', '자료실/공지'];

  test.each([
    ...western.map((word) => [word, 'windows-1252', 'Windows-1252']),
    ...korean.map((word) => [word, 'cp949', 'CP949']),
  ])('is told for /%s, and is said', (word, encoding, name) => {
    const list = read(iconv.encode(`${a}${word}\r\n`, encoding));

    expect(texts(list)).toEqual([encodeURI(a + word)]);
    expect(list.warnings.map(({ message }) => message)).toEqual([expect.stringContaining(name)]);
  });

  test('is no cause for a warning where it decides no address', () => {
    const list = read(iconv.encode(`이름,홈페이지 주소\n가게,${a}`, 'cp949'));

    expect([texts(list), list.encoding, list.warnings]).toEqual([[a], 'euc-kr', []]);
  });

  test('can be chosen', () => {
    const source = iconv.encode(`${a}Москва`, 'windows-1251');
    const list = read(source, { encoding: 'cp1251' });

    expect([texts(list), list.warnings]).toEqual([[encodeURI(`${a}Москва`)], []]);
    expect(read(source, { encoding: 'utf-8' }).problems).toMatchObject([{ facts: { cause: 'broken-letters' } }]);
    expect(() => read(source, { encoding: 'klingon' })).toThrow('"klingon" is not an encoding');
  });
});

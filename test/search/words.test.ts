import { describe, expect, test } from 'vitest';
import { parseHtml } from '../../main/page/html/parse-html.ts';
import { prose } from '../support/site.ts';
import { html, indexed } from './indexed.ts';

const STYLES = '<style>.row { display: flex } .line { display: block } .tags span { display: block }</style>';

async function answerOn(body: string, query: string) {
  const { ask } = await indexed({ '/': /^</.test(body) ? html('Page', body, STYLES) : body });
  return ask(query);
}

const marked = ({ snippet, snippetMarks }: { snippet: string; snippetMarks: number[][] }) =>
  snippetMarks.map(([start, end]) => snippet.slice(start, end));

test.for([
  ['<p>otter<sup>3</sup>', 'otter'],
  ['<p>otter<sup><a href="#n">3</a></sup>', 'otter'],
  ['<p>otter<sup>a</sup>', 'otter'],
  ['<p>the   \n 21<sup>st</sup> otter', '21st'],
  ['<p>40 m<sup>2</sup>', 'm2'],
  ['<p>an  \n  otter<img src=x>stoat', '"otter stoat"'],
  ['<p><a href=/a>otter</a><a href=/b>stoat</a>', '"otter stoat"'],
  ['<p><a href=/a>ot</a><a href=/a>ter</a>', 'otter'],
  ['<p><span class=line>otter</span>stoat', '"otter stoat"'],
  ['<div class=row><b>otter</b><b>stoat</b></div>', '"otter stoat"'],
  ['<p style="display: grid"><span>otter</span><span>stoat</span>', '"otter stoat"'],
  ['<p class=tags><span>otter</span><span>stoat</span><span>vole</span>', 'otter stoat vole'],
  ['<p><strong>Otter</strong>Stoat', 'stoat'],
  ['<p><b>O</b>tter', 'otter'],
  ['<p><span>O</span><span>tter</span>', 'otter'],
  ['<p>ot<wbr>ter', 'otter'],
  ['<p>H<sub>2</sub>O', 'h2o'],
  ['<p><a href=/a>도서관</a>에서', '"도서관에서"'],
  ['<p>readConfigFile', 'ConfigFile'],
  ['<p>fs.readConfigFile()', 'config file'],
  ['<p>readConfigFileName', 'ConfigFileName'],
  ['<p>수소 차는 조용하다', '수소차'],
  ['<p>수소차는 조용하다', '수소 차'],
  ['시립 도서\n관에서 만나요', '도서관'],
  ['우리 학\n교에서 만나요', '학교'],
  ['私は東\n京に住む', '東京'],
])('%j is found by %s', async ([body, query]) => {
  expect(await answerOn(body!, query!)).toMatchObject({ results: [{ matchesAll: true }], suggestion: null });
});

describe.for([
  ['v2.14.1', '2.14.1'],
  ['SHA-256', 'sha256'],
  ['SHA 256', 'sha256'],
  ['e-mail', 'email'],
  ['data base', 'database'],
  ['Web Sites', 'website'],
  ['log in', 'login'],
  ['e mail', 'email'],
  ['Wi Fi', 'wifi'],
  ["O'Neill", 'oneill'],
  ['3,400원', '3400원'],
  ['1,234,567.50', '1234567.50'],
  ['node.js', 'nodejs'],
  ['pg_dump', 'pgdump'],
  ['U.S.A', 'usa'],
  ['555-0123', '5550123'],
  ['read_config_file', 'readConfigFile'],
])('%s and %s', ([one, other]) => {
  test('find and mark each other', async () => {
    for (const [text, query] of [
      [one, other],
      [other, one],
    ]) {
      const { results } = await answerOn(`<p>See ${text} here.`, query!);
      expect(results, query).toMatchObject([{ matchesAll: true }]);
      expect(marked(results[0]!), query).not.toEqual([]);
    }
  });
});

test.for([
  ['<p><b>un</b>likely', 'likely'],
  ['<p>otter<img src=x>stoat', '"otterstoat"'],
  ['<p>JavaScript, JavaScript-based', 'java'],
  ['<p>3.14, 10-12 and 1,2', '314 OR 1012 OR 12,000'],
  ["<p>we'll see", 'well'],
  ['<p>SHA is not 256', 'sha256'],
  ['<p>The data. Base camp has data on a base', 'database'],
  ['<p>There is no table, and it is land', 'notable OR island'],
  ['<p>대학 생활', '대학생'],
  ['<p>한 국가', '한국'],
])('%j is not found by %s', async ([body, query]) => {
  expect((await answerOn(body!, query!)).results).toEqual([]);
});

test('seams leave the runs, which the fingerprints read, as they are', () => {
  const { runs } = parseHtml('<p>An  otter<sup>3</sup><img>stoat', { url: 'http://site.test/' });
  expect(runs).toMatchObject([{ text: 'An otter3stoat', seams: [{ at: 8 }, { at: 9 }] }]);
});

test('an option finds the page that has it before those that have its words', async () => {
  const { find } = await indexed({
    '/words': html('Data', '<p>Only data, and data that is read only.</p>'),
    '/other': html('Only', `<p>The data is here. ${prose('b', 50)}</p>`),
    '/more': html('More', `<p>Only some data. ${prose('c', 50)}</p>`),
    '/option': html('Dump', `<p>${prose('a', 50)} --data-only</p>`),
  });
  expect((await find('--data-only'))[0]).toBe('/option');
});

test('a page that splits a word follows those that have it, and a minus excludes both', async () => {
  const { find } = await indexed({
    '/split': html('One', `<p>Our data base design. ${prose('a', 50)}`),
    '/whole': html('Two', `<p>Our database design. ${prose('b', 50)}`),
    '/apart': html('Three', `<p>The design of a base for data. ${prose('c', 50)}`),
  });
  expect(await find('database')).toEqual(['/whole', '/split']);
  expect(await find('database design')).toEqual(['/whole', '/split']);
  expect(await find('design -database')).toEqual(['/apart']);
  expect(await find('"database"')).toEqual(['/whole']);
});

describe('a Korean word', async () => {
  const { ask, find } = await indexed({
    '/apart': html('대학과 학생', `<p>대학은 넓다. 대학 생활. ${prose('a')} 학생을 뽑는다. 안내</p>`),
    '/whole': html('소식', `<p>${prose('b', 200)} 대학생들이 모였다. 안내</p>`),
    '/light': html('바다', '<p>등대는 밤새 불을 밝힌다.</p>'),
    '/price': html('값', '<p>대가를 치른다.</p>'),
  });

  test('is only a partial match where its syllable pairs stand apart', async () => {
    const { results, total } = await ask('대학생');
    expect(results).toMatchObject([
      { title: '소식', matchesAll: true },
      { title: '대학과 학생', matchesAll: false },
    ]);
    expect(results[0]!.score).toBeGreaterThan(results[1]!.score);
    expect(total).toBe(2);
  });

  test('excludes only the pages that have it', async () => {
    expect(await find('안내 -대학생')).toEqual(['/apart']);
    expect(await find('대학 -대학생 site:site.test')).toEqual(['/apart']);
  });

  test('with another particle is a partial match', async () => {
    expect((await ask('등대가')).results).toMatchObject([{ title: '바다', matchesAll: false }]);
  });

  test('is found behind any number of pages that only have its pairs', async () => {
    const decoys = Array.from({ length: 160 }, (_, n) => [`/${n}`, html(`${n}`, `<p>대학 학생 ${prose(`${n}`, 5)}`)]);
    const site = await indexed({ ...Object.fromEntries(decoys), '/whole': html('끝', `<p>대학생 ${prose('z', 300)}`) });
    expect(await site.find('대학생', { limit: 1 })).toEqual(['/whole']);
  });
});

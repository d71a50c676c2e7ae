import { load } from 'cheerio';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildCachedCopy } from '../../main/search/cached-copy.ts';

const copyOf = async (source: string, query = '', contentType = 'text/html; charset=utf-8') =>
  load(
    await buildCachedCopy({
      url: 'http://site.test/',
      body: Buffer.from(source),
      headers: [['content-type', contentType]],
      query,
    }),
  );

const HOSTILE = [
  '<script>alert(1)</script>',
  '<img src=x onerror=alert(1) alt="<b>">',
  '<a href="javascript:alert(1)\'&quot; onclick=x">',
  '<link rel=stylesheet href=x>',
  '<style>@import "x";',
  '<meta http-equiv=refresh content="0;url=x">',
  '<base href=x>',
  '<form action=x><input autofocus><button formaction=x>',
  '<iframe srcdoc="<script>">',
  '<svg><a xlink:href=x>',
  '<math><mtext><table><mglyph>',
  '<noscript><p title="</noscript><img src=x>">',
  '<p style="background:url(x)" dir="rtl onclick=x">',
  '<table background=x><td colspan="2 x">',
  '<title></title><title>&lt;/title>&lt;script>',
  '<html lang="&quot;><script>">',
  ...['<!--', '-->', '<![CDATA[', '</style>', '</svg>', '<textarea>', '<xmp>', '&lt;img src=x&gt;', '<', '"', 'alert'],
];

test('no markup gives a copy that runs or requests anything', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom(...HOSTILE)),
      fc.constantFrom('text/html', 'text/plain', 'application/xhtml+xml'),
      async (pieces, type) => {
        const $ = await copyOf(`<p>Start</p>${pieces.join('')}`, 'alert <img>', type);
        const attributes = $('body, body *, html')
          .toArray()
          .flatMap((element) => Object.keys(element.attribs));
        expect(attributes.filter((name) => !['class', 'title', 'lang'].includes(name))).toEqual([]);
        expect(
          $('body').find('script, style, img, a, link, meta, base, form, input, button, iframe, svg, math'),
        ).toHaveLength(0);
        expect(
          $('head > *')
            .toArray()
            .map(({ name }) => name),
        ).toEqual(['meta', 'meta', 'title', 'style']);
        expect($('meta[http-equiv]').attr('content')).toContain("default-src 'none'");
      },
    ),
    { numRuns: 200 },
  );
});

test('the words are marked in any form, and the structure stays', async () => {
  const $ = await copyOf(
    '<h1>Running</h1><table><tr><td colspan=2>웹로봇은 runs, <a href="/x">os.path</a>, os</table>',
    'run 로봇 os.path -table',
  );
  expect(
    $('mark')
      .toArray()
      .map((mark) => $(mark).text()),
  ).toEqual(['Running', '로봇', 'runs', 'os.path']);
  expect($('td').attr('colspan')).toBe('2');
});

test('markup nested 20,000 deep still gives a copy', async () => {
  expect((await copyOf(`${'<div>'.repeat(20_000)}deep`, 'deep'))('mark').text()).toBe('deep');
});

test('what is not text has no cached copy', async () => {
  await expect(copyOf('\x89PNG\0\0', '', 'image/png')).rejects.toMatchObject({ code: 'no-cached-copy' });
});

/** The text of each match. Its marks after the first are `continued`. */
async function matchesIn(source: string, query: string) {
  const $ = await copyOf(source, query);
  const marks = $('mark').toArray();
  const joined = marks.map((mark) => (mark.attribs.class === 'continued' ? '' : '|') + $(mark).text()).join('');
  return joined.split('|').slice(1);
}

test.each([
  ['<p>the <b>quarter</b> <a href="/m">mo<i>on</i></a> rises', '"quarter moon"', ['quarter moon']],
  ['<p>quarter<br>moon, quarter\n\t<span>moon</span>', '"quarter moon"', ['quarter moon', 'quarter\n\tmoon']],
  ['<p>quarter <img alt="a moon"><script>x</script>moon', '"quarter moon"', ['quarter moon']],
  ['<p>quarter</p><p>moon</p><table><td>quarter<td>moon</table>', '"quarter moon"', []],
  ['<p><b>M</b>oon and <b>moon</b>stone', 'moon', ['Moon']],
  ['<p>moon<sup>3</sup>, moon<img>stone, <a href=a>moon</a><a href=b>tide</a>', 'moon', ['moon', 'moon', 'moon']],
  ['<style>p { display: flex }</style><p><b>moon</b><b>tide</b>', 'tide', ['tide']],
  ['<p>an e-mail to readConfigFile', 'email configfile', ['e-mail', 'ConfigFile']],
  ['<p><b>웹</b> 로<em>봇</em>은', '"웹 로봇"', ['웹 로봇']],
  ['<p><ruby>東<rt>とう</rt></ruby><ruby>京<rt>きょう</rt></ruby>', '東京', ['東京']],
])('in %j, %s marks %j', async (source, query, expected) => {
  expect(await matchesIn(source, query)).toEqual(expected);
});

test('inline tags, wherever they stand, change neither the text nor the matches', async () => {
  const text = 'A quarter moon & the next quarter moon <set>; moonstone tides.';
  await fc.assert(
    fc.asyncProperty(fc.uniqueArray(fc.nat(text.length), { maxLength: 12 }), async (cuts) => {
      const pieces = [0, ...cuts.toSorted((a, b) => a - b)].map((from, at, all) => text.slice(from, all[at + 1]));
      const source = `<p>${pieces.map((piece) => `<em>${piece.replace('&', '&amp;').replace('<', '&lt;')}</em>`).join('')}`;

      expect(await matchesIn(source, '"quarter moon" tide')).toEqual(['quarter moon', 'quarter moon', 'tides']);
      expect((await copyOf(source, '"quarter moon" tide'))('p').text()).toBe(text);
    }),
    { seed: 1, numRuns: 50 },
  );
});

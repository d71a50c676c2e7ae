import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_FIELD_CHARS, MAX_RUNS, MAX_TEXT_CHARS } from '../../../main/page/limits.ts';
import { hrefsOf, parse } from '../tasks.ts';

function blocksOf(html: string) {
  const blocks: string[] = [];
  for (const { block, text } of parse(html).runs) blocks[block] = (blocks[block] ?? '') + text;
  return blocks.map((text) => text.trim());
}

test.each([
  ['<p>un<b>bro</b>ken\n\t&amp;&nbsp;<a href=1>one</a> <a href=2>two</a><br>end', ['unbroken & one two end']],
  ['a<div>b</div>c<ul><li>d<li>e</ul><table><tr><td>f<td>g</table>h', [...'abcdefgh']],
  ['<script>a<b</script><style>p{}</style><!-- c --><select><option>d</select><svg><title>e</title></svg>f', ['f']],
  ['<h2>Usage<a href="#usage">¶</a></h2>', ['Usage']],
  ['<ruby>漢<rt>kan</rt>字<rt>ji</ruby>', ['漢字']],
  ['red\x1b[31m\0text', ['red [31m text']],
])('%j reads as %j', (html, blocks) => {
  expect(blocksOf(html)).toEqual(blocks);
});

test('runs end at the edge of a link, and know their heading', () => {
  expect(parse('<h2>See <a href=b>this</a></h3>after <a name=x>mark').runs).toMatchObject([
    { text: 'See ', block: 0, heading: 2, link: false },
    { text: 'this', block: 0, heading: 2, link: true },
    { text: 'after mark', block: 1, heading: 0, link: false },
  ]);
});

test('only in XHTML does a script close itself', () => {
  expect(parse('<script src="a"/><p>text</p>', { xhtml: true }).runs).toHaveLength(1);
  expect(parse('<script src="a"/><p>text</p>').runs).toHaveLength(0);
});

test('the first title, the description, the keywords and the language are read', () => {
  const page = parse(`<html lang=ko_KR><svg><title>icon</title></svg><title> A &lt;b>\n title </title><title>no</title>
    <meta property=og:description content=second><meta NAME=Description content=first><meta name=keywords content="a, b">`);
  expect(page).toMatchObject({ title: 'A <b> title', description: 'first', keywords: 'a, b', language: 'ko-KR' });
  expect(parse('<html lang="{{lang}}"><meta http-equiv=content-language content="de, en">').language).toBe('de');
});

test.each([
  [
    '<meta property=article:published_time content="2021-03-04T23:30:00-08:00"><time datetime=2000-01-01>',
    '2021-03-04',
  ],
  ['<meta name=DC.date content="4 March 2021">', '2021-03-04'],
  ['<meta name=date content="Thursday, Mar 4th, 2021">', '2021-03-04'],
  ['<meta name=date content="2021. 3. 4.">', '2021-03-04'],
  ['<meta name=date content="2021년 3월 4일">', '2021-03-04'],
  [
    '<script type=application/ld+json>{"dateModified":"2022-01-01","datePublished": "2021-03-04",}</script>',
    '2021-03-04',
  ],
  ['<aside><time datetime=2025-01-01>now</time></aside><p><time datetime="2021-03-04 10:00">then</time>', '2021-03-04'],
  ['<meta http-equiv=last-modified content="Thu, 04 Mar 2021 10:00:00 GMT">', '2021-03-04'],
  ['<meta name=date content=2021-02-30><meta name=pubdate content=03/04/2021><time datetime=PT2H>', null],
])('the date of %s is %s', (html, date) => {
  expect(parse(html).date).toBe(date);
});

test.each([
  ['nested blocks', '<div>'.repeat(100_000)],
  ['unclosed inline tags and stray end tags', '<b><i>'.repeat(100_000) + '</u>'.repeat(100_000)],
  ['nested landmarks', '<nav><aside class=menu>x'.repeat(50_000)],
  ['nested tables', '<table><tr><td>'.repeat(50_000)],
  ['one tag with endless attributes', `<p ${'a=b '.repeat(200_000)}>`],
  ['unbalanced styles', `<style>${'a{'.repeat(100_000)}${'/* '.repeat(100_000)}</style>`],
])('what follows %s is still read', (_, mess) => {
  for (const contentSelector of [null, 'div a']) {
    const page = parse(`${mess}<a href=/last>last words</a>`, { contentSelector });
    expect([page.runs.at(-1)?.text, hrefsOf(page)]).toEqual(['last words', ['http://x.org/last']]);
  }
});

test('text stops at its limits, and links go on', () => {
  const long = parse(`<title>${'t'.repeat(5000)}</title>${'word '.repeat(MAX_TEXT_CHARS / 4)}<a href=/last>last</a>`);
  expect([long.title.length, long.runs.length, long.runs[0]!.text.length]).toEqual([
    MAX_FIELD_CHARS,
    1,
    MAX_TEXT_CHARS,
  ]);
  expect(hrefsOf(long)).toEqual(['http://x.org/last']);
  expect(parse('<p>x'.repeat(MAX_RUNS + 5)).runs).toHaveLength(MAX_RUNS);
});

test('any soup of tags gives tidy runs in order and distinct HTTP links', () => {
  const name = fc.constantFrom(
    ...'a p li td table nav main h1 svg style title template base meta img constructor'.split(' '),
  );
  const attribute = fc.constantFrom(
    '',
    ' hidden',
    ' class=menu',
    ' style="color:#fff"',
    ' href=',
    ' href=../',
    ' __proto__=1',
  );
  const tag = fc.tuple(
    fc.constantFrom('<', '<', '</'),
    name,
    attribute,
    fc.string({ maxLength: 2 }),
    fc.constantFrom('>', '/>'),
  );
  const piece = fc.oneof(
    tag.map((parts) => parts.join('')),
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(' ', '&#0;', '<!--', '-->', 'p{color:red}'),
  );
  fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 60, size: 'max' }),
      fc.constantFrom(null, 'p, a'),
      (pieces, contentSelector) => {
        const { runs, links } = parse(pieces.join(''), { contentSelector, encoding: 'euc-kr' });
        expect(
          runs.filter((run, index) => run.block < (runs[index - 1]?.block ?? 0) || /^ ?$| {2}|\p{Cc}/u.test(run.text)),
        ).toEqual([]);
        expect(new Set(links.map((link) => link.key).filter((key) => /^https?:/.test(key))).size).toBe(links.length);
      },
    ),
    { numRuns: 1000 },
  );
});

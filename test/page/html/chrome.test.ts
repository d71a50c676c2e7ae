import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkSelector } from '../../../main/page/html/check-selector.ts';
import { lacksRealSites } from '../../support/needs.ts';
import { parse } from '../tasks.ts';

const LINKS = '<a href=/1>out</a> <a href=/2>out</a>';
const PROSE = 'in '.repeat(100);

/** The test pages say `in` where they mean content and `out` where they mean chrome. */
function expectSplit(html: string, contentSelector?: string) {
  const { runs } = parse(html, { contentSelector });
  expect(runs.map(({ text, chrome }) => [text, chrome])).toEqual(runs.map(({ text }) => [text, text.includes('out')]));
  expect(runs.length).toBeGreaterThan(0);
}

test.each([
  ['elements', `<header><h1>out</h1>${LINKS}</header><nav>out</nav><p>in</p><aside>out</aside><footer>out</footer>`],
  ['roles', '<div role=banner>out</div><span role=Navigation>out</span>in<div role=contentinfo>out</div>'],
  ['names', `<div id=siteHeader>out</div><ul class="x main-menu">${LINKS}</ul>in<div class=sidebar-left>out</div>`],
  ['what is outside main', `<div>out</div><main>in<nav>${LINKS}</nav></main>out`],
  ['an empty main', '<main></main><p>in'],
  ['a heading above main', '<h1>in</h1><p>out</p><main>in</main>'],
  ["an article's own header and footer", '<article><header><h1>in</h1>in</header>in<footer>in</footer></article>'],
  ['a header that is only the title', '<header><h1>in</h1></header><p>in'],
  ['names that tell nothing', '<body class=sidebar><div class="has-sidebar no-nav"><div class=card-header>in</div>'],
  ['a section about navigation', '<section id=navigation><h2 id=menu>in</h2><a href=1>in</a></section>'],
  ["a restaurant's menu", '<div class=menu><p>in</div>'],
  ['a note within a chapter', `<div class=section>in<div class=sidebar>in</div><aside>${LINKS}</aside></div>`],
  ['a header that was never closed', `<div id=header><nav>${LINKS}</nav><h1>in</h1><p>${PROSE}`],
  ['a wrapper around main', '<div class=sidebar><main>in</main></div>'],
  ['a thin page with a long footer', `<h1>in</h1><footer>${'out '.repeat(200)}</footer>`],
  ['a stray end tag in a cell', '<div id=footer><table><tr><td>out</div>out</table></div>in'],
])('chrome is told from content by %s', (_, html) => expectSplit(html));

test('a content selector overrules every other sign', () => {
  expectSplit('<main>out</main><aside><p>out <i class=x>in</i> out<p lang=ko>in</aside>', 'aside > p .x, [lang=ko]');
});

test('a page where the selector matches nothing is read as if there were none', () => {
  expectSplit('<nav>out</nav><p>in', '#missing');
});

test.each(['', ' ', 'div[', 'p >', 'a,', ':bogus', '<p>', '#', 'p {'])('%j is no selector', (text) => {
  expect(() => checkSelector(text)).toThrow(expect.objectContaining({ code: 'bad-selector' }));
});

test.each(['main', '#a > .b, article:not(.c)', 'div:has(h1)', '[role="main"]'])('%j is a selector', (text) => {
  expect(() => checkSelector(text)).not.toThrow();
});

describe.skipIf(lacksRealSites())('on real sites', () => {
  test.each([
    ['python3.11/html/library/json.html', 'Basic Usage', 'Previous topic'],
    ['postgresql-doc-15/html/wal-intro.html', 'data integrity', 'Home'],
    ['debian-handbook/html/en-US/sect.apt-get.html', 'GOING FURTHER', 'Download the ebook'],
  ])('%s has "%s" as content and "%s" as chrome', (file, content, chrome) => {
    const { runs } = parse(readFileSync(`/usr/share/doc/${file}`, 'utf8'));
    const text = runs.flatMap((run) => (run.chrome ? [] : run.text)).join('');
    expect(text).toContain(content);
    expect(text).not.toContain(chrome);
    expect(runs.some((run) => run.text.includes(chrome))).toBe(true);
  });
});

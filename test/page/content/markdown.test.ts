import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { shownText } from '../../../bench/markdown/scores.ts';
import { escapeHtml } from '../../../main/search/cached/document.ts';
import { conformanceFile, noConformanceData } from '../../support/conformance.ts';
import { convert } from './reading.ts';

const markdownOf = async (html: string) => (await convert(html)).markdown;

test.each([
  [
    'headings',
    '<h1>One<a class="headerlink" href="#one">¶</a></h1><h3><b>Two</b> <a href="#two">#</a></h3>',
    '# One\n\n### Two',
  ],
  ['emphasis', '<p>a <b>b </b><i>c</i> <del>d</del> <code>e`f</code></p>', 'a **b** *c* ~~d~~ `` e`f ``'],
  ['emphasis that would show its marks', '<p><b>수달(水獺)</b>은 <b>족제비</b>과</p>', '수달(水獺)은 **족제비**과'],
  ['breaks', '<div>a<br>b<br><br>c</div>', 'a  \nb\n\nc'],
  [
    'code with a div for each line',
    '<div class="fragment"><div class="line">if (a)</div>\n<div class="line">  <span class="comment">// b</span></div></div>',
    '```\nif (a)\n  // b\n```',
  ],
  ['code with no pre', '<div> <code class="language-py">if a:\n  b</code> </div>', '```py\nif a:\n  b\n```'],
  ['a rule in a box', '<div class="highlight"><div class="line"></div><p>a</p></div>', 'a'],
  ['a poem', '<div class="line-block"><div class="line">a</div><div class="line">b</div></div>', 'a\n\nb'],
  ['a power', '<p>10<sup>3</sup></p>', '10^3'],
  [
    'links',
    '<p><a href="../b c(1)#x y">b</a> <a href="mailto:a@b.test">m</a></p>',
    '[b](http://example.test/b%20c%281%29#x%20y) [m](mailto:a@b.test)',
  ],
  [
    'links that run',
    '<p><a href=" JaVa&#9;Script:x()">a</a> <a href="data:text/html,x">b</a> <a href="#">c</a></p>',
    'a b c',
  ],
  [
    'images',
    '<img src="data:," data-src="i.png" alt="An [otter]"><img src="t.gif" width=1>',
    '![An \\[otter\\]](http://example.test/a/i.png)',
  ],
  ['nested lists', '<ul><li>a<ol><li>b<li>c</ol><li>d</li><ul><li>e</ul></ul>', '- a\n  1. b\n  2. c\n- d\n  - e'],
  [
    'two lists',
    '<ol start=9><li><p>a<pre>x\n y</pre></ol><ol><li>b</ol>',
    '9. a\n\n   ```\n   x\n    y\n   ```\n\n1) b',
  ],
  [
    'definitions',
    '<dl><dt>otter<dd>A swimmer.<dt>stoat<dd>A climber.</dl>',
    '**otter**\n\nA swimmer.\n\n**stoat**\n\nA climber.',
  ],
  ['quotations', '<blockquote><p>a<blockquote>b</blockquote></blockquote>', '> a\n>\n> > b'],
  [
    'spans and pipes',
    '<table><tr><th>a<th colspan=2>b<tr><td rowspan=2>c|d<td><code>e||f</code><td>g<tr><td><p>h<p>i<td>j</table>',
    '| a | b |  |\n| --- | --- | --- |\n| c\\|d | `e\\|\\|f` | g |\n|  | h i | j |',
  ],
  ['a table with no header', '<table><tr><td>a<td>b</table>', '|  |  |\n| --- | --- |\n| a | b |'],
  [
    'a layout table',
    '<table><tr><td>a<td><h2>b</h2><table><tr><th>c<th>d</table></table>',
    'a\n\n## b\n\n| c | d |\n| --- | --- |',
  ],
  [
    'a post in a table',
    '<table><tr><th>제목<td>공고<tr><td colspan=2><p>하나<p>둘</table>',
    '|  |  |\n| --- | --- |\n| 제목 | 공고 |\n\n하나\n\n둘',
  ],
])('%s', async (_, html, markdown) => {
  expect(await markdownOf(html)).toBe(markdown);
});

const CODE = 'if a:\n\tb(1)\n\n    c';
const lines = (wrap: (line: string, number: number) => string, joint = '') =>
  CODE.split('\n')
    .map((line, at) => wrap(line, at + 1))
    .join(joint);

test.each([
  [
    'Sphinx',
    `<div class="highlight-python notranslate"><div class="highlight"><pre>${lines((line, n) => `<span class="linenos">${n}</span>${line}`, '\n')}\n</pre></div></div>`,
  ],
  [
    'Pygments, with a table',
    `<div class="highlight-python"><table class="highlighttable"><tr><td class="linenos"><pre>1\n2</pre><td class="code"><pre>${CODE}</pre></table></div>`,
  ],
  [
    'Prism',
    `<pre class="line-numbers"><code class="language-python">${CODE}<span class="line-numbers-rows"><span></span></span></code><button>Copy</button></pre>`,
  ],
  [
    'Docusaurus',
    `<pre class="prism-code language-python"><code>${lines((line) => `<div class="token-line">${line}<br></div>`)}</code></pre>`,
  ],
  ['highlight.js', `<pre><code class="hljs python"><span class="hljs-comment share">${CODE}</span></code></pre>`],
  ['GitHub', `<div class="highlight highlight-source-python"><pre>${CODE}</pre></div>`],
  [
    'a gist',
    `<table data-lang="Python">${lines((line, n) => `<tr><td class="blob-num">${n}</td>\n<td class="blob-code">${line}</td></tr>`, '\n')}</table>`,
  ],
  ['DocBook', `<pre class="programlisting python">\n${CODE}\n</pre>`],
  [
    'Pandoc',
    `<pre class="sourceCode python"><code>${lines((line, n) => `<span><a href="#cb1-${n}"></a>${line}</span>`, '\n')}</code></pre>`,
  ],
  ['SyntaxHighlighter', `<pre class="brush: python; gutter: true">${CODE}</pre>`],
])('code from %s keeps its lines and language', async (_, html) => {
  expect(await convert(html)).toEqual({ text: CODE, markdown: `\`\`\`python\n${CODE}\n\`\`\`` });
});

test('the text has a line for each heading, item and row', async () => {
  const { text } = await convert('<h2>A</h2><ul><li>b<li>c</ul><table><tr><th>d<th>e<tr><td><p>f<td><p>g</table>');

  expect(text).toBe('A\nb\nc\nd | e\nf | g');
});

describe('crawled text stays text', () => {
  const parser = new MarkdownIt({ html: true });
  parser.validateLink = () => true;
  const marks = [
    ...'\\`*_[]()<>!#|~&-+=:."\' \n\t1a수😀',
    '```',
    '---',
    '1. ',
    '&amp;',
    '&#27;',
    '<b>',
    '](javascript:x)',
    '[a]: b',
    '\x1b[2J',
    '\x9b',
    '\u202e',
    '\u00a0',
  ];
  const text = fc.array(fc.constantFrom(...marks), { maxLength: 5 }).map((parts) => escapeHtml(parts.join('')));
  const tags = 'p div b i del code pre h2 ul ol li blockquote dl dt dd table tr td th sup'.split(' ');
  const href = fc.tuple(fc.constantFrom('/', 'javascript:', '#', 'mailto:', ''), text).map((parts) => parts.join(''));
  const { nodes } = fc.letrec<{ node: string; nodes: string }>((tie) => ({
    nodes: fc.array(tie('node'), { maxLength: 4 }).map((parts) => parts.join('')),
    node: fc.oneof(
      { maxDepth: 4 },
      text,
      fc.constantFrom('<br>', '<hr>'),
      fc.tuple(href, text).map(([src, alt]) => `<img src="${src}" alt="${alt}">`),
      fc.tuple(href, tie('nodes')).map(([to, inner]) => `<a href="${to}">${inner}</a>`),
      fc.tuple(tie('nodes'), tie('nodes')).map(([one, other]) => `<table><tr><th>${one}<td>${other}</table>`),
      {
        weight: 4,
        arbitrary: fc.tuple(fc.constantFrom(...tags), tie('nodes')).map(([tag, inner]) => `<${tag}>${inner}</${tag}>`),
      },
    ),
  }));
  const marksOnly = (shown: string) => shown.replace(/[\s|]/g, '');

  test('a parser finds the same characters, and no HTML, script or escape', async () => {
    await fc.assert(
      fc.asyncProperty(nodes, async (html) => {
        const { text, markdown } = await convert(`<!doctype html>${html}`);
        const tokens = parser.parse(markdown, {}).flatMap((token) => [token, ...(token.children ?? [])]);

        expect(marksOnly(shownText(markdown))).toBe(marksOnly(text));
        expect(tokens.filter(({ type }) => type.startsWith('html') || type === 'code_block')).toEqual([]);
        for (const to of tokens.flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []))
          expect(to).toMatch(/^(?:https?|mailto):/);
        expect(markdown + text).not.toMatch(/[^\P{Cc}\n\t]|\u202e/u);
      }),
      { numRuns: 600 },
    );
  });
});

test.each([
  ['quotations', '<blockquote>a'.repeat(20_000)],
  ['lists', '<ul><li>a'.repeat(20_000)],
  ['tables', '<table><tr><th>a<td>'.repeat(10_000)],
  ['spans', `<table>${'<tr><th colspan=99999 rowspan=99999>a<td>b'.repeat(500)}</table>`],
  ['one link around many paragraphs', `<a href="/${'x'.repeat(4000)}">${'<p>a</p>'.repeat(20_000)}</a>`],
])('hostile %s give an output of bounded size', async (_, html) => {
  const { markdown, text } = await convert(html);

  expect(text).toContain('a');
  expect(markdown.length).toBeLessThan(html.includes('href') ? 34e6 : 20 * html.length);
});

test('plain text keeps its lines, and a Markdown file its structure', async () => {
  expect((await convert('a\n  ```\n\x1b', { type: 'text/plain' })).markdown).toBe('````\na\n  ```\n\ufffd\n````');
  const file = '---\ntitle: T\n---\n# A\n\n- [b](b.md)<script>x()</script>\n\n```js\nc\n```';
  expect((await convert(file, { type: 'text/markdown' })).markdown).toBe(
    '# A\n\n- [b](http://example.test/a/b.md)\n\n```js\nc\n```',
  );
});

test
  .skipIf(noConformanceData)
  .each(['table.hwp', 'table.hwpx', 'paper.docx', 'slides.pptx', 'sheets.xlsx', 'sheets.xls'])(
  'the table of %s is a table',
  async (file) => {
    const body = readFileSync(conformanceFile(`documents/${file}`));
    const { markdown } = await convert(body, { type: 'application/octet-stream', url: `http://example.test/${file}` });

    expect(markdown).toMatch(/^\| .*\S.* \|\n\| --- \| --- .*\n\| /m);
  },
);

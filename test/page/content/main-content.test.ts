import { expect, test } from 'vitest';
import { prose } from '../../support/site.ts';
import { convert } from './reading.ts';

const range = (count: number) => Array.from({ length: count }, (_, n) => n + 1);
const each = (count: number, write: (n: number) => string) => range(count).map(write).join('');
const paragraphs = (seed: string, count = 6) => each(count, (n) => `<p>${prose(seed + n, 40)}</p>`);
const linesOf = (seed: string, count = 6) => range(count).map((n) => prose(seed + n, 40));
const textOf = async (...given: Parameters<typeof convert>) => (await convert(...given)).text;

const SAYS_ARTICLE = '<meta property="og:type" content="article">';
const MENU = `<div class="x1">${each(6, (n) => `<a href="/s${n}">Section ${n}</a> `)}</div>`;

test('an article loses its byline, captions, teasers and comments', async () => {
  const html = `<title>Otters return | Daily</title>${SAYS_ARTICLE}${MENU}<main><article><h1>Otters return</h1>
    <div class="byline">By A. Writer</div><div class="story">${paragraphs('one')}
    <figure><img src="/o.jpg" alt=""><figcaption>An otter</figcaption></figure><div class="share-bar">Share this</div>
    <p>Read more: <a href="/other">Stoats leave</a></p><div hidden>${prose('hidden')}</div></div>
    <div class="ad">Buy</div><div class="story">${paragraphs('two', 2)}</div></article>
    <div id="comments">${each(20, (n) => `<div class="comment">${paragraphs(`comment${n}`, 2)}</div>`)}</div></main>`;

  const { text, markdown } = await convert(html);

  expect(text.split('\n')).toEqual(['Otters return', ...linesOf('one'), ...linesOf('two', 2)]);
  expect(markdown).toContain('![](http://example.test/o.jpg "An otter")');
});

test.each([
  ['says nothing of itself', ''],
  ['calls itself an article', SAYS_ARTICLE],
])('a thread that %s keeps every post and its author', async (_, head) => {
  const post = (n: number) =>
    `<div class="post bg${n % 2}"><div class="author"><a href="/u${n}">user${n}</a></div>
     <div class="post-content">${n === 1 ? paragraphs('first') : `Thanks ${n}`}</div></div>`;

  const text = await textOf(`${head}<nav>Home</nav><h1>Help</h1><div>${each(4, post)}</div>`);

  expect(text.split('\n')).toEqual([
    'Help',
    'user1',
    ...linesOf('first'),
    ...[2, 3, 4].flatMap((n) => [`user${n}`, `Thanks ${n}`]),
  ]);
});

test.each([
  ['links', each(30, (n) => `<li><a href="/${n}">Entry ${n}.</a>`)],
  [
    'teasers',
    each(
      30,
      (n) =>
        `<article class="teaser"><h2><a href="/${n}">Entry ${n}.</a></h2><div class="entry-content">${paragraphs(`t${n}`, 1)}</div></article>`,
    ),
  ],
  [
    'rows',
    `<table><tr><th>번호<th>제목${each(30, (n) => `<tr><td>${n}<td><a href="javascript:go(${n})">Entry ${n}.</a>`)}</table>`,
  ],
])('an index keeps its %s beside its introduction', async (_, entries) => {
  const html = `${SAYS_ARTICLE}<body>${MENU}<div><h1>Index</h1><div>${paragraphs('intro', 1)}</div><div>${entries}</div></div>`;

  const text = await textOf(html);

  for (const n of range(30)) expect(text).toContain(`Entry ${n}.`);
  expect(text).not.toContain('Section');
});

test('a manual that calls itself an article keeps its sections, notes, tabs and code', async () => {
  const html = `${SAYS_ARTICLE}<main><div><h1>Guide</h1><section id="sharing"><h2>Sharing</h2>${paragraphs('a')}
    <aside class="note">Mind this</aside><div role="tabpanel" hidden><pre>yarn add</pre></div></section>
    <section id="comments-in-code"><h2>Comments</h2><pre># like so</pre></section></div></main>`;

  expect((await textOf(html)).split('\n')).toEqual([
    'Guide',
    'Sharing',
    ...linesOf('a'),
    'Mind this',
    'yarn add',
    'Comments',
    '# like so',
  ]);
});

test('what a site repeats is dropped, though nothing names it', async () => {
  const page = (n: number) =>
    `<title>Harbour</title><body><div><h1>Harbour</h1><p>${prose('welcome')}</p></div>
     <div><h2>Page ${n}</h2>${paragraphs(`own${n}`, 1)}<h3>Fees</h3><table><tr><th>Day<th>Fee<tr><td>Monday<td>${n}</table>
     <p>${prose('subscribe')}</p></div><div>${paragraphs('terms')}</div>`;
  const site = range(4).map(page);

  expect((await textOf(page(1), { site })).split('\n')).toEqual([
    'Page 1',
    ...linesOf('own1', 1),
    'Fees',
    'Day | Fee',
    'Monday | 1',
  ]);
  expect(await textOf(page(1), { site: site.slice(0, 2) })).toContain(prose('welcome'));
});

test('versions of one text keep what they share', async () => {
  const site = range(4).map((n) => `<h1>Version ${n}</h1>${paragraphs('shared')}<p>New in ${n}.</p>`);

  expect((await textOf(site[0]!, { site })).split('\n')).toEqual(['Version 1', ...linesOf('shared'), 'New in 1.']);
});

test('a board keeps its list on the list page, and the authors that every page has', async () => {
  const list = `<div><table><tr><th>제목<th>작성자${each(5, (n) => `<tr><td><a href="/${n}">공고 ${n}</a><td>관리자`)}</table></div>`;
  const reply = (n: number, k: number) =>
    `<div class="reply"><div><a href="/u">관리자</a></div>${paragraphs(`r${n}${k}`, 1)}</div>`;
  const posts = range(4).map((n) => `<h1>글 ${n}</h1><div>${reply(n, 1)}${reply(n, 2)}</div>${list}`);
  const site = [`<h1>목록</h1>${list}`, ...posts];

  expect(await textOf(site[0]!, { site })).toContain('공고 5 | 관리자');
  expect((await textOf(site[1]!, { site })).split('\n')).toEqual([
    '글 1',
    '관리자',
    ...linesOf('r11', 1),
    '관리자',
    ...linesOf('r12', 1),
  ]);
});

test('concealed text is dropped, a page that is only a menu keeps it, and a content selector decides', async () => {
  expect(await textOf(`<p>Shown</p><p style="font-size:0">${prose('spam', 200)}</p>`)).toBe('Shown');
  expect(await textOf('<nav><a href="/a">A</a></nav><footer>B</footer>')).toBe('A\nB');
  expect(await textOf(`<main>${paragraphs('a')}</main><aside id="x">This</aside>`, { contentSelector: '#x' })).toBe(
    'This',
  );
});

test.each([
  [
    "a header that is the text's own",
    '<title>otter(1)</title><div id="header"><h1>otter(1) Manual Page</h1><p>otter - swims</p></div>',
    '# otter(1) Manual Page\n\notter - swims',
  ],
  [
    'a headline that is no heading',
    '<title>Zoo: Otter Class Reference</title><div class="header"><a href="#a">Members</a><div class="title">Otter Class Reference</div></div>',
    '# Otter Class Reference',
  ],
])('a page keeps %s', async (_, top, wanted) => {
  const { markdown } = await convert(`${top}<div>${paragraphs('text')}</div>`);

  expect(markdown).toBe([wanted, ...linesOf('text')].join('\n\n'));
});

test("the site's name in its header is no headline", async () => {
  const site = range(4).map(
    (n) => `<title>Zoo: ${n}</title><header><h1>Zoo</h1><p>Since 1900</p></header><div>${paragraphs(`p${n}`)}</div>`,
  );

  expect(await textOf(site[0]!, { site })).toBe(linesOf('p1').join('\n'));
});

test('a short post loses the form for comments, and its labels stay apart', async () => {
  const html = `<a class="mw-jump-link" href="#a">Jump</a><h1>Closed</h1><p>On Monday.</p>
    <div><span class="on">May 2026</span><span class="by">By Ann</span></div>
    <div class="comment-respond"><h2>Leave a comment</h2><form><p>Fields are marked</p></form></div>`;

  expect(await textOf(html)).toBe('Closed\nOn Monday.\nMay 2026 By Ann');
});

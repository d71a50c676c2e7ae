import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { prose, serveSite } from '../support/site.ts';
import { html, indexed } from './indexed.ts';

const link = (path: string, text: string) => `<a href="${path}">${text}</a>`;
const paragraphs = (...texts: string[]) => texts.map((text) => `<p>${text}</p>`).join('');
const PASSAGE = `${prose('before', 15)} comet ${prose('after', 15)}`;

const blog = {
  '/': html('Blog', link('/tag/sky', 'Night sky') + link('/2020/05/01/a-visitor/', 'A visitor')),
  '/tag/sky': html(
    'Night sky - Blog',
    `<h1>Night sky</h1><h2>${link('/2020/05/01/a-visitor/', 'A visitor')}</h2><p>${PASSAGE}</p>`,
  ),
  '/2020/05/01/a-visitor/': html(
    'A visitor - Blog',
    `<h1>A visitor</h1>${paragraphs(PASSAGE, prose('rest', 300))}Filed under ${link('/tag/sky', 'Night sky')}`,
  ),
};

test('a post comes before the short listing that quotes it, on either store, and says why', async () => {
  const site = await serveSite(blog);
  const { run } = await crawl(site.url());

  const { results } = await run.search({ query: 'comet' });

  expect(results.map(({ url }) => url)).toEqual([site.url('/2020/05/01/a-visitor/'), site.url('/tag/sky')]);
  expect(results[0]!.score).toBeGreaterThan(results[1]!.score);
  expect(results[0]!.explanation.map(({ factor }) => factor)).toContain('own-page');
});

test('the pages of results do not overlap', async () => {
  const { find } = await indexed(blog);

  const pages = [await find('comet', { limit: 1 }), await find('comet', { limit: 1, offset: 1 })];

  expect(pages.flat()).toEqual(await find('comet'));
});

test('a listing stays first where it says something of its own, or the query names it', async () => {
  const { find } = await indexed({
    ...blog,
    '/tag/sky': blog['/tag/sky'].replace(PASSAGE, `${prose('own', 15)} comet ${prose('words', 15)}`),
  });

  expect((await find('comet'))[0]).toBe('/tag/sky');
  expect((await (await indexed(blog)).find('night sky'))[0]).toBe('/tag/sky');
});

test('a page of another host cannot take the place of the page that it copies', async () => {
  const { find } = await indexed({
    '/notes': html('Notes', paragraphs(prose('start', 30), PASSAGE)),
    'http://other.test/a-visitor': html('A visitor', `<h1>A visitor</h1>${paragraphs(PASSAGE, prose('rest', 300))}`),
  });

  expect((await find('comet'))[0]).toBe('/notes');
});

test('untranslated copies keep their order', async () => {
  const guide = (title: string) => html(title, paragraphs(PASSAGE, prose(title, 60)));
  const { find } = await indexed({
    '/en-US/guide': guide('A guide to the sky'),
    '/da-DK/guide': guide('Himlen'),
    '/da-DK/': html('Dansk', link('/da-DK/guide', 'Himlen')),
    '/en-US/': html('English', link('/en-US/guide', 'more')),
    '/': html('Home', link('/en-US/guide', 'start')),
  });

  expect(await find('comet')).toEqual(['/en-US/guide', '/da-DK/guide']);
});

const lines = [0, 1, 2, 3, 4, 5].map((n) => `${prose(`line ${n}`, 6)} word${'abcdef'[n]}q ${prose(`end ${n}`, 6)}`);
const message = `${prose('message', 10)} meteor ${prose('more', 10)}`;
const commit = '/commit?id=4f2a9c07b1e3';
const repository = {
  '/': html('Project', link('/tree/sky.txt', 'sky.txt') + link('/log', 'log') + link(commit, 'Describe the sky')),
  '/raw/sky.txt': lines.join('\n'),
  '/log': html('Project', paragraphs(link(commit, 'Describe the sky'), message)),
  [commit]: html(
    'Describe the sky - Project',
    paragraphs(
      'Describe the sky',
      message,
      link('/tree/sky.txt', 'sky.txt'),
      ...lines.slice(2).map((line, n) => `${n} +${line}`),
    ),
  ),
  '/blame/sky.txt': html('Blame of sky.txt - Project', paragraphs(...lines.map((line, n) => `${n} ${line}`))),
  '/tree/sky.txt': html(
    'sky.txt - Project',
    paragraphs(prose('details', 80), link('/blame/sky.txt', 'blame'), ...lines),
  ),
};

test.for(['wordaq', 'worddq', 'wordfq', `"${lines[3]!.split(' ').slice(4, 9).join(' ')}"`])(
  'a file comes before its raw text, its blame and the commit that added %s',
  async (query) => {
    expect((await (await indexed(repository)).find(query))[0]).toBe('/tree/sky.txt');
  },
);

test('a commit comes before the log that shows its message', async () => {
  expect(await (await indexed(repository)).find('meteor')).toEqual([commit, '/log']);
});

test('an own page that was listed under its raw text takes its place', async () => {
  const text = `${prose('first', 150)} comet ${prose('second', 150)}`;
  const { ask } = await indexed({
    '/': html('Project', link('/raw/sky.txt', 'raw') + link('/tree/sky.txt', 'sky.txt')),
    '/raw/sky.txt': `${prose('heading', 3)}\n${text}`,
    '/tree/sky.txt': html('sky.txt', paragraphs(prose('tabs', 5), prose('heading', 3), text)),
  });

  expect(await ask('comet')).toMatchObject({
    total: 1,
    results: [{ url: 'http://site.test/tree/sky.txt', copies: ['http://site.test/raw/sky.txt'] }],
  });
});

test('a blame that names a commit on every line does not hand the line to that commit', async () => {
  const text = [prose('start', 300), ...lines];
  const { find } = await indexed({
    '/': html('Project', link('/rev/4f2a9c07b1e3', '4f2a9c07b1e3')),
    '/file/sky.txt': html('sky.txt', paragraphs('sky.txt', 'parent 4f2a9c07b1e3', ...text)),
    '/annotate/sky.txt': html('sky.txt annotate', paragraphs(...text.map((line) => `4f2a9c07b1e3 ${line}`))),
    '/rev/4f2a9c07b1e3': html(
      '4f2a9c07b1e3',
      paragraphs(
        '4f2a9c07b1e3',
        prose('other', 200),
        'sky.txt',
        ...text.slice(0, 1).map((line) => line.slice(0, 600)),
        ...lines,
      ),
    ),
  });

  expect((await find('worddq'))[0]).toBe('/file/sky.txt');
});

test('a name inside a longer word is not near the passage', async () => {
  const text = paragraphs(prose('start', 60), `unzipped ${PASSAGE}`);
  const { find } = await indexed({
    '/': html('Project', link('/tree/sky.txt', 'sky.txt') + link('/archive/all', 'zip')),
    '/tree/sky.txt': html('sky.txt', text),
    '/archive/all': html('all.zip', paragraphs(prose('other', 200), 'sky.txt') + text),
  });

  expect((await find('comet'))[0]).toBe('/tree/sky.txt');
});

test('a message comes before its raw text, and before a thread that is served under the address of each message', async () => {
  const numbers = Array.from({ length: 12 }, (_, n) => n);
  const text = (n: number) => (n === 3 ? PASSAGE : prose(`message ${n}`, 30));
  const thread = html('A visitor', `<h1>A visitor</h1>${paragraphs(...numbers.map(text))}`);
  const views = (n: number) => link(`/mail/${n}/raw`, 'raw') + link(`/mail/${n}/T/`, 'flat');
  const site = await serveSite({
    '/': html('Mail', link('/mail/0/T/', 'A visitor') + numbers.map((n) => link(`/mail/${n}/`, 'permalink')).join('')),
    ...Object.fromEntries(
      numbers.flatMap((n) => [
        [`/mail/${n}/`, html('Re: A visitor', paragraphs(text(n), prose(`replies ${n}`, 100), views(n)))],
        [`/mail/${n}/raw`, html('From a list', paragraphs(text(n)))],
        [`/mail/${n}/T/`, thread],
      ]),
    ),
  });
  const { run } = await crawl(site.url());

  const { results } = await run.search({ query: 'comet' });

  expect(results.map(({ url }) => url)).toEqual(['/mail/3/', '/mail/3/raw', '/mail/0/T/'].map((at) => site.url(at)));
});

test.for([
  ['is in its title', 'Install', 12],
  ['ends few addresses', 'First steps', 1],
] as const)('a page is no view of its folder if its last word %s', async ([, title, versions]) => {
  const { find } = await indexed({
    ...Object.fromEntries(
      Array.from({ length: versions }, (_, n) => [`/v${n}/install`, html(title, prose(`${n}`, 30))]),
    ),
    '/v0/': html('Manual', paragraphs(prose('start', 100), PASSAGE)),
    '/v0/install': html(title, paragraphs(PASSAGE)),
  });

  expect(await find('comet')).toEqual(['/v0/install', '/v0/']);
});

import { expect, test } from 'vitest';
import { search } from '../../main/search/search.ts';
import { SearchRequest } from '../../shared/search.ts';
import { prose } from '../support/site.ts';
import { html, indexed } from './indexed.ts';

const filled = (seed: string, text: string) => `<p>${prose(seed, 40)} ${text} ${prose(`${seed}2`, 40)}</p>`;
const link = (path: string, text = 'more') => `<a href="${path}">${text}</a>`;

// In each case the loser comes first, where a tie would leave it.
test.for([
  ['title', { '/loser': html('One', filled('a', 'comet')), '/winner': html('Comet', filled('b', 'comet')) }],
  [
    'headings',
    { '/loser': html('One', filled('a', 'comet')), '/winner': html('Two', `<h2>A comet seen</h2>${filled('b', '')}`) },
  ],
  ['url', { '/loser': html('One', filled('a', 'comet')), '/comet/winner': html('Two', filled('b', 'comet')) }],
  [
    'text',
    {
      '/loser': html('One', `<nav>comet comet comet</nav>${filled('a', '')}`),
      '/winner': html('Two', filled('b', 'comet')),
    },
  ],
  [
    'anchors',
    {
      '/loser': html('One', filled('a', 'comet')),
      '/winner': html('Two', filled('b', 'comet')),
      '/from': html('Three', link('/loser') + link('/winner', 'bright comet')),
    },
  ],
  [
    'pagerank',
    {
      '/': html('Root', link('/loser') + link('/winner') + link('/from')),
      '/loser': html('One', filled('a', 'comet')),
      '/winner': html('Two', filled('b', 'comet')),
      '/from': html('Three', link('/winner')),
    },
  ],
] as const)('%s lifts a page, and its explanation says so', async ([factor, pages]) => {
  const [first] = (await (await indexed(pages)).ask('comet')).results;

  expect(first!.url).toMatch(/winner$/);
  expect(first!.explanation.find((reason) => reason.factor === factor)!.points).toBeGreaterThan(0);
  expect(first!.explanation.reduce((sum, { points }) => sum + points, 0)).toBeCloseTo(first!.score, 2);
});

test('words side by side beat words far apart', async () => {
  const { find } = await indexed({
    '/apart': html('One', `<p>solar ${prose('a', 80)} wind</p>`),
    '/close': html('Two', `<p>solar wind ${prose('b', 80)}</p>`),
  });
  expect(await find('solar wind')).toEqual(['/close', '/apart']);
});

test('of two equal pages the shallower wins', async () => {
  const { db, find } = await indexed({
    '/deep': html('One', filled('a', 'comet')),
    '/near': html('Two', filled('b', 'comet')),
  });
  expect(await find('comet')).toEqual(['/deep', '/near']);
  db.run(`UPDATE urls SET depth = 6 WHERE key LIKE '%/deep'`);
  expect(await find('comet')).toEqual(['/near', '/deep']);
});

test('an index does not crowd out the page that it lists', async () => {
  const entries = Array.from({ length: 30 }, (_, n) => `<li>${link(`/page#${n}`, `comet ${prose(`${n}`, 1)}`)}`);
  const { find } = await indexed({ '/': html('Index', entries.join('')), '/page': html('Sky', filled('a', 'comet')) });
  expect(await find('comet')).toEqual(['/page', '/']);
});

test('a chapter that names the subject in its title is not held back for listing its sections', async () => {
  const sections = Array.from({ length: 9 }, (_, n) => `<li>${link(`/${n}`, prose(`${n}`, 4))}`).join('');
  const { find } = await indexed({
    '/aside': html('Naming comets today', filled('a', 'comets comets')),
    '/chapter': html('Chapter 3. Meteors and Comets', `<p>On comets.</p>${sections}`),
  });
  expect(await find('comets')).toEqual(['/chapter', '/aside']);
});

test('where all titles are the same, the first heading names the page', async () => {
  const { find } = await indexed({
    '/other': html('Manual', `<h1>Orbits</h1><h2>Comets</h2>${filled('a', 'comets comets')}`),
    '/meant': html('Manual', `<h1>Comets</h1>${filled('b', 'comets')}`),
  });
  expect(await find('comets')).toEqual(['/meant', '/other']);
});

test('an address that runs the words together counts', async () => {
  const { find } = await indexed({
    '/a': html('One', filled('a', 'solar wind')),
    '/solarwind': html('Two', filled('b', 'solar wind')),
  });
  expect(await find('solar wind')).toEqual(['/solarwind', '/a']);
});

test('a content selector says what is content', async () => {
  const site = await indexed({});
  await site.put('/outside', html('One', `<div>comet comet</div><div id="text">${filled('a', '')}</div>`), '#text');
  await site.put('/inside', html('Two', `<div id="text">${filled('b', 'comet')}</div>`), '#text');
  site.commit();
  expect(await site.find('comet')).toEqual(['/inside', '/outside']);
});

test('near copies become one result, unless the query tells them apart', async () => {
  const { ask, find } = await indexed({
    '/v1': html('Guide', `<p>comet ${prose('a', 300)} old</p>`),
    '/v2': html('Guide', `<p>comet ${prose('a', 300)} new</p>`),
  });
  expect(await ask('comet')).toMatchObject({ total: 1, results: [{ copies: ['http://site.test/v2'] }] });
  expect(await find('comet new')).toEqual(['/v2']);
});

test('the library is searched as one, and a page that two crawls hold is shown once', async () => {
  const shared = html('Comet', filled('a', 'comet'));
  const one = await indexed({ '/shared': shared, '/one': html('One', filled('b', 'comet')) });
  const two = await indexed({ '/mirror': shared, '/two': html('Two', filled('c', 'comet comet')) });

  const { total, results } = await search([one.crawl, two.crawl], SearchRequest.parse({ query: 'comet' }));

  expect(total).toBe(3);
  expect(results.map(({ title }) => title)).toEqual(['Comet', 'Two', 'One']);
  expect(results[0]!.copies).toEqual(['http://site.test/mirror']);
});

test.for(['comet tail', '"comet tail"'])('pages of results for %s neither repeat nor skip', async (query) => {
  const pages = Array.from({ length: 340 }, (_, n) => {
    const twin = n - (n % 10 === 1 ? 1 : 0);
    return [`/${n}`, html(`Page ${twin}`, `<p>comet tail ${prose(`${twin}`, 20 + (twin % 50))}</p>`)];
  });
  const { find } = await indexed(Object.fromEntries(pages));

  const paged: string[] = [];
  for (let offset = 0; offset < 340; offset += 40) paged.push(...(await find(query, { offset, limit: 40 })));

  expect(paged).toEqual(await find(query, { limit: 1000 }));
});

test('a snippet is the passage with most of the words, and marks them', async () => {
  const { ask } = await indexed({
    '/': html('Sky', `${filled('a', 'tail')}${filled('b', '. Comets grow tails near the sun.')}`),
  });
  const { snippet, snippetMarks } = (await ask('comet tail')).results[0]!;
  expect(snippet).toMatch(/^Comets grow tails near the sun\. .* …$/);
  expect(snippetMarks.map(([start, end]) => snippet.slice(start, end))).toEqual(['Comets', 'tails']);
});

import { expect, test } from 'vitest';
import { IMITATED, SPAM_SITE } from '../../bench/search/spam-site.ts';
import { crawl } from '../support/crawl.ts';
import { prose, serveSite } from '../support/site.ts';
import { html, indexed } from './indexed.ts';

const KINDS = {
  'keyword-stuffing': /^(?:stuffed|identifier|bars|items|title|loop)/,
  'hidden-text': /^(?:white|off-screen|tiny|undisplayed|hidden-lines|copy)/,
  doorway: /^(?:door|homeward)\//,
  'link-farm': /^farm\//,
  'link-clique': /^clique\//,
  'link-farm-target': /^shop/,
};

test('a crawl labels each kind of spam, spares the look-alikes, and ranks the honest pages first', async () => {
  const site = await serveSite(SPAM_SITE);
  const { run, find } = await crawl(site.url());

  const { results } = await run.search({ query: 'site:127.0.0.1', limit: 1000 });

  const labels = results.map(({ url, spam }) => [new URL(url).pathname, spam?.signals[0]?.kind] as const);
  const kindOf = (path: string) =>
    Object.entries(KINDS).find(([, names]) => path.startsWith('/spam/') && names.test(path.slice(6)))?.[0];
  expect(labels.filter(([path, kind]) => kind !== kindOf(path))).toEqual([]);
  expect(new Set(labels.map(([, kind]) => kind))).toEqual(new Set([undefined, ...Object.keys(KINDS)]));
  for (const { query, path } of IMITATED) expect((await find(query))[0], query).toBe(site.url(path));
});

test('the operator can overrule the label, which outlasts a recrawl, and can take that back', async () => {
  const chant = (times: number) => html('Comet', `<p>${'comet '.repeat(times)}</p>`);
  const site = await serveSite({
    '/': html('Sky', `<p>A comet. ${prose('a')}</p><a href="/chant">more</a>`),
    '/chant': chant(50),
  });
  const { run, recrawl } = await crawl(site.url());
  const results = async () => (await run.search({ query: 'comet' })).results;
  const signals = [{ kind: 'keyword-stuffing', facts: { words: 'comet', times: 50, percent: 100 } }];
  expect(await results()).toMatchObject([{ spam: null }, { spam: { signals, overruled: false } }]);

  await run.overruleSpam({ url: site.url('/chant'), honest: true });
  site.routes['/chant'] = chant(60);
  await recrawl();
  expect(await results()).toMatchObject([{ title: 'Comet', spam: { overruled: true } }, { title: 'Sky' }]);

  await run.overruleSpam({ url: site.url('/chant'), honest: false });
  expect(await results()).toMatchObject([{ title: 'Sky' }, { title: 'Comet' }]);
});

test('the evidence of Korean stuffing counts words, not syllables', async () => {
  const { ask } = await indexed({ '/': html('렌터카', `<p>${'렌터카 '.repeat(30)}</p>`) });
  expect((await ask('렌터카')).results[0]?.spam?.signals).toMatchObject([{ facts: { words: '렌터카', times: 30 } }]);
});

test('hidden text earns no rank: a closed tab is found but scores nothing, and concealed words are not found', async () => {
  const { ask } = await indexed({
    '/tab': html('One', `<p>${prose('a')}</p><div hidden><h2>Comet</h2>A comet is a comet.</div>`),
    '/concealed': html('Two', `<p>${prose('b')}</p><p style="font-size:0">comet</p>`),
    '/shown': html('Three', `<p>${prose('c', 200)} comet</p>`),
  });
  expect((await ask('comet')).results).toMatchObject([{ title: 'Three' }, { title: 'One', score: 0, spam: null }]);
});

test('thin pages on many sites that only trade links are a ring', async () => {
  const urls = Array.from({ length: 7 }, (_, n) => `http://site${n}.example/`);
  const links = urls.map((url) => `<a href="${url}">partner</a>`).join(' ');
  const { ask } = await indexed(
    Object.fromEntries(urls.map((url) => [url, html(prose(url, 2), `<p>${prose(url, 9)}</p>${links}`)])),
  );

  const { results } = await ask('partner');

  expect(results.map(({ spam }) => spam?.signals)).toEqual(
    urls.map(() => [{ kind: 'link-ring', facts: { pages: 7, sites: 7 } }]),
  );
});

test('half-done translations of one page are not doorways', async () => {
  const titles = {
    de: 'Leitwege',
    fr: 'Routage',
    it: 'Instradamento',
    nl: 'Routering',
    pl: 'Trasowanie',
    sv: 'Dirigering',
  };
  const text = (word: string) =>
    `<p>${word}: ${prose('a', 60)}</p><a href="http://router.example/">The router project</a>`;
  const under = async (path: (code: string, word: string) => string) => {
    const pages = Object.entries(titles).map(([code, word]) => [path(code, word), html(word, text(word))]);
    const { ask } = await indexed(Object.fromEntries(pages));
    return (await ask('project')).results.some(({ spam }) => spam);
  };

  expect(await under((code) => `/${code}/routing.html`)).toBe(false);
  expect(await under((_, word) => `/${word}/routing.html`)).toBe(true);
});

test('the links of a spam page say nothing of their target', async () => {
  const { find } = await indexed({
    '/spam': html('Pills', `<p>${'cheap pills '.repeat(30)}</p><a href="/victim">miserable failure</a>`),
    '/victim': html('Victim', `<p>${prose('a')}</p>`),
  });
  expect(await find('miserable')).toEqual(['/spam']);
});

test('variations on the title are stuffing as bare headings or as links to one address, but not as a listing', async () => {
  const variations = 'cheap best local fast top free new easy'.split(' ').map((word) => `${word} ferry tickets`);
  const pageOf = (item: (text: string, n: number) => string) =>
    html('Ferry tickets', `<p>${prose(String(item))}</p>${variations.map(item).join('')}`);
  const { ask } = await indexed({
    '/headings': pageOf((text) => `<h2>${text}</h2>`),
    '/links': pageOf((text) => `<li><a href="/shop">${text}</a></li>`),
    '/sections': pageOf((text) => `<h2>${text}</h2><p>${prose(text)}</p>`),
    '/cards': pageOf((text, n) => `<h2><a href="/offer/${n}">${text}</a></h2>`),
    '/index': pageOf((text, n) => `<li><a href="/offer/${n}">${text}</a></li>`),
  });

  const { results } = await ask('ferry tickets');

  const labels = Object.fromEntries(results.map(({ url, spam }) => [new URL(url).pathname, spam !== null]));
  expect(labels).toEqual({ '/headings': true, '/links': true, '/sections': false, '/cards': false, '/index': false });
});

import { describe, expect, test } from 'vitest';
import { fetchableLists } from '../../shared/completeness.ts';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { page, plainText, prose, redirectTo, serveSite, type Answer, type Routes } from '../support/site.ts';

const typed = (type: string, body: string, headers = {}): Answer => ({
  headers: { 'content-type': type, ...headers },
  body,
});
const script = (body = '') => typed('text/javascript', `${body};`);
const image = (headers = {}) => typed('image/png', 'png', headers);
const pageWith = (markup: string, ...links: string[]) => page(prose(markup, 2), prose(markup), ...links) + markup;

const MODULES: Routes = {
  '/': pageWith(`<script type="importmap">{"imports":{"one":"/js/one.js","lib/":"/js/lib/"}}</script>
    <script type="module" src="/js/main.js"></script><script type="module">import "./js/inline.js"</script>`),
  '/js/main.js': script(`import a from './1.js'; import 'lib/b.js'; import 'unmapped'; // import './comment.js'
    const text = "import './string.js'"; import(\`./\${text}.js\`); import('./lazy.js');
    new Worker('worker.js'); new Worker(new URL('./beside.js', import.meta.url))`),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [`/js/${n}.js`, script(`export * from "./${(n % 6) + 1}.js"`)])),
  ...Object.fromEntries(['one', 'lib/b', 'inline', 'lazy', 'beside'].map((name) => [`/js/${name}.js`, script()])),
  '/worker.js': script(`importScripts('helper.js')`),
  '/helper.js': script(),
};

test('saving assets gets imported modules, import maps and workers with no browser', async () => {
  const site = await serveSite(MODULES);
  const { run } = await crawl(site.url(), { assets: 'save' });
  expect(site.pageRequests.sort()).toEqual(Object.keys(MODULES).sort());
  expect(await run.checkCompleteness()).toMatchObject({ done: true, checkedPages: 1, total: 0 });
});

test('saving assets gets the pictures that a gallery names in attributes of its own', async () => {
  const pictures = ['/i/back.jpg', '/i/full.png?w=9', '/i/slide.webp'];
  const site = await serveSite({
    '/': pageWith(`<div data-bg="i/back.jpg" data-path="docs/a.png" data-image="a.png" data-thumb="/i/{{id}}.png"></div>
      <img data-large_image="/i/full.png?w=9" data-flickity-lazyload="/i/slide.webp">`),
    ...Object.fromEntries(pictures.map((path) => [path, image()])),
  });
  await crawl(site.url(), { assets: 'save' });
  expect(site.pageRequests.sort()).toEqual(['/', ...pictures]);
});

test('only an archive asks for the files that the code of a page names, and a wrong guess is not missing', async () => {
  const files = ['/i/on.gif', '/next.png', '/i/slide.jpg?w=1&h=2', '/js/emoji.js?ver=6'];
  const site = await serveSite({
    '/': pageWith(String.raw`<b onmouseover="swap('i/on.gif'); this.src.replace('_off.gif', '_on.gif')"></b>
      <script>a.src = 'next.png'; b = cdn + '/part.png'; c = '/i/' + n + '.png'; d = 'thumbs/a.png'; e = '/wrong.png';
        f = 'http://127.0.0.1:1/tracker.js'</script>
      <script type="application/json">["\/i\/slide.jpg?w=1\u0026h=2", "\/js\/emoji.js?ver=6"]</script>
      <script type="application/ld+json">{"image": "/logo.png"}</script>`),
    ...Object.fromEntries(files.map((path) => [path, image()])),
  });
  await crawl(site.url(), { assets: 'check' });
  expect(site.pageRequests).toEqual(['/']);
  site.log.length = 0;

  const { run } = await crawl(site.url(), { assets: 'save' });
  expect(site.pageRequests.sort()).toEqual(['/', '/wrong.png', ...files].sort());
  expect(await run.checkCompleteness()).toMatchObject({ total: 0, incompletePages: 0 });
});

test('the check looks into a saved SVG image', async () => {
  const site = await serveSite({
    '/': pageWith('<object data=map.svg></object>'),
    '/map.svg': typed('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"><image href="photo.png"/></svg>'),
  });
  const { run } = await crawl(site.url(), { assets: 'save' });
  expect((await run.checkCompleteness()).missing).toMatchObject([{ url: site.url('/photo.png'), fetchable: true }]);
});

const postgres = ownPostgres();

describe.each([
  { name: 'SQLite', lacking: false, where: () => ({}) },
  { name: 'PostgreSQL', lacking: postgres.lacking, where: () => ({ folder: postgres.newStore() }) },
])('$name', ({ lacking, where }) => {
  async function fetchAll({ run, ended }: Awaited<ReturnType<typeof crawl>>) {
    for (const addresses of await fetchableLists((slice) => run.checkCompleteness(slice)))
      if ((await run.fetchMissing({ addresses })).started) await ended();
  }

  test.skipIf(lacking).each(['off', 'check'] as const)(
    'a crawl with assets %s is made whole, past its limit',
    async (assets) => {
      const files: Routes = {
        '/a.css': typed('text/css', '@import "b.css";'),
        '/b.css': typed('text/css', 'a{background:url(moved.png)}'),
        '/moved.png': redirectTo('/here.png'),
        '/here.png': image(),
        '/full.png': image(),
        '/a.js': script('import "./b.js"'),
        '/b.js': script(),
      };
      const home = pageWith(
        '<link rel=stylesheet href=a.css><script type=module src=a.js></script>',
        '/later',
        '/full.png',
      );
      const site = await serveSite({ '/': home, ...files });
      const made = await crawl(site.url(), { assets, ...(assets === 'off' && { maxPages: 1 }) }, where());
      const before = await made.run.checkCompleteness();
      expect(before.missing.map(({ url }) => url)).toEqual(
        expect.arrayContaining([site.url('/a.js'), site.url('/full.png')]),
      );
      expect(before).toMatchObject({ incompletePages: 1, fetchable: before.total });
      site.log.length = 0;

      await fetchAll(made);

      expect(await made.run.checkCompleteness()).toMatchObject({ total: 0, incompletePages: 0 });
      expect(site.pageRequests.sort()).toEqual(
        assets === 'off' ? Object.keys(files).sort() : ['/a.js', '/b.js', '/full.png', '/here.png'],
      );
      expect((await made.run.getSetup()).settings.assets).toBe(assets);
    },
  );

  test.skipIf(lacking)('what a page asks for is fetched only under every safeguard, and says why not', async () => {
    const inner = await serveSite({ '*': image() }, { address: '127.0.0.2' });
    const reasons = {
      '/private/a.png': 'robots-disallowed',
      '/blocked.png': 'blacklisted',
      '/logout': 'action-link',
      '/posts/7/like': 'action-link',
      '/api?__post=form&a=1': 'action-link',
      '/gone.png': 'not-found',
      '/secret.png': 'noarchive',
      [inner.url('/a.png')]: 'private-address',
    };
    const sources = [...Object.keys(reasons), '/to-inner', '/to-delete'];
    const site = await serveSite({
      '/': pageWith(sources.map((source) => `<img src="${source}">`).join('')),
      '/robots.txt': plainText('User-agent: *\nDisallow: /private/'),
      '/secret.png': image({ 'x-robots-tag': 'noarchive' }),
      '/to-inner': redirectTo(inner.url('/b.png')),
      '/to-delete': redirectTo('/post?action=delete'),
    });
    const { run, ended } = await crawl(site.url(), { retries: 0 }, where());
    await run.block({ rule: site.url('/blocked.png') });

    const addresses = [...sources.map((source) => new URL(source, site.url()).href), 'javascript:1'];
    await run.fetchMissing({ addresses: addresses.map((url) => ({ url, page: site.url() })) });
    await ended();

    expect(inner.log).toEqual([]);
    expect(site.pageRequests.sort()).toEqual(['/', '/gone.png', '/secret.png', '/to-delete', '/to-inner']);
    const { missing, fetchable } = await run.checkCompleteness();
    expect(Object.fromEntries(missing.map(({ url, reason }) => [url.replace(site.url(''), ''), reason]))).toEqual({
      ...reasons,
      [inner.url('/b.png')]: 'private-address',
      '/post?action=delete': 'action-link',
    });
    expect(fetchable).toBe(0);
    expect((await run.why({ url: site.url('/gone.png') })).referrer).toBe(site.url());
  });
});

test('a server that answers every address with one style sheet is not followed without end', async () => {
  const site = await serveSite({
    '/': pageWith('<link rel=stylesheet href=a.css>'),
    '/robots.txt': plainText(''),
    '*': typed('text/css', '@import "a/a.css";'),
  });
  const { run, ended } = await crawl(site.url());
  await run.fetchMissing({ addresses: [{ url: site.url('/a.css') }] });
  await ended();
  expect(site.pageRequests).toHaveLength(6);
});

test('a check that is cut short goes on where it stopped', async () => {
  const site = await serveSite({ '/': pageWith('<img src=a.png>', '/b'), '/b': pageWith('<img src=/a.png>') });
  const { run } = await crawl(site.url());
  expect(await run.checkCompleteness({ withinMs: 0 })).toMatchObject({ done: false, checkedPages: 1 });
  expect(await run.checkCompleteness({ withinMs: 0 })).toMatchObject({ checkedPages: 2, missing: [{ pages: 2 }] });
});

import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, serveSite, type Answer } from '../support/site.ts';

const xml = (body: string): Answer => ({ headers: { 'content-type': 'application/xml' }, body });
const feedOf = (...paths: string[]) =>
  xml(`<rss><channel>${paths.map((path) => `<item><link>${path}</link></item>`).join('')}</channel></rss>`);
const naming = (href: string, title = 'Feed') =>
  `<link rel=alternate type=application/rss+xml title="${title}" href="${href}">`;
const paths = (count: number, prefix: string) => Array.from({ length: count }, (_, n) => `/${prose(prefix + n, 1)}/`);

test("a feed in a page's head leads to pages that nothing links to, unless sitemaps are off", async () => {
  const site = await serveSite({
    '/blog/': naming('/feed') + page('Blog', prose('blog')),
    '/feed': feedOf('/blog/post', '/shop'),
    '*': linksTo(),
  });

  await crawl(site.url('/blog/'), { scope: 'path' });
  await crawl(site.url('/blog/'), { sitemaps: 'off' });

  expect(site.pageRequests).toEqual(['/blog/', '/feed', '/blog/post', '/blog/']);
});

test.each([
  ['Otters » Comments Feed', 0],
  ['Otters', 12],
])('a blog whose 40 posts each name a feed titled "%s" costs at most %i requests more', async (title, most) => {
  const site = await serveSite({
    '/': linksTo(...paths(40, 'post')),
    '/robots.txt': { status: 404 },
    '*': ({ pathname }) =>
      pathname.endsWith('/feed/') ? feedOf('../#c1') : naming('feed/', title) + page(pathname, prose(pathname)),
  });

  const { status } = await crawl(site.url(), { perHost: 1 });

  expect(status.counts.indexed).toBe(41);
  expect(site.pageRequests.length - 41).toBeLessThanOrEqual(most);
});

test('every section is read whose feed lists new pages', async () => {
  const sections = paths(20, 'section');
  const site = await serveSite({
    '/': linksTo(...sections),
    '*': ({ pathname }) =>
      pathname.endsWith('/rss')
        ? feedOf('story')
        : (sections.includes(pathname) ? naming('rss') : '') + page(pathname, prose(pathname)),
  });

  expect((await crawl(site.url())).status.counts.indexed).toBe(41);
});

test('a server that answers a feed with a page that names the next is no trap', async () => {
  const site = await serveSite(({ pathname }) => naming('feed/') + page(pathname, prose(pathname)));

  await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/feed/']);
});

test('sitemaps on a host that robots.txt names are read, and nothing else of that host', async () => {
  const site = await serveSite(linksTo());
  const storage = await serveSite({
    '/robots.txt': { status: 403 },
    '/index.xml': xml('<sitemapindex><sitemap>\n<loc>/1.xml</loc></sitemap><sitemap><loc>/2.xml</loc></sitemap>'),
    '/1.xml': xml(`<urlset><url><loc>${site.url('/a')}</loc></url><url><loc>/own</loc></url></urlset>`),
    '/2.xml': linksTo('/own'),
  });
  site.routes['/robots.txt'] = plainText(`Sitemap: ${storage.url('/index.xml')}`);

  const { status } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/a']);
  expect(storage.pageRequests.toSorted()).toEqual(['/1.xml', '/2.xml', '/index.xml']);
  expect(status.counts.indexed).toBe(2);
});

test('the sitemaps of a host whose links are only checked are not read, even after a change of rules', async () => {
  const other = await serveSite({ '/robots.txt': plainText('Sitemap: /map.xml'), '*': linksTo() });
  const site = await serveSite({ '/': linksTo(other.url('/a')) });

  const { resume } = await crawl(site.url(), { checkLinks: true });
  await resume({ maxUrlLength: 500 });

  expect(other.pageRequests).toEqual(['/a']);
});

test('a JSON feed is read, and the JSON that WordPress names on every page is not', async () => {
  const json = (type: string, ...items: unknown[]): Answer => ({
    headers: { 'content-type': type },
    body: JSON.stringify({ version: 'https://jsonfeed.org/version/1.1', items }).replaceAll('/', '\\/'),
  });
  const head = `<link rel=alternate type=application/feed+json href=/new><link rel=alternate type=application/json
    href=/feed.json><link rel=alternate type=application/json href=/wp-json/wp/v2/posts/1>`;
  const site = await serveSite({
    '/': head + page('Blog', prose('blog'), '/feed.json'),
    '/new': json('application/feed+json', null, { url: 7, id: 'tag' }, { url: '/a' }),
    '/feed.json': ({ origin }) => json('application/json', { id: `${origin}/b` }),
    '*': linksTo(),
  });

  await crawl(site.url());

  expect(site.pageRequests.toSorted()).toEqual(['/', '/a', '/b', '/feed.json', '/new']);
});

test.for(['/', '/later'])(
  'a feed on another host is read once %s announces it, though a link met it first',
  async (by) => {
    const site = await serveSite({ '*': linksTo() });
    const service = await serveSite({
      '/robots.txt': { status: 403 },
      '/feed': feedOf(site.url('/post'), '/own'),
      '/page': linksTo('/own'),
    });
    const head = naming(service.url('/feed')) + naming(service.url('/page'));
    for (const path of ['/', '/later'])
      site.routes[path] = (path === by ? head : '') + page(path, prose(path), service.url('/feed'), '/later');

    const { status, resume } = await crawl(site.url());
    await resume({ maxUrlLength: 5000 });

    expect(service.pageRequests.toSorted()).toEqual(['/feed', '/page']);
    expect([site.pageRequests.toSorted(), status.counts.indexed]).toEqual([['/', '/later', '/post'], 3]);
  },
);

test("of a directory's feeds on other hosts only a few are read", async () => {
  const other = await serveSite({ '*': feedOf('/own') });
  const entries = paths(40, 'blog');
  const site = await serveSite({
    '/': linksTo(...entries),
    '*': ({ pathname }) => naming(other.url(`/rss?${pathname.slice(1, -1)}`)) + page(pathname, prose(pathname)),
  });

  await crawl(site.url());

  expect(other.pageRequests.length).toBeLessThan(20);
});

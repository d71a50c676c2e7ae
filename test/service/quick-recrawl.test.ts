import { expect, test } from 'vitest';
import { board, townSite, type BoardOptions } from '../support/board.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, serveSite, type Handler, type Routes } from '../support/site.ts';

async function watch(routes: Routes | Handler) {
  const site = await serveSite(routes);
  const crawled = await crawl(site.url());
  /** Returns the paths of the new pages. */
  async function quick(): Promise<string[]> {
    site.log.length = 0;
    await crawled.run.recrawl({ quick: true }).then(crawled.ended);
    const added = (await crawled.urls()).filter(({ change }) => change === 'new');
    return added.map(({ url }) => url.slice(site.url('').length));
  }
  return { ...crawled, site, quick };
}

const idsIn = (paths: string[]): number[] =>
  paths
    .flatMap((path) => /id=(\d+)/.exec(path)?.[1] ?? [])
    .map(Number)
    .sort((a, b) => a - b);
const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, n) => first + n);

test('on a board of 500 posts, three new ones are found within 30 requests, the first time and again', async () => {
  const notices = board('notices', { posts: 500, pinned: [3, 250] });
  const { site, quick } = await watch(townSite(notices));

  for (const last of [503, 506]) {
    notices.posts = last;
    expect(idsIn(await quick())).toEqual(range(last - 2, last));
    expect(site.log.length).toBeLessThanOrEqual(22);
  }
  expect(await quick()).toEqual([]);
});

test.for<[string, Partial<BoardOptions>]>([
  ['pinned notices', { pinned: [1, 2, 3] }],
  ['page numbers in the links to its posts', { echoesPage: true }],
  ['its oldest post first', { oldestFirst: true }],
])('a board with %s is paged as far as its new posts go', async ([, options]) => {
  const notices = board('notices', { posts: 80, ...options });
  const { site, quick } = await watch(townSite(notices));
  notices.posts = 103;

  await quick();

  expect(idsIn(site.pageRequests).filter((id) => id > 80)).toEqual(expect.arrayContaining(range(81, 103)));
  expect(site.log.length).toBeLessThanOrEqual(23 + 22);
});

test('every board is looked at, also a short one and an empty one', async () => {
  const boards = [40, 25, 2, 0].map((posts, n) => board(['news', 'jobs', 'bids', 'polls'][n]!, { posts }));
  const { site, quick } = await watch(townSite(...boards));
  for (const each of boards) each.posts++;

  expect(await quick()).toEqual(expect.arrayContaining(boards.map((each) => each.postPath(each.posts))));
  expect(site.log.length).toBeLessThanOrEqual(30);
});

test('a list whose pages are named by a cursor is not read to its end again', async () => {
  let posts = 100;
  const { site, quick } = await watch((url) => {
    if (url.pathname.startsWith('/post/')) return page(url.pathname, prose(url.pathname));
    if (url.pathname !== '/') return undefined;
    const top = Number(url.searchParams.get('before') ?? posts + 1) - 1;
    const entries = range(Math.max(1, top - 9), top).map((id) => `<li><a href="/post/${id}">${prose(`${id}`, 4)}</a>`);
    return `<title>Posts</title><ul>${entries.join('')}</ul>${top > 10 ? `<a href="/?before=${top - 9}">Older</a>` : ''}`;
  });
  posts = 103;

  expect(await quick()).toEqual(expect.arrayContaining(['/post/101', '/post/102', '/post/103']));
  expect(site.log.length).toBeLessThanOrEqual(16);
});

test("a feed's new entry and a sitemap's new lastmod are followed, and the other entries are left alone", async () => {
  const dates: Record<string, string> = { '/a': '2020-01-01', '/b': '2020-01-01' };
  const items = ['/a'];
  const xml = (body: string) => ({ headers: { 'content-type': 'application/xml' }, body });
  const { site, quick, why } = await watch({
    '/robots.txt': (url) => plainText(`Sitemap: ${url.origin}/index.xml`),
    '/': page('Home', prose('home')).replace(
      '</head>',
      '<link rel="alternate" type="application/rss+xml" href="/rss">',
    ),
    '/index.xml': ({ origin }) =>
      xml(`<sitemapindex><sitemap><loc>${origin}/old.xml</loc><lastmod>2019-01-01</lastmod></sitemap>
        <sitemap><loc>${origin}/new.xml</loc><lastmod>${dates['/b']}</lastmod></sitemap></sitemapindex>`),
    '/old.xml': ({ origin }) => xml(`<urlset><url><loc>${origin}/old</loc></url></urlset>`),
    '/new.xml': ({ origin }) =>
      xml(
        `<urlset>${Object.entries(dates)
          .map(([path, date]) => `<url><loc>${origin}${path}</loc><lastmod>${date}</lastmod></url>`)
          .join('')}</urlset>`,
      ),
    '/rss': ({ origin }) =>
      xml(
        `<rss><channel>${items.map((path) => `<item><link>${origin}${path}</link></item>`).join('')}</channel></rss>`,
      ),
    '*': linksTo(),
  });
  Object.assign(dates, { '/b': '2020-02-02', '/c': '2020-02-02' });
  items.push('/d');
  site.routes['/b'] = page('B', prose('edited'));

  expect((await quick()).sort()).toEqual(['/c', '/d']);
  expect(await why(site.url('/b'))).toMatchObject({ change: 'changed' });
  expect(site.pageRequests.filter((path) => ['/a', '/old', '/old.xml'].includes(path))).toEqual([]);
});

test('a board is looked at though a ranking nearer the root lists all its posts too', async () => {
  const notices = board('notices', { posts: 40 });
  const town = townSite(notices);
  const { quick } = await watch((url, ...rest) => {
    if (url.pathname === '/') return page('Town', prose('town'), '/top', '/town');
    if (url.pathname !== '/top') return town(url, ...rest);
    const isSecond = url.search !== '';
    const ids = isSecond ? range(11, 20).concat(range(31, 40)) : range(1, 10).concat(range(21, 30));
    const links = ids.map((id) => `<li><a href="${notices.postPath(id)}">${notices.subject(id)}</a>`);
    return `<title>Most read</title><ul>${links.join('')}</ul><a href="/top?page=2">2</a><a href="/top?page=3">3</a>`;
  });
  notices.posts++;

  expect(await quick()).toContain(notices.postPath(41));
});

test('a page that has changed twice is asked for in a quick recrawl, and first in a full one', async () => {
  const notices = board('notices', { posts: 25 });
  const { site, quick, recrawl } = await watch(townSite(notices));
  for (const edit of ['first', 'second']) {
    notices.replaced.set(2, page('Opening times', prose(edit)));
    await recrawl({ perHost: 1 });
  }

  await quick();
  expect(idsIn(site.pageRequests)).toEqual([2]);

  site.log.length = 0;
  await recrawl();
  expect(site.pageRequests.indexOf(notices.postPath(2))).toBeLessThan(site.pageRequests.indexOf(notices.list));
});

import { describe, expect, test } from 'vitest';
import { patternCovering, patternOf } from '../../../main/crawl/traps/features/patterns.ts';
import { parsePattern } from '../../../main/url/pattern.ts';
import { crawl } from '../../support/crawl.ts';
import { page, prose, serveSite, type Handler } from '../../support/site.ts';

const range = (count: number) => Array.from({ length: count }, (_, at) => at);
const link = (href: string, text: string) => `<a href="${href}">${text}</a> `;
const html = (title: string, body: string) => `<title>${title}</title><h1>${title}</h1>${body}`;
const serve = (handler: Handler) => serveSite({ '/robots.txt': { status: 404 }, '*': handler });

describe('a browser of revisions', () => {
  const files = range(12).map((n) => `${prose(`file ${n}`, 2).replaceAll(/\W/g, '')}.txt`);
  const revisions = range(12).map((n) => `${(n + 10).toString(16)}f3a9c07b1e`.repeat(2));
  const views = ['tree', 'blame', 'log', 'print'];
  const handlerBelow =
    (folder: string): Handler =>
    ({ pathname, search }) => {
      const [view = '', file = ''] = pathname.slice(folder.length).split('/');
      const others = revisions.map((id) => link(`?id=${id}`, id)).join('');
      const rows = files.map(
        (name) =>
          link(`${folder}tree/${name}${search}`, name) +
          views
            .slice(1)
            .map((each) => link(`${folder}${each}/${name}${search}`, each))
            .join(''),
      );
      if (!file) return html('Project', `<p>${rows.join('</p><p>')}</p>${others}`);
      return html(`${view} ${file}`, `<p>${prose(file, 60)}</p>${link(`${folder}${search}`, 'root')}${others}`);
    };

  test('gives each file under its own address, which search shows, and few of the combinations', async () => {
    const site = await serve(handlerBelow('/'));

    const { run, urls, find } = await crawl(site.url());

    expect(site.pageRequests).toEqual(expect.arrayContaining(files.map((file) => `/tree/${file}`)));
    expect(site.pageRequests.length).toBeLessThan(12 * files.length);
    const shown = (await urls()).filter(({ state, url }) => state === 'indexed' && url.includes('.txt'));
    expect(shown.map(({ url }) => url)).toEqual(expect.arrayContaining(files.map((file) => site.url(`/tree/${file}`))));
    // The first few views are indexed before anything shows that they are views.
    expect(shown.length).toBeLessThanOrEqual(files.length + 8);
    for (const file of files) {
      const passage = prose(file, 60).split(' ').slice(20, 24).join(' ');
      expect((await find(`"${passage}"`))[0]).toBe(site.url(`/tree/${file}`));
    }
    for (const { pattern } of await run.listTraps()) expect(pattern).not.toMatch(/^[^/]*\/\{\.\.\.\}$/);
  });

  test('below a folder has detections that name its views, once each, and not the folder', async () => {
    const site = await serve(handlerBelow('/git/project/'));

    const { run } = await crawl(site.url('/git/project/'));

    const patterns = (await run.listTraps()).map(({ pattern }) => pattern);
    expect(patterns.length).toBeGreaterThan(0);
    expect(new Set(patterns).size).toBe(patterns.length);
    const ownPage = site.url(`/git/project/tree/${files[0]}`);
    expect(patterns.filter((pattern) => parsePattern(pattern)!.matches(ownPage))).toEqual([]);
  });
});

test('files below a folder that shares its name with a route word are no cycle', async () => {
  const folders = range(20).map((n) => `/docs/v2/docs/part${n}/`);
  const site = await serve(({ pathname }) => {
    if (pathname.endsWith('/intro')) return page('Intro', prose(pathname));
    const below = folders.includes(pathname) ? ['intro'] : pathname === '/' ? ['/docs/v2/docs/'] : folders;
    return html('Index', below.map((href) => link(href, href.split('/').findLast(Boolean)!)).join(''));
  });

  await crawl(site.url());

  expect(site.pageRequests.filter((path) => path.endsWith('/intro'))).toHaveLength(20);
});

describe('a calendar', () => {
  const monthAt = (step: number) => `/events/${new Date(Date.UTC(2020, step)).toISOString().slice(0, 7)}`;
  const handler: Handler = ({ pathname }) => {
    const [year = 2020, month = 1] = pathname.match(/\d+/g)?.map(Number) ?? [];
    return page(`${year}-${month}`, 'Nothing is planned for this month.', monthAt((year - 2020) * 12 + month));
  };

  test('leaves its empty months out of the index, and its detection counts what the server saw', async () => {
    const site = await serve(handler);

    const { run, urls } = await crawl(site.url());

    const months = site.pageRequests.filter((path) => path.startsWith('/events/'));
    const rows = await urls();
    expect(rows.filter(({ state }) => state === 'indexed').length).toBeLessThanOrEqual(2);
    expect(rows.filter(({ reason }) => reason === 'empty-page').length).toBeGreaterThan(30);
    expect(await run.listTraps()).toMatchObject([{ kind: 'calendar', fetched: months.length }]);
  });
});

test("a trap's queued URLs are held with it, though their turn has not come", async () => {
  const cameras = range(100).map((n) => `/camera/${n}`);
  const posts = range(100).map((n) => `/post/${n}`);
  const site = await serve(({ pathname }) => {
    if (pathname === '/') return page('Home', prose('home'), ...cameras.slice(0, 30), ...posts, ...cameras.slice(30));
    return page('Page', cameras.includes(pathname) ? '<p>more</p>'.repeat(20_000) : prose(pathname));
  });

  const { urls } = await crawl(site.url(), { maxPages: 50, maxBytes: 100_000 });

  // The crawl has stopped among the posts, so only a review of the queue can have held the cameras behind them.
  const states = new Map((await urls()).map(({ url, state }) => [url, state]));
  expect(states.get(site.url(posts.at(-1)))).toBe('queued');
  expect(cameras.slice(30).map((path) => states.get(site.url(path)))).toEqual(Array(70).fill('held'));
});

test("a trap's count agrees with the server's log, with an announced feed, a retry and a check for a ban", async () => {
  const address = (year: number) => `/calendar?year=${year}`;
  let hasFailed = false;
  const site = await serve(({ pathname, searchParams }) => {
    const year = Number(searchParams.get('year'));
    const feed = `<link rel="alternate" type="application/rss+xml" href="${address(1990)}">`;
    if (pathname === '/') return feed + html('Home', `<p>${prose('home')}</p>${link(address(2020), 'Calendar')}`);
    if (year === 1990) return { headers: { 'content-type': 'application/rss+xml' }, body: '<rss><channel/></rss>' };
    if (year === 2022 && !hasFailed) {
      hasFailed = true;
      return { status: 500 };
    }
    return html('Calendar', `<p>Nothing is planned.</p>${link(address(year + 1), 'Next')}`);
  });

  const { run } = await crawl(site.url());

  const [trap] = await run.listTraps();
  const matching = site.pageRequests.filter((path) => parsePattern(trap!.pattern)?.matches(site.url(path)));
  expect(matching).toContain(address(1990));
  expect(matching.filter((path) => path === address(2022))).toHaveLength(2);
  expect(trap!.fetched).toBe(matching.length);
});

describe('parameters that are joined by semicolons', () => {
  test('have a pattern that names them in any folder', () => {
    const keys = ['http://site.test/a/?C=N;O=D', 'http://site.test/b/c/?C=M;O=A'];

    expect(patternCovering(keys)).toBe('site.test/{...}?C={any}&O={any}&{...}');
    expect(patternOf('http://site.test/git.cgi?a=blob;h=7')).toBe('site.test/git.cgi?a=blob&h={n}');
  });

  test('still match a rule that release 0.1.0 made for them', () => {
    expect(parsePattern('site.test/a/?C={any}')?.matches('http://site.test/a/?C=N;O=D')).toBe(true);
  });
});

import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { cookieSignIn, LOGIN_FORM, MEMBER_PAGES, serveMembersSite, TURN_AWAY } from '../support/members-site.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Routes } from '../support/site.ts';

async function crawled(routes: Routes, settings = {}) {
  const site = await serveSite(routes);
  const done = await crawl(site.url(), settings);
  return { site, ...done, report: await done.run.listMissed({}) };
}

describe('a login wall', () => {
  test.each(Object.entries(TURN_AWAY))('is counted where guests get %s', async (_, turnAway) => {
    const site = await serveMembersSite(turnAway);
    const { run } = await crawl(site.url());

    expect((await run.listMissed({})).missed).toEqual([
      {
        kind: 'login-wall',
        count: MEMBER_PAGES.length,
        example: site.url(MEMBER_PAGES[0]),
        detail: null,
        mend: { by: 'sign-in' },
      },
    ]);
  });

  test.each<[string, Routes]>([
    ['shows a form', { '/': LOGIN_FORM }],
    [
      'redirects',
      { '/': redirectTo('/login'), '/login': `${LOGIN_FORM}<a href="/terms">Terms</a>`, '/terms': linksTo() },
    ],
  ])('keeps the crawl out where the root %s', async (_, routes) => {
    const { report, site } = await crawled(routes);

    expect(report).toMatchObject({ gotIn: false, missed: [{ kind: 'login-wall', count: 1, example: site.url() }] });
  });

  test('is not found on a public site with a login page, an account page and a login box', async () => {
    const box = '<div><form><input name="u"><input type="password"></form><a href="/a">A</a><a href="/b">B</a></div>';
    const links = ['/login', '/staff', '/account', '/wp-admin/', '/wiki?do=edit', '/a', '/b'];
    const { report } = await crawled({
      '/': page('Shop', prose('shop'), ...links) + box,
      '/a': page('Photo', 'A heron.', '/', '/login') + box,
      '/b': page('Post', 'Hello. You must be logged in to post a comment.') + box,
      '/login': LOGIN_FORM,
      '/staff': LOGIN_FORM,
      '/robots.txt': { status: 404 },
      '*': redirectTo('/login'),
    });

    expect(report).toEqual({ missed: [], gotIn: true, savedFiles: 0 });
  });
});

test('a root that is all nofollow is named, and its mend fetches the pages', async () => {
  const { report, run, ended } = await crawled({
    '/': `<meta name="robots" content="nofollow">${page('Staging', prose('root'), '/a', '/b')}`,
    '/a': linksTo(),
    '/b': linksTo(),
  });
  expect(report).toMatchObject({ gotIn: false, missed: [{ kind: 'nofollow-root', count: 2 }] });

  await run.mendMissed({ kind: 'nofollow-root' });

  expect((await ended()).counts.indexed).toBe(3);
  expect(await run.listMissed({})).toMatchObject({ gotIn: true, missed: [] });
});

test('one nofollow link on the root is ordinary', async () => {
  const { report } = await crawled({
    '/': `${page('A', prose('a'), '/b')}<a rel="nofollow" href="/c">c</a>`,
    '/b': linksTo(),
  });

  expect(report.missed).toEqual([]);
});

test('files that were too large or damaged are named, and their mends fetch just those again', async () => {
  const { site, report, run, ended, find } = await crawled(
    {
      '/': linksTo('/long.txt', '/cut.pdf'),
      '/long.txt': plainText(`otter ${prose('long', 1000)}`),
      '/cut.pdf': { headers: { 'content-type': 'application/pdf', etag: '"1"' }, body: '%PDF-1.7\n1 0 obj' },
    },
    { maxBytes: 2000 },
  );
  expect(report.missed).toMatchObject([
    { kind: 'large-files', count: 1, example: site.url('/long.txt') },
    { kind: 'damaged-files', count: 1, example: site.url('/cut.pdf') },
  ]);
  site.log.length = 0;

  await run.mendMissed({ kind: 'large-files' }).then(ended);
  await run.mendMissed({ kind: 'damaged-files' }).then(ended);

  expect(site.pageRequests).toEqual(['/long.txt', '/cut.pdf']);
  expect(site.log.at(-1)?.headers['if-none-match']).toBeUndefined();
  expect(await find('otter')).toEqual([site.url('/long.txt')]);
});

test('saved files are counted apart from pages', async () => {
  const { report, status } = await crawled(
    {
      '/': `${page('A', prose('a'))}<img src="/a.png">`,
      '/a.png': { headers: { 'content-type': 'image/png' }, body: 'x' },
    },
    { assets: 'save' },
  );

  expect([report.savedFiles, status.counts.indexed, status.counts.fetched]).toEqual([1, 1, 1]);
});

test('a missing /sitemap.xml is a failure only if robots.txt names it', async () => {
  const guessed = await crawled({ '/': linksTo() }, { sitemaps: 'guess' });
  const named = await crawled(
    { '/': linksTo(), '/robots.txt': plainText('Sitemap: /sitemap.xml') },
    { sitemaps: 'guess' },
  );

  expect([guessed.status.counts.failed, named.status.counts.failed]).toEqual([0, 1]);
  expect(await guessed.why(guessed.site.url('/sitemap.xml'))).toMatchObject({ state: 'skipped', reason: 'no-sitemap' });
});

test('a site that answers 401 even for robots.txt is behind a login, and a sign-in opens it', async () => {
  const site = await serveSite((url, { headers }) =>
    headers.cookie ? (url.pathname === '/' ? page('A', prose('a')) : undefined) : { status: 401 },
  );
  const { run, ended } = await crawl(site.url());
  expect(await run.listMissed({})).toMatchObject({
    gotIn: false,
    missed: [{ kind: 'login-wall', example: site.url() }],
  });

  await run.signIn({ signIns: [cookieSignIn('secret')] });

  expect(await ended()).toMatchObject({ problem: null, counts: { indexed: 1 } });
});

describe('a crawl has got in', () => {
  const notices = [1, 2, 3].map((n) => `<a href="#" onclick="fn_view('${n}')">Notice ${n} on parking</a>`).join('');

  test('where every page is noindex', async () => {
    const noindex = '<meta name="robots" content="noindex">';
    const { report } = await crawled({
      '/': noindex + page('Staging', prose('root'), '/board'),
      '/board': noindex + page('Board', prose('board')) + notices,
    });

    expect(report).toMatchObject({ gotIn: true, missed: [{ kind: 'script-links' }] });
  });

  test('where only some of a list of pages are barred', async () => {
    const routes = { '/a': page('A', prose('a')) + notices, '/b': LOGIN_FORM, '/c': page('C', prose('c')) };
    const site = await serveSite(routes);
    const { run } = await crawl(Object.keys(routes).map(site.url));

    expect(await run.listMissed({})).toMatchObject({
      gotIn: true,
      missed: [{ kind: 'login-wall' }, { kind: 'script-links' }],
    });
  });
});

test.each(Object.entries(TURN_AWAY))(
  'a login wall by %s says whether the sign-in opened any page',
  async (_, turnAway) => {
    const site = await serveMembersSite(turnAway);
    for (const path of MEMBER_PAGES.slice(-2)) site.routes[path] = turnAway;
    const { run, ended } = await crawl(site.url(), { perHost: 1 }, { access: { signIns: [cookieSignIn('stale')] } });
    expect((await run.listMissed({})).missed).toMatchObject([{ kind: 'login-wall', count: 12, detail: '127.0.0.1' }]);

    await run.signIn({ signIns: [cookieSignIn('first-secret')] }).then(ended);

    expect((await run.listMissed({})).missed).toMatchObject([{ kind: 'login-wall', detail: null }]);
  },
);

test('an address that answers only to POST is named, and its mend leaves no broken link', async () => {
  const { report, run, ended, recrawl } = await crawled({
    '/': linksTo('/view.do?id=1'),
    '*': (url, { method }) =>
      url.pathname !== '/view.do' ? undefined : method === 'POST' ? page('Notice', prose('notice')) : { status: 405 },
  });
  expect(report).toMatchObject({ gotIn: false, missed: [{ kind: 'post-wanted', count: 1 }] });

  await run.mendMissed({ kind: 'post-wanted' });

  expect((await ended()).counts).toMatchObject({ indexed: 2, failed: 0 });
  expect(await run.listMissed({})).toMatchObject({ gotIn: true, missed: [] });
  expect((await recrawl()).counts).toMatchObject({ indexed: 2, failed: 0 });
});

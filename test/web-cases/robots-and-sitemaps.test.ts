import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Handler, type Routes } from '../support/site.ts';

const forbidding = plainText('User-agent: *\nDisallow: /closed');
const serveWith = (robots: Routes[string], more: Routes = {}) =>
  serveSite({ '/robots.txt': robots, '/': linksTo('/open', '/closed'), '*': linksTo(), ...more });

describe('robots.txt', () => {
  test('with a byte order mark, CR line ends, odd spacing, comments and unknown fields is obeyed', async () => {
    const site = await serveWith(
      plainText('\ufeffUser-Agent : crawl # you\rVisit-time: 0600\rDISALLOW : /closed # no\r'),
    );

    const { why } = await crawl(site.url());

    expect(site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/', '/open']);
    expect(await why(site.url('/closed'))).toMatchObject({
      state: 'skipped',
      reason: 'robots-disallowed',
      evidence: { line: 3 },
    });
  });

  test.each([
    ['no-break spaces', Buffer.from('User-agent:\u00a0*\u00a0\n\u00a0Disallow\u00a0:\u00a0/closed\u00a0')],
    ['no-break spaces in Latin-1', Buffer.from('User-agent:\u00a0*\nDisallow:\u00a0/closed\u00a0', 'latin1')],
    ['two byte order marks', Buffer.from('\ufeff\ufeffUser-agent: *\nDisallow: /closed')],
    ['a byte order mark further down', Buffer.from('# ours\n\ufeffUser-agent: *\nDisallow: /closed')],
  ])('with %s is obeyed', async (_name, body) => {
    const site = await serveWith({ ...forbidding, body });

    await crawl(site.url());

    expect(site.pageRequests).toEqual(['/', '/open']);
  });

  test.each([
    ['no rules', page('Not found', 'Disallow nothing, sorry.'), ['/', '/closed', '/open']],
    ['rules', '<html><pre>\nUser-agent: *\nDisallow: /closed\n</pre></html>', ['/', '/open']],
  ])('that is an HTML page with %s', async (_name, html, requested) => {
    const site = await serveWith(html);

    await crawl(site.url());

    expect(site.pageRequests.toSorted()).toEqual(requested);
  });

  test('with dozens of stars in a rule does not stall the crawl', async () => {
    const long = `/${'a'.repeat(900)}`;
    const site = await serveWith(plainText(`User-agent: *\nDisallow: /${'*a'.repeat(60)}*b`), {
      '/': linksTo(long, `${long}b`),
    });

    await crawl(site.url());

    expect(site.pageRequests).toEqual(['/', long]);
  });

  test('is read past 500 KiB', async () => {
    const site = await serveWith(
      plainText(`User-agent: *\n${'Disallow: /elsewhere\n'.repeat(25_000)}Disallow: /closed`),
    );

    await crawl(site.url());

    expect(site.pageRequests).toEqual(['/', '/open']);
  });

  describe.each<[string, Handler]>([
    ['answers 500', () => ({ status: 500 })],
    ['answers 429', () => ({ status: 429 })],
    ['hangs up', (_url, request) => (request.socket.destroy(), null)],
  ])('that %s', (_name, fail) => {
    test('lets nothing be fetched until a later try succeeds', async () => {
      const site = await serveWith((...given) => (site.log.length > 1 ? forbidding : fail(...given)));

      await crawl(site.url());

      expect(site.log.map(({ path }) => path)).toEqual(['/robots.txt', '/robots.txt', '/', '/open']);
    });

    test('every time leaves the queue for a resume', async () => {
      const site = await serveWith(fail);

      const { status, resume } = await crawl(site.url(), { retries: 0 });

      expect(status.counts).toMatchObject({ queued: 1, failed: 0 });
      expect(site.pageRequests).toEqual([]);
      site.routes['/robots.txt'] = forbidding;
      await resume();
      expect(site.pageRequests).toEqual(['/', '/open']);
    });
  });

  test.each([
    [404, false, 3],
    [410, false, 3],
    [400, false, 3],
    [401, false, 0],
    [403, false, 0],
    [401, true, 3],
    [403, true, 3],
  ])(
    'that answers %i (strict: %s) lets %i pages be fetched, whatever its body',
    async (status, strictRobots, pages) => {
      const site = await serveWith({ ...forbidding, status });

      await crawl(site.url(), { strictRobots });

      expect(site.pageRequests).toHaveLength(pages);
    },
  );

  test('is followed through five redirects, to another origin too', async () => {
    const other = await serveSite({ '/rules': forbidding });
    const hops = [1, 2, 3, 4].map((hop) => [
      `/hop${hop}`,
      redirectTo(hop < 4 ? `/hop${hop + 1}` : other.url('/rules')),
    ]);
    const site = await serveWith(redirectTo('/hop1', 301), Object.fromEntries(hops));

    await crawl(site.url());

    expect(site.pageRequests.filter((path) => !path.startsWith('/hop'))).toEqual(['/', '/open']);
  });

  test("of a redirect's target is asked for first, and obeyed", async () => {
    const target = await serveWith(forbidding);
    const site = await serveSite({ '/': linksTo('/moved'), '/moved': redirectTo(target.url('/closed')) });

    await crawl(site.url(), { scope: 'any' });

    expect(target.log.map(({ path }) => path)).toEqual(['/robots.txt']);
  });

  test('is fetched again when it expires, and applied to what is queued', async () => {
    const site = await serveWith(
      () => (site.log.length > 1 ? forbidding : plainText('', { 'cache-control': 'max-age=1' })),
      {
        '/open': { body: page('Slow', prose('slow')), after: 1500 },
      },
    );

    await crawl(site.url(), { perHost: 1 });

    expect(site.pageRequests).toEqual(['/', '/open']);
  });

  test('still holds after a change of rules, unless the change is about robots.txt', async () => {
    const site = await serveWith(forbidding);
    const { run, why } = await crawl(site.url());

    expect(await run.allow({ rule: '*/events/*' })).toMatchObject({ total: 0 });
    expect(await why(site.url('/closed'))).toMatchObject({ state: 'skipped', reason: 'robots-disallowed' });

    await run.changeSetup({ settings: { ignoreRobots: ['127.0.0.1'] } });
    expect(await why(site.url('/closed'))).toMatchObject({ state: 'queued' });
  });

  test('that closed the whole site is asked for again by a recrawl, and one that closes a page hides it', async () => {
    const site = await serveWith({ status: 403 }, { '/closed': page('Walrus', prose('walrus')) });
    const { recrawl, find } = await crawl(site.url());

    site.routes['/robots.txt'] = { status: 404 };
    await recrawl();
    expect(await find('walrus')).toHaveLength(1);

    site.routes['/robots.txt'] = forbidding;
    await recrawl();
    expect(await find('walrus')).toEqual([]);
  });

  test('is matched against the product name in a changed user agent', async () => {
    const site = await serveWith(
      plainText('User-agent: Crawldeck\nDisallow: /open\n\nUser-agent: foobot\nDisallow: /closed'),
    );

    await crawl(site.url(), { userAgent: 'Mozilla/5.0 (compatible; FooBot/1.0)' });

    expect(site.pageRequests).toEqual(['/', '/open']);
  });
});

test('a sitemap gzipped twice, an index that lists itself, text, RSS and Atom are read once each', async () => {
  const typed = (type: string, body: string | Buffer) => ({ headers: { 'content-type': type }, body });
  const maps = ['/index.xml', '/twice.xml.gz', '/list.txt', '/feed.rss', '/feed.atom'];
  const site = await serveSite({
    '/robots.txt': ({ origin }) => plainText(`Sitemap: ${origin}/index.xml\nSitemap: /list.txt`),
    '/index.xml': ({ origin }) =>
      typed(
        'text/xml',
        `<sitemapindex>${maps.map((map) => `<sitemap><loc>${origin}${map}</loc></sitemap>`).join('')}</sitemapindex>`,
      ),
    '/twice.xml.gz': ({ origin }) =>
      typed('application/gzip', gzipSync(gzipSync(`<urlset><url><loc>${origin}/a</loc></url></urlset>`))),
    '/list.txt': ({ origin }) => plainText(`${origin}/b\r\nhttp://elsewhere.test/b\r\n`),
    '/feed.rss': ({ origin }) =>
      typed('application/rss+xml', `<rss><channel><item><link>${origin}/c</link></item></channel></rss>`),
    '/feed.atom': ({ origin }) =>
      typed(
        'application/atom+xml',
        `<feed xmlns="http://www.w3.org/2005/Atom"><entry><link href="${origin}/d"/></entry></feed>`,
      ),
    '*': linksTo(),
  });

  const { status, why } = await crawl(site.url());

  expect(site.pageRequests.toSorted()).toEqual(['/', '/a', '/b', '/c', '/d', ...maps].toSorted());
  expect(status.counts.indexed).toBe(5);
  expect(await why('http://elsewhere.test/b')).toMatchObject({ reason: 'out-of-scope' });
});

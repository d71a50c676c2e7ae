import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Routes } from '../support/site.ts';

/** Crawls a site whose other addresses are all pages, and returns what was requested after the root. */
async function requestsFrom(root: string, routes: Routes) {
  const site = await serveSite({ '/robots.txt': { status: 404 }, '*': linksTo(), ...routes });
  await crawl(site.url(root));
  return site.pageRequests.slice(1).sort();
}

test('a relative base is resolved against the page first', async () => {
  const routes = { '/a/b/page': '<base href="../x/"><a href="one">1</a><a href="../two">2</a>' };

  expect(await requestsFrom('/a/b/page', routes)).toEqual(['/a/two', '/a/x/one']);
});

test('after a redirect, links are resolved against its target', async () => {
  expect(await requestsFrom('/a', { '/a': redirectTo('/b/'), '/b/': linksTo('c') })).toEqual(['/b/', '/b/c']);
});

test('addresses are requested exactly as written', async () => {
  const paths = ['/p?flag', '/p?b=1&a=2', '/a%252Fb', '/a%2Fb', '/a//b', '/a/b', '/%7ex?utm_source=y&q=%2f'];

  expect(await requestsFrom('/', { '/': linksTo(...paths) })).toEqual(paths.sort());
});

test('spellings of one address are requested once', async () => {
  const routes = { '/': linksTo('/~a', '/%7Ea#b', '/x/../~a', '/~a?gclid=1', '/b?c=1', '/b?c=1&c=1') };

  expect(await requestsFrom('/', routes)).toEqual(['/b?c=1', '/~a']);
});

test('paths that differ in case are two pages', async () => {
  const site = await serveSite({
    '/': linksTo('/Page', '/page'),
    '/Page': page('A', 'walrus'),
    '/page': page('B', 'heron'),
  });

  const { find } = await crawl(site.url());

  expect([await find('walrus'), await find('heron')]).toEqual([[site.url('/Page')], [site.url('/page')]]);
});

test('a host name without a scheme is a relative path', async () => {
  expect(await requestsFrom('/a/', { '/a/': linksTo('www.example.org/x') })).toEqual(['/a/www.example.org/x']);
});

test('spaces, line breaks, references, backslashes and Hangul are resolved as in a browser', async () => {
  const routes = { '/': linksTo('  /a b ', '/c\r\n\td', '/e?f=1&amp;g=2&copy=3', '\\h\\i', '/한글?말=가') };

  expect(await requestsFrom('/', routes)).toEqual([
    encodeURI('/한글?말=가'),
    '/a%20b',
    '/cd',
    '/e?f=1&g=2&copy=3',
    '/h/i',
  ]);
});

test('a host in Hangul is asked for by its ASCII name', async () => {
  const other = await serveSite({ '/there': linksTo() });
  const site = await serveSite({ '/': linksTo(`http://한국.test:${other.port}/there`) });

  await crawl(site.url(), { scope: 'any', resolve: ['xn--3e0b707e.test:127.0.0.1'] });

  expect(other.log.at(-1)).toMatchObject({ path: '/there', headers: { host: `xn--3e0b707e.test:${other.port}` } });
});

test('an EUC-KR page sends the query in EUC-KR and the path in UTF-8', async () => {
  const body = iconv.encode(
    '<meta charset="euc-kr"><a href="/가?q=가똠#나">1</a><a href="/b?q=&#x1F600;">2</a>',
    'cp949',
  );

  const requests = await requestsFrom('/', { '/': { headers: { 'content-type': 'text/html' }, body } });

  expect(requests).toEqual(['/%EA%B0%80?q=%B0%A1%8Cc', '/b?q=%26%23128512%3B']);
});

test('areas, frames, iframes and the links of a series are followed', async () => {
  const routes = {
    '/': '<link rel=next href=/next><map><area href=/area></map><iframe src=/iframe></iframe>',
    '/iframe': '<frameset><frame src=/frame></frameset>',
  };

  expect(await requestsFrom('/', routes)).toEqual(['/area', '/frame', '/iframe', '/next']);
});

test('a Refresh header and a meta refresh in any case, quoting or spacing are followed', async () => {
  const routes = {
    '/': linksTo('/1', '/2', '/3', '/4'),
    '/1': { headers: { refresh: '0;url=/to1' } },
    '/2': `<META HTTP-EQUIV="REFRESH" CONTENT="0;URL='/to2'">`,
    '/3': `<meta content=' 5 ; Url = "/to3" ' http-equiv=Refresh>`,
    '/4': '<meta http-equiv=refresh content=0,/to4>',
  };

  expect(await requestsFrom('/', routes)).toEqual(['/1', '/2', '/3', '/4', '/to1', '/to2', '/to3', '/to4']);
});

test('other schemes, and links in comments or scripts, are neither requested nor listed', async () => {
  const links = ['mailto:a@b.test', ' JavaScript:go("/a")', 'tel:123', 'data:text/html,a', 'file:///a', '/real'];
  const inert = `<!-- <a href="/comment">a</a> --><script>document.write('<a href="/script">a</a>')</script>`;
  const site = await serveSite({ '/': page('Home', inert, ...links), '/real': linksTo() });

  const { urls } = await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', '/real']);
  expect((await urls()).map(({ url }) => url)).toEqual([site.url(), site.url('/real')]);
});

test('a slug of 160 Hangul syllables and a long signed redirect are fetched', async () => {
  const [slug, signed] = [`/${encodeURI('한'.repeat(160))}`, `/start?signature=${'a1'.repeat(3000)}`];
  const site = await serveSite({
    '/': { status: 302, headers: { location: signed } },
    [signed]: linksTo(slug),
    [slug]: linksTo(),
  });

  await crawl(site.url());

  expect(site.pageRequests).toEqual(['/', signed, slug]);
});

test('an overlong address is skipped with its reason, and fetched once the limit is raised', async () => {
  const long = `/${prose('long', 1500).replaceAll(' ', '-')}`;
  const site = await serveSite({ '/': linksTo(long), [long]: linksTo() });

  const { why, resume } = await crawl(site.url());
  expect(await why(site.url(long))).toMatchObject({ state: 'skipped', reason: 'url-too-long' });
  expect(site.pageRequests).toEqual(['/']);

  await resume({ maxUrlLength: 16_000 });
  expect(await why(site.url(long))).toMatchObject({ state: 'indexed' });
  expect(site.pageRequests).toEqual(['/', long]);
});

import { describe, expect, test } from 'vitest';
import { MAX_COOKIE_BYTES_PER_SITE, MAX_COOKIES_PER_SITE } from '../../../main/crawl/fetch/cookies.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { serveSite } from '../../support/site.ts';
import { openFetcher, responseOf, setupOf } from './fetching.ts';

test('a URL is requested exactly as written', async () => {
  const site = await serveSite(() => 'page');
  const { get } = openFetcher();
  const paths = ['/p?', '/p?flag', '/p?b=1&a=2', '/a%252Fb', '/a%2fb', '//a//b', '/100%', '/p?q=%C7%D1', '/p??'];

  for (const path of paths) await get(site.url(path));

  expect(site.pageRequests).toEqual(paths);
});

test('a request says who we are and what we hold, and is stored as it was sent', async () => {
  const site = await serveSite(() => ({ status: 304 }));
  const { get } = openFetcher({ settings: { from: 'ops@example.org' } });
  const lastModified = 'Sun, 06 Nov 1994 08:49:37 GMT';

  const result = await get(site.url('/b'), { referrer: site.url('/a?x#top'), etag: 'W/"1"', lastModified });

  const { connection, ...received } = site.log[0]!.headers;
  expect(received).toMatchObject({
    host: `127.0.0.1:${site.port}`,
    'user-agent': DEFAULT_USER_AGENT,
    from: 'ops@example.org',
    accept: expect.stringMatching(/^text\/html/),
    'accept-language': 'en,ko;q=0.9,*;q=0.5',
    referer: site.url('/a?x'),
    'if-none-match': 'W/"1"',
    'if-modified-since': lastModified,
  });
  expect(result).toMatchObject({ status: 304, body: null });
  expect(Object.fromEntries(responseOf(result).requestHeaders)).toEqual(received);
});

test('a validator that cannot be a header is left out', async () => {
  const site = await serveSite(() => 'page');

  expect(await openFetcher().get(site.url(), { etag: '"a\r\nb"' })).toMatchObject({ status: 200 });
  expect(site.log[0]!.headers['if-none-match']).toBeUndefined();
});

test.each([
  ['https://example.org/secret', undefined],
  ['http://user:word@example.org/page', 'http://example.org/page'],
  ['http://members.test/private/plan', 'http://members.test/'],
  [`http://example.org/${'x'.repeat(5000)}`, 'http://example.org/'],
])('the Referer over HTTP, case %#', async (referrer, sent) => {
  const site = await serveSite(() => 'page');
  const { get } = openFetcher({ access: { sites: [{ origin: 'http://members.test', basicAuth: 'a:b' }] } });

  await get(site.url(), { referrer });

  expect(site.log[0]!.headers.referer).toBe(sent);
});

test('credentials go to their origin alone and are never stored', async () => {
  const own = await serveSite(() => ({ headers: { 'set-cookie': 'session=hush4' } }));
  const otherPort = await serveSite(() => 'page');
  const credentials = { origin: own.url(), basicAuth: 'kim:hush1', headers: { 'X-Key': 'hush2' }, cookie: 'a=hush3' };
  const { get } = openFetcher({ access: { sites: [credentials] } });

  await get(otherPort.url());
  await get(own.url());
  const result = responseOf(await get(own.url()));

  expect(own.log[1]!.headers).toMatchObject({
    authorization: `Basic ${btoa('kim:hush1')}`,
    'x-key': 'hush2',
    cookie: 'a=hush3; session=hush4',
  });
  expect(JSON.stringify(otherPort.log)).not.toMatch(/hush|Basic/);
  expect(JSON.stringify([result.requestHeaders, result.headers])).not.toMatch(/hush|Basic/);
});

describe('cookies', () => {
  const serveCookies = () => serveSite((url) => ({ headers: { 'set-cookie': url.searchParams.getAll('set') } }));

  test('only a new, changed or removed cookie counts as set', async () => {
    const site = await serveCookies();
    const { get } = openFetcher();
    const changes = [];

    for (const cookie of ['a=1', 'a=1', 'a=2', 'b=1; Max-Age=0', 'c=1; Domain=example.org', 'a=2; Max-Age=0']) {
      changes.push(responseOf(await get(site.url(`/?set=${cookie}`))).setCookie);
    }
    await get(site.url());

    expect(changes).toEqual([true, false, true, false, false, true]);
    expect(site.log.map(({ headers }) => headers.cookie)).toEqual([
      undefined,
      'a=1',
      'a=1',
      'a=2',
      'a=2',
      'a=2',
      undefined,
    ]);
  });

  test('they keep to their domain and path, and outlast a change of settings', async () => {
    const site = await serveCookies();
    const options = { settings: { resolve: ['*:127.0.0.1'] } };
    const { get, fetcher } = openFetcher(options);

    await get(`http://a.example.org:${site.port}/?set=own=1&set=all=1;Domain=example.org&set=deep=1;Path=/deep`);
    fetcher.configure(setupOf(options));
    for (const host of ['a.example.org', 'b.example.org', 'example.net']) await get(`http://${host}:${site.port}/`);

    expect(site.log.slice(1).map(({ headers }) => headers.cookie)).toEqual(['own=1; all=1', 'all=1', undefined]);
  });

  test.each(['localhost', 'intranet', 'shop.test', 'printer.local'])('%s may set them', async (host) => {
    const site = await serveCookies();
    const { get } = openFetcher({ settings: { resolve: ['*:127.0.0.1'] } });

    await get(`http://${host}:${site.port}/?set=a=1`);
    await get(`http://${host}:${site.port}/`);

    expect(site.log[1]!.headers.cookie).toBe('a=1');
  });

  test("a renewed session replaces the operator's", async () => {
    const site = await serveCookies();
    const { get } = openFetcher({ access: { sites: [{ origin: site.url(), cookie: 'session=old; theme=dark' }] } });

    await get(site.url('/?set=session=new'));
    await get(site.url());

    expect(site.log[1]!.headers.cookie).toBe('theme=dark; session=new');
  });

  test.each([1, 1000])('a site that sets a new one of %i bytes on every page loses its oldest', async (size) => {
    const site = await serveCookies();
    const { get } = openFetcher();

    for (let page = 0; page < 80; page++) await get(site.url(`/?set=c${page}=${'v'.repeat(size)}`));

    const header = site.log.at(-1)!.headers.cookie!;
    expect(header).toContain('c78=');
    expect(header.split('; ').length).toBeLessThanOrEqual(MAX_COOKIES_PER_SITE);
    expect(header.length).toBeLessThanOrEqual(MAX_COOKIE_BYTES_PER_SITE);
  });
});

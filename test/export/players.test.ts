import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { linksTo, page, prose, serveSite, type Answer, type Handler } from '../support/site.ts';
import { openInPlayer } from '../support/wabac.ts';
import { noise, unzipped } from '../support/zip.ts';

/** nginx sends one body with every redirect. */
const moved = (location: string): Answer => ({ status: 301, headers: { location }, body: '<h1>301 Moved</h1>' });
const titled = (title: string, ...links: string[]) => page(title, prose(title), ...links);
const unchanging: Handler = (_url, { headers }) =>
  headers['if-none-match']
    ? { status: 304, headers: { etag: '"1"', 'content-type': '' } }
    : { headers: { etag: '"1"' }, body: titled('Still') };

describe.each(['warc', 'wacz'] as const)('wabac.js, given our %s', (what) => {
  test('follows each redirect to its own target, and shows unchanged pages and each version', async () => {
    const site = await serveSite({
      '/': linksTo('/alpha', '/beta', '/gamma', '/still', '/news', '/a.txt', '/a.html', '/lost', '/twin'),
      ...Object.fromEntries(
        ['/alpha', '/beta', '/gamma'].flatMap((path) => [
          [path, moved(`${path}/`)],
          [`${path}/`, titled(path)],
        ]),
      ),
      '/still': unchanging,
      '/news': titled('First'),
      '/a.txt': { headers: { 'content-type': 'text/plain' }, body: titled('Same') },
      '/a.html': titled('Same'),
      '/lost': { status: 404, body: titled('Twin') },
      '/twin': titled('Twin'),
    });
    const done = await crawl(site.url());
    const firstAt = (await done.urls()).find(({ url }) => url.endsWith('/news'))!.fetchedAt!;
    site.routes['/news'] = titled('Second');
    await done.recrawl();
    await site.close();

    const { get } = await openInPlayer(await exported(done, { what }), what);

    for (const path of ['/alpha', '/beta', '/gamma'])
      expect(await get(site.url(path))).toMatchObject({ url: site.url(`${path}/`), text: titled(path) });
    const still = await get(site.url('/still'));
    expect([still!.status, still!.headers.get('content-type'), still!.text]).toEqual([
      200,
      'text/html; charset=utf-8',
      titled('Still'),
    ]);
    expect((await get(site.url('/news')))!.text).toBe(titled('Second'));
    expect((await get(site.url('/news'), { at: firstAt }))!.text).toBe(titled('First'));
    expect((await get(site.url('/a.txt')))!.headers.get('content-type')).toBe('text/plain');
    expect((await get(site.url('/a.html')))!.headers.get('content-type')).toMatch(/html/);
    expect([(await get(site.url('/lost')))!.status, (await get(site.url('/twin')))!.status]).toEqual([404, 200]);
  });

  test('finds a page or an asset by every address that links to it', async () => {
    const spellings = [
      '/p?utm_source=a',
      '/p',
      '/p?fbclid=1',
      '/%7Eme',
      '/~me',
      '/q?id=1&sid=x',
      '/q?sid=y&id=1',
      '/old?gclid=2',
    ];
    const site = await serveSite(({ pathname, searchParams }) => {
      if (pathname === '/')
        return (
          titled('Home', '/old', ...spellings) + '<link rel=stylesheet href=/s.css><img src="/i.png?utm_medium=m">'
        );
      if (pathname === '/s.css')
        return { headers: { 'content-type': 'text/css' }, body: 'a{background:url(i.png?utm_medium=css)}' };
      if (pathname === '/i.png') return { headers: { 'content-type': 'image/png' }, body: 'pixels' };
      if (pathname === '/old') return moved('/p?utm_campaign=moved');
      return pathname === '/robots.txt'
        ? undefined
        : titled(decodeURIComponent(pathname) + (searchParams.get('id') ?? ''));
    });
    const done = await crawl(site.url(), { assets: 'save', ignoreParam: ['sid'] });
    expect(site.pageRequests.filter((path) => path.startsWith('/p'))).toEqual(['/p?utm_source=a']);

    const { get } = await openInPlayer(await exported(done, { what }), what);

    const shown = await Promise.all(
      spellings.map(async (path) => /<h1>(.*?)</.exec((await get(site.url(path)))?.text ?? '')?.[1]),
    );
    expect(shown).toEqual(['/p', '/p', '/p', '/~me', '/~me', '/q1', '/q1', '/p']);
    for (const path of ['/i.png', '/i.png?utm_medium=m', '/i.png?utm_medium=css'])
      expect((await get(site.url(path)))?.text).toBe('pixels');
    const sitemap = readFileSync(await exported(done, { what: 'sitemap' }), 'utf8');
    expect([...sitemap.matchAll(/<loc>(.*?)</g)].map(([, url]) => url).sort()).toEqual(
      ['/', '/%7Eme', '/p', '/q?id=1'].map((path) => site.url(path)),
    );
  });

  test('finds a page under the session ids that the crawl has learnt to leave out', async () => {
    let answers = 0;
    const linked: string[] = [];
    const site = await serveSite(({ pathname }) => {
      const token = createHash('md5').update(String(answers++)).digest('hex');
      const links = Array.from({ length: 12 }, (_, n) => `/topic${n}?PHPSESSID=${token}`);
      if (!/^\/(?:topic\d+)?$/.test(pathname)) return undefined;
      linked.push(...links);
      return page(pathname, prose(pathname, 80), ...links);
    });
    const done = await crawl(site.url(), { perHost: 1 });
    const held = (await done.urls()).filter(({ reason }) => reason === 'alias').map(({ url }) => url);
    expect(held.length).toBeGreaterThan(12);

    const { get } = await openInPlayer(await exported(done, { what }), what);

    for (const url of held) expect((await get(url))?.text).toContain(`<h1>${new URL(url).pathname}</h1>`);
    const sitemap = readFileSync(await exported(done, { what: 'sitemap' }), 'utf8');
    expect(sitemap.match(/<loc>/g)).toHaveLength(13);
    expect(sitemap).not.toContain('PHPSESSID');
  });

  test('tells requests by POST apart by their bodies, also where their answers are the same', async () => {
    const site = await serveSite(async ({ pathname }, request) => {
      const form = (await request.toArray()).join('');
      if (pathname !== '/list') return pathname === '/' ? titled('Home') : undefined;
      return titled(form === 'page=1' ? 'One' : 'Other');
    });
    const done = await crawl([site.url(), ...[1, 2, 3].map((n) => site.url(`/list?__post=form&page=${n}`))], {
      allowPost: [site.url('/list')],
    });

    const { get } = await openInPlayer(await exported(done, { what }), what);

    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const posted = [1, 2, 3].map(
      async (n) => (await get(site.url('/list'), { method: 'POST', headers, body: `page=${n}` }))?.text,
    );
    expect(await Promise.all(posted)).toEqual([titled('One'), titled('Other'), titled('Other')]);
    expect(await get(site.url('/list'))).toBeNull();
  });
});

test('a WACZ has true hashes, a sorted index that points at each record, and the pages with their text', async () => {
  const video = noise(3 * 2 ** 20);
  // More than one block of the index holds, for the price of one request.
  const images = Array.from({ length: 1050 }, (_, n) => `/img/dot.png?utm_content=${n}`);
  const site = await serveSite({
    '/': `${page('등대 Home', `lighthouse ${prose('home')}`)}<video src=/film.mp4></video>${images.map((path) => `<img src=${path}>`).join('')}`,
    '/film.mp4': { headers: { 'content-type': 'video/mp4' }, body: video },
    '*': ({ pathname }) =>
      pathname.startsWith('/img') ? { headers: { 'content-type': 'image/png' }, body: pathname } : undefined,
  });
  const done = await crawl(site.url(), { assets: 'save', perHost: 6 });

  const file = await exported(done, { what: 'wacz' });

  const entries = await unzipped(file);
  const bytesOf = (path: string) => entries.get(path)!.bytes;
  const hashOf = (bytes: Buffer) => `sha256:${createHash('sha256').update(bytes).digest('hex')}`;
  const manifest = JSON.parse(String(bytesOf('datapackage.json')));
  expect(manifest).toMatchObject({ profile: 'data-package', wacz_version: '1.1.1', mainPageUrl: site.url() });
  expect(manifest.resources).toMatchObject(
    [...entries].slice(0, -2).map(([path, { bytes }]) => ({ path, hash: hashOf(bytes), bytes: bytes.length })),
  );
  expect(JSON.parse(String(bytesOf('datapackage-digest.json'))).hash).toBe(hashOf(bytesOf('datapackage.json')));
  expect([...entries].filter(([, { isStored }]) => !isStored).map(([path]) => path)).toEqual(['pages/pages.jsonl']);
  const lines = String(gunzipSync(bytesOf('indexes/index.cdx.gz')))
    .trimEnd()
    .split('\n');
  expect(lines).toHaveLength(images.length + 3);
  expect(lines).toEqual(lines.toSorted());
  for (const line of lines) {
    const { url, offset, length } = JSON.parse(line.slice(line.indexOf('{')));
    const record = gunzipSync(bytesOf('archive/data.warc.gz').subarray(+offset, +offset + +length));
    expect(record.toString('latin1', 0, 1000)).toContain(`WARC-Target-URI: ${url}\r\n`);
  }
  const player = await openInPlayer(file, 'wacz');
  expect((await player.get(site.url('/film.mp4')))!.body.equals(video)).toBe(true);
  for (const path of [images[1]!, images[999]!]) expect((await player.get(site.url(path)))!.text).toBe('/img/dot.png');
  expect(await player.pages()).toMatchObject([
    { url: site.url(), title: '등대 Home', text: expect.stringContaining('lighthouse') },
  ]);
});

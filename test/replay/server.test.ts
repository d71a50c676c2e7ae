import { randomBytes } from 'node:crypto';
import { get } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startReplayServer, type ReplayOptions } from '../../main/http/replay-server.ts';
import type { SettingsChange } from '../../shared/settings.ts';
import { crawl, startCrawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { picture } from '../support/replay-sites.ts';
import { linksTo, page, prose, redirectTo, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

async function serve({ service, id }: Awaited<ReturnType<typeof startCrawl>>, options: Partial<ReplayOptions> = {}) {
  const { address, close } = await startReplayServer(service, { crawl: id, ...options });
  onTestFinished(close);
  const ask = (path: string, init?: RequestInit) => fetch(new URL(path, address), init);
  return { address, ask, text: async (path: string) => (await ask(path)).text() };
}

describe.for(postgres.lacking ? ['a folder'] : ['a folder', 'PostgreSQL'])('in %s', (store) => {
  const where = () => ({ folder: store === 'PostgreSQL' ? postgres.newStore() : undefined });
  const crawlHere = (root: string, settings: SettingsChange = {}) => crawl(root, settings, where());

  test('a plain client follows the links, through redirects and to files on other hosts', async () => {
    const cdn = await serveSite({ '/a.svg?v=1': picture('red') }, { address: '127.0.0.2' });
    const site = await serveSite({ '/start': redirectTo('/'), '/new': page('New', prose('new')) });
    site.routes['/old'] = redirectTo(site.url('/new'), 301);
    site.routes['/'] = `${page('Front', prose('front'), site.url('/old'))}<img src="${cdn.url('/a.svg?v=1')}">`;
    const saved = await crawlHere(site.url('/start'), { assets: 'save', allowAddress: ['127.0.0.2'] });
    await Promise.all([site.close(), cdn.close()]);

    const { address, text } = await serve(saved);
    const [link, image] = [...(await text(address)).matchAll(/(?:href|src)="([^"]*)"/g)].map(([, href]) => href!);
    expect([new URL(address).pathname, link]).toEqual(['/', '/old']);
    expect(await text(link!)).toContain('<h1>New</h1>');
    expect(await text(image!)).toContain('fill="red"');
  });

  test('an address is found in another spelling, but never one that selects something else', async () => {
    const links = [
      '/t?b=2&a=1',
      '/topic?t=5',
      '/since?ms=1600000000000',
      '/watch?v=abc',
      '/p?utm_source=x',
      '/d/index.html',
    ];
    const site = await serveSite({
      '/': linksTo(...links, '/s?id=1&skin=a'),
      '*': (url) => page(url.pathname, prose(url.href)),
    });
    const { ask } = await serve(await crawlHere(site.url(), { ignoreParam: ['skin'] }));
    const statuses = (paths: string[]) => Promise.all(paths.map(async (path) => [path, (await ask(path)).status]));

    const same = [
      '/t?a=1&b=2',
      `/topic?t=5&_=1&now=${Date.now()}`,
      '/p',
      '/p?fbclid=1&0.123456789012',
      '/s?id=1&skin=b',
    ];
    const other = [
      '/t?a=1',
      '/topic?t=6',
      '/topic',
      '/since?ms=1600000000001',
      '/watch?v=abd',
      '/s?id=2&skin=a',
      '/to',
    ];
    expect(await statuses(same)).toEqual(same.map((path) => [path, 200]));
    expect(await statuses(other)).toEqual(other.map((path) => [path, 404]));
  });

  test('a link that was held as an alias leads to the page that stands for it', async () => {
    const posts = Array.from({ length: 30 }, (_, n) => `/view?id=${n}`);
    const site = await serveSite(({ searchParams }) => {
      const [id, token] = [searchParams.get('id'), randomBytes(16).toString('hex')];
      return page(`Post ${id}.`, prose(`post ${id}`), ...posts.map((post) => `${post}&sid=${token}`));
    });
    const saved = await crawlHere(site.url('/view?id=0'));
    const aliases = (await saved.urls()).filter(({ reason }) => reason === 'alias').slice(-30);
    const { text } = await serve(saved);

    expect(aliases.length).toBeGreaterThan(0);
    for (const { url } of aliases)
      expect(await text(`/view${new URL(url).search}`)).toContain(`Post ${new URL(url).searchParams.get('id')}.`);
  });

  test('each visit has its own version, a gone page keeps its last, and noarchive and blocks hide all', async () => {
    const version = (word: string) => page(word, prose(word));
    const site = await serveSite({
      '/': linksTo('/changes', '/same', '/gone', '/moved', '/private', '/blocked'),
      '/same': (_url, { headers }) => ({
        headers: { etag: '"1"' },
        ...(headers['if-none-match'] ? { status: 304 } : { body: version('same') }),
      }),
      '*': ({ pathname }) => (pathname === '/robots.txt' ? undefined : version(`first${pathname}`)),
    });
    const saved = await crawlHere(site.url());
    Object.assign(site.routes, {
      '/changes': version('second'),
      '/gone': { status: 404 },
      '/moved': redirectTo('http://127.0.0.2:1/closed'),
      '/private': `<meta name="robots" content="noarchive">${version('secret')}`,
    });
    await saved.recrawl();
    await saved.run.block({ rule: `exact:${site.url('/blocked')}` });
    const [first, latest] = [await serve(saved, { visit: 0 }), await serve(saved)];

    expect(await first.text('/changes')).toContain('first/changes');
    expect(await latest.text('/changes')).toContain('second');
    for (const { text, ask } of [first, latest]) {
      for (const name of ['gone', 'moved']) expect(await text(`/${name}`)).toContain(`first/${name}`);
      expect(await text('/same')).toContain('<h1>same</h1>');
      for (const query of ['', '?_=1']) {
        expect(await text(`/private${query}`)).toContain('forbids archiving');
        expect((await ask(`/blocked${query}`)).status).toBe(404);
      }
      expect(await text('/blocked')).toContain('blacklist');
    }
  });

  test('any range of a large file is served', async () => {
    const body = randomBytes(3_500_000);
    const site = await serveSite({
      '/': linksTo('/film.mp4'),
      '/film.mp4': { headers: { 'content-type': 'video/mp4' }, body },
    });
    const { ask } = await serve(await crawlHere(site.url(), { assets: 'save' }));
    const ranges: [string, number, number?][] = [
      ['3000000-', 3e6],
      ['-10', -10],
      ['1000000-2200000', 1e6, 2_200_001],
      ['0-0', 0, 1],
    ];

    for (const [range, start, end] of ranges) {
      const response = await ask('/film.mp4', { headers: { range: `bytes=${range}` } });
      expect([response.status, body.subarray(start, end).equals(Buffer.from(await response.arrayBuffer()))]).toEqual([
        206,
        true,
      ]);
    }
    expect((await ask('/film.mp4', { headers: { range: 'bytes=3500000-' } })).status).toBe(416);
    expect(body.equals(Buffer.from(await (await ask('/film.mp4')).arrayBuffer()))).toBe(true);
  });

  test('a page is served while the crawl runs, and one that waits says so', async () => {
    const site = await serveSite({ '/': linksTo('/slow'), '/slow': () => null });
    const running = await startCrawl(site.url(), {}, where());
    const { ask, text } = await serve(running);

    await expect.poll(async () => (await ask('/')).status).toBe(200);
    expect(await text('/slow')).toContain('still in the queue');
  });
});

test('the server answers only to its own name, changes nothing, and passes on no cookie or markup', async () => {
  const headers = { 'set-cookie': 'id=1', 'clear-site-data': '"*"', 'content-security-policy': "default-src 'none'" };
  const site = await serveSite({ '/': { headers, body: page('Front', prose('front')) } });
  const { address, ask, text } = await serve(await crawl(site.url()));
  const statusFor = (host: string) =>
    new Promise((resolve) => get(address, { headers: { host } }, (response) => resolve(response.resume().statusCode)));

  expect([await statusFor('rebound.test'), await statusFor('localhost')]).toEqual([403, 200]);
  const sent = (await ask('/')).headers;
  expect([sent.get('set-cookie'), sent.get('clear-site-data')]).toEqual([null, null]);
  expect(sent.get('content-security-policy')).toMatch(/^default-src 'self'/);
  expect((await ask('/', { method: 'DELETE' })).status).toBe(405);
  expect((await ask('/api/listCrawls', { method: 'POST', body: '{}' })).status).toBe(404);
  expect((await ask('/__replay/https/%zz/')).status).toBe(400);
  expect(await text('/?q=%3Cscript%3E')).not.toContain('<script>');
  expect(await (await ask('/x', { headers: { 'accept-language': 'ko' } })).text()).toContain('저장된 사이트에 없는');
});

// Faults that the fetcher's own tests cover, followed through to the store and the search.
import { createHash } from 'node:crypto';
import { expect, onTestFinished, test, vi } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { serveProxy } from '../support/servers.ts';
import { linksTo, page, prose, serveSite } from '../support/site.ts';

const postgres = ownPostgres();

test('pages under a made-up type are found, however they begin', async () => {
  const text = (name: string) => `<p>otter ${prose(name)}`;
  const bodies = {
    '/script': `<script>1</script>${text('script')}`,
    '/table': `<table><tr><td>${text('table')}`,
    '/blank': `${'\n'.repeat(1500)}<html>${text('blank')}`,
    '/wide': Buffer.from(`\ufeff<html>${text('wide')}`, 'utf16le'),
  };
  const headers = { 'content-type': 'application/x-msdownload' };
  const routes = Object.fromEntries(Object.entries(bodies).map(([path, body]) => [path, { headers, body }]));
  const site = await serveSite({ '/': linksTo(...Object.keys(bodies)), ...routes });

  const { find } = await crawl(site.url());

  expect((await find('otter')).sort()).toEqual(
    Object.keys(bodies)
      .sort()
      .map((path) => site.url(path)),
  );
});

test('where only HTTP_PROXY can look names up, a root is followed to its www twin', async () => {
  const site = await serveSite((url, { headers }) =>
    headers.host === 'twin.test'
      ? { status: 301, headers: { location: `http://www.twin.test${url.pathname}` } }
      : page('Twin', `otter ${prose('twin')}`),
  );
  const proxy = await serveProxy(site.port);
  onTestFinished(() => void vi.unstubAllEnvs());
  vi.stubEnv('http_proxy', `http://127.0.0.1:${proxy.port}`);

  const { find } = await crawl('http://twin.test/', {}, { options: { resolver: async () => [] } });

  expect(await find('otter')).toEqual(['http://www.twin.test/']);
});

test.skipIf(postgres.lacking)(
  'PostgreSQL takes 8,000 bytes that do not compress, wherever an address goes',
  async () => {
    const long = (seed: string) => createHash('shake256', { outputLength: 5960 }).update(seed).digest('base64url');
    const [path, query, target, image] = [
      `/${long('a')}`,
      `/q?${long('b')}=1`,
      `/t?s=${long('c')}`,
      `/${long('d')}.png`,
    ];
    const site = await serveSite({
      '/': page('Home', `${prose('home')}<img src="${image}">`, path, query, '/moved'),
      '/moved': { status: 302, headers: { location: target } },
      [image]: { headers: { 'content-type': 'image/png' }, body: 'a picture' },
      '*': ({ pathname, search }) =>
        `<link rel="canonical" href="${pathname}${search}"><title>Long</title><p>otter ${prose(pathname.slice(0, 9))}`,
    });

    const { find, why, run } = await crawl(site.url(), { assets: 'save' }, { folder: postgres.newStore() });

    expect((await find('otter')).sort()).toEqual([path, query, target].map((rest) => site.url(rest)).sort());
    expect(await why(site.url(image))).toMatchObject({ reason: 'saved' });
    expect(await run.erase({ rule: '127.0.0.1' })).toMatchObject({ urls: 6 });
  },
);

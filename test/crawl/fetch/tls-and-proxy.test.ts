import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { noOpenssl, serveProxy, serveRaw, serveSecurely } from '../../support/servers.ts';
import { serveSite } from '../../support/site.ts';
import { openFetcher, setupOf, textOf } from './fetching.ts';

const resolve = ['*.test:127.0.0.1'];

describe.skipIf(noOpenssl)('TLS', () => {
  test('a private authority is trusted once it is given, for the names that it signed', async () => {
    const site = await serveSite(() => 'page');
    const secure = await serveSecurely(site, 'signed');
    const { get, fetcher } = openFetcher({ settings: { resolve } });
    expect(await get(secure.url())).toMatchObject({ reason: 'certificate-invalid', transient: false });

    fetcher.configure(setupOf({ settings: { resolve, caFile: secure.caFile } }));

    expect(textOf(await get(secure.url(), { referrer: 'https://example.org/a' }))).toBe('page');
    expect(await get(`https://other.test:${secure.port}/`)).toMatchObject({ reason: 'certificate-invalid' });
    expect(site.log.map(({ headers }) => headers.referer)).toEqual(['https://example.org/a']);
  });

  test.each(['self-signed', 'expired'] as const)(
    'a certificate that is %s is named, and can be excepted',
    async (kind) => {
      const secure = await serveSecurely(await serveSite(() => 'page'), kind);
      const { get } = openFetcher({ settings: { resolve, caFile: secure.caFile, insecure: ['Excepted.test'] } });

      expect(textOf(await get(`https://excepted.test:${secure.port}/`))).toBe('page');
      expect(await get(secure.url())).toMatchObject({
        reason: `certificate-${kind}`,
        evidence: { host: 'secure.test' },
      });
    },
  );

  test('a plain server asked over TLS is named as that', async () => {
    const site = await serveSite(() => 'page');

    const result = await openFetcher().get(`https://127.0.0.1:${site.port}/`);

    expect(result).toMatchObject({ reason: 'connection-failed', evidence: { detail: 'no TLS handshake' } });
  });

  test('a proxy tunnels it, the certificate is still checked, and the tunnel is kept', async () => {
    const site = await serveSite(() => 'page');
    const secure = await serveSecurely(site, 'signed');
    const proxy = await serveProxy(secure.port, 'kim:word');
    const through = (password: string, caFile: string | null) =>
      openFetcher({
        named: ['secure.test'],
        settings: { caFile },
        access: { proxy: `http://kim:${password}@127.0.0.1:${proxy.port}` },
      });
    const { get } = through('word', secure.caFile);

    expect([textOf(await get(secure.url('/a'))), textOf(await get(secure.url('/b')))]).toEqual(['page', 'page']);
    expect(proxy.log).toEqual([`CONNECT secure.test:${secure.port}`]);
    expect(JSON.stringify(site.log)).not.toContain('proxy-');
    expect(await through('word', null).get(secure.url())).toMatchObject({ reason: 'certificate-invalid' });
    expect(await through('wrong', null).get(secure.url())).toMatchObject({
      evidence: { detail: 'the proxy answered 403' },
      status: null,
    });
  });
});

describe('an HTTP proxy', () => {
  test('is asked for each URL as written, and looks up the hosts that the operator named', async () => {
    const site = await serveSite(() => 'page');
    const proxy = await serveProxy(site.port, 'kim:p@ss 100%');
    const access = { proxy: `kim:p@ss 100%@127.0.0.1:${proxy.port}` };
    const { get, lookups } = openFetcher({ access, named: ['root.test'] });
    const urls = ['http://root.test/a?', 'http://root.test//other.test/b', 'http://root.test:81/?to=http://c'];

    for (const url of urls) expect(textOf(await get(url))).toBe('page');

    expect(proxy.log).toEqual(urls.map((url) => `GET ${url}`));
    expect(lookups).toEqual([]);
  });

  test("is left to find a root's www twin, and any name once every address is allowed", async () => {
    const proxy = await serveProxy((await serveSite(() => 'page')).port);
    const access = { proxy: `http://127.0.0.1:${proxy.port}` };
    const { get, lookups } = openFetcher({ access, named: ['root.test', 'www.other.test'] });
    const open = openFetcher({ access, settings: { allowAddress: ['0.0.0.0/0'] } });

    for (const url of ['http://www.root.test/', 'http://www.root.test/a', 'http://other.test/'])
      expect(textOf(await get(url))).toBe('page');
    expect(await get('http://intranet.root.test/')).toMatchObject({ reason: 'dns-failed' });
    expect(textOf(await open.get('http://anywhere.test/'))).toBe('page');
    expect(lookups).toEqual(['www.root.test', 'other.test', 'intranet.root.test']);
  });

  test("of the environment is used, except for loopback, pinned and listed hosts, and the operator's wins", async () => {
    const site = await serveSite(() => 'page');
    const [proxy, own] = [await serveProxy(site.port), await serveProxy(site.port)];
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('HTTP_PROXY', `127.0.0.1:${proxy.port}`);
    vi.stubEnv('no_proxy', 'elsewhere.test, .listed.test');
    vi.stubEnv('HTTPS_PROXY', 'socks5://kim:secret@127.0.0.1:1');
    const hosts = ['root.test', '127.0.0.1', 'pinned.test', 'www.listed.test'];
    const options = { named: hosts, dns: { 'www.listed.test': ['127.0.0.1'] } };
    const { get } = openFetcher({ ...options, settings: { resolve: ['pinned.test:127.0.0.1'] } });

    for (const host of hosts) expect(textOf(await get(`http://${host}:${site.port}/`))).toBe('page');
    await openFetcher({ ...options, access: { proxy: `127.0.0.1:${own.port}` } }).get('http://root.test/own');

    expect(proxy.log).toEqual([`GET http://root.test:${site.port}/`]);
    expect(own.log).toEqual(['GET http://root.test/own']);
    expect(await get('https://root.test/')).toMatchObject({
      evidence: { detail: 'HTTPS_PROXY is not the address of an HTTP proxy' },
    });
  });

  test('is no way round the address guard', async () => {
    const proxy = await serveProxy((await serveSite({})).port);
    const access = { proxy: `http://127.0.0.1:${proxy.port}` };
    const { get } = openFetcher({ access, named: [], dns: { 'inside.test': ['127.0.0.1'] } });

    expect(await get('http://inside.test/')).toMatchObject({ reason: 'private-address' });
    expect(await get('https://127.0.0.1/')).toMatchObject({ reason: 'private-address' });
    expect(await get('http://known-only-to-the-proxy.test/')).toMatchObject({ reason: 'dns-failed' });
    expect(proxy.log).toEqual([]);
  });

  test('that never answers is timed out, and hung up on at the end', async () => {
    const proxy = await serveRaw(() => undefined);
    const { get, fetcher } = openFetcher({
      access: { proxy: proxy.url() },
      named: ['root.test'],
      settings: { timeout: 300 },
    });

    expect(await get('https://root.test/')).toMatchObject({ reason: 'timeout', transient: true });
    fetcher.close();

    await expect.poll(() => proxy.sockets.size).toBe(0);
  });

  test('that wants a password is not taken for the site', async () => {
    const proxy = await serveProxy((await serveSite({})).port, 'kim:word');
    const { get } = openFetcher({ access: { proxy: `http://127.0.0.1:${proxy.port}` }, named: ['root.test'] });

    expect(await get('http://root.test/robots.txt')).toMatchObject({
      evidence: { detail: 'the proxy answered 407' },
      status: null,
    });
  });
});

import { describe, expect, test } from 'vitest';
import { isLoopbackAddress } from '../../../main/crawl/fetch/addresses.ts';
import { serveSite } from '../../support/site.ts';
import { openFetcher, setupOf, textOf, type Options } from './fetching.ts';

/** Asks where a request would go. Nothing is connected to. */
const addressOf = (url: string, options: Options) =>
  openFetcher({ named: [], ...options }).fetcher.addressOf(new URL(url));

describe('the address guard', () => {
  test.each([
    ...['127.0.0.1', '127.8.9.10', '0.0.0.0', '10.1.2.3', '172.16.0.1', '192.168.1.1', '169.254.1.1', '100.64.0.1'],
    ...['224.0.0.1', '255.255.255.255', '::1', '::', 'fe80::1', 'fd12::1', 'fec0::1', 'ff02::1', '::7f00:1'],
    ...['::ffff:127.0.0.1', '::ffff:a00:1', '64:ff9b::a00:1', '2002:c0a8:101::1'],
  ])('%s is refused, by name or written out, unless the operator named the host', async (address) => {
    const dns = { 'found.test': [address] };
    const literal = `http://${address.includes(':') ? `[${address}]` : address}/`;

    expect(await addressOf('http://found.test/', { dns })).toBeNull();
    expect(await addressOf(literal, {})).toBeNull();
    expect(await addressOf('http://found.test/', { dns, named: ['found.test'] })).toBe(address);
    expect(await addressOf(literal, { named: [new URL(literal).hostname] })).not.toBeNull();
  });

  test.each(['11.22.33.44', '172.32.0.1', '2a00:1234::1', '64:ff9b::b16:212c'])('%s is public', async (address) => {
    expect(await addressOf('http://found.test/', { dns: { 'found.test': ['10.0.0.1', address] } })).toBe(address);
  });

  test('no spelling of a loopback address gets a request through', async () => {
    const site = await serveSite(() => 'page');
    const { get } = openFetcher({ named: ['root.test'], dns: { 'found.test': ['127.0.0.1'] } });

    for (const host of ['found.test', '127.0.0.1', '127.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
      expect(await get(`http://${host}:${site.port}/`)).toMatchObject({ reason: 'private-address', transient: false });
    }
    expect(site.log).toEqual([]);
  });

  test('of a mixed answer only the allowed addresses are connected to', async () => {
    const site = await serveSite(() => 'page');
    const dns = { 'mixed.test': ['127.0.0.2', '127.0.0.1'] };
    const { fetcher, get } = openFetcher({ dns, named: [], settings: { allowAddress: ['127.0.0.1', 'fd00::/8'] } });

    expect(await fetcher.addressOf(new URL('http://mixed.test/'))).toBe('127.0.0.1');
    expect(textOf(await get(`http://mixed.test:${site.port}/`))).toBe('page');
  });

  test('a permission that is withdrawn holds for a kept connection too', async () => {
    const site = await serveSite(() => 'page');
    const { get, fetcher } = openFetcher({ named: [], settings: { allowAddress: ['127.0.0.0/8'] } });
    await get(site.url('/before'));

    fetcher.configure(setupOf({ named: [] }));

    expect(await get(site.url('/after'))).toMatchObject({ reason: 'private-address' });
    expect(site.pageRequests).toEqual(['/before']);
  });
});

describe('names', () => {
  test('an answer is shared and kept, and a failure is not', async () => {
    const site = await serveSite(() => 'page');
    const { get, lookups } = openFetcher({ named: ['a.test'], dns: { 'a.test': ['127.0.0.1'] } });

    await Promise.all([1, 2, 3].map((page) => get(`http://a.test:${site.port}/${page}`)));
    await get('http://gone.test/');
    const failure = await get('http://gone.test/');

    expect(lookups).toEqual(['a.test', 'gone.test', 'gone.test']);
    expect(failure).toMatchObject({ reason: 'dns-failed', evidence: { host: 'gone.test' }, transient: true });
  });

  test('the next address is tried where the first has no server', async () => {
    const site = await serveSite(() => 'page');
    const { get } = openFetcher({ named: ['localhost'], dns: { localhost: ['::1', '127.0.0.1'] } });
    const url = `http://localhost:${site.port}/`;

    expect(textOf(await get(url))).toBe('page');
    await site.close();
    expect(await get(url)).toMatchObject({ reason: 'connection-refused', transient: true });
  });

  test.each([
    ['http://a.test/', '127.0.0.2'],
    ['https://a.test/', '127.0.0.3'],
    ['http://x.y.a.test/', '127.0.0.4'],
    ['http://x.b.a.test/', '127.0.0.5'],
    ['http://한글.test/', '127.0.0.6'],
    ['http://six.test/', '2001:db8::1'],
    ['http://six.test:81/', '::1'],
    ['http://nota.test/', null],
  ])('the closest pin decides: %s', async (url, address) => {
    const resolve = [
      ...['*.a.test:127.0.0.4', '*.b.a.test:127.0.0.5', 'A.test:127.0.0.2', 'a.test:443:127.0.0.3,127.0.0.9'],
      ...['한글.test:127.0.0.6', 'six.test:2001:db8::1', 'six.test:81:[::1]'],
    ];

    expect(await addressOf(url, { settings: { resolve } })).toBe(address);
  });
});

test('loopback is told from other addresses and from names', () => {
  expect(['127.0.0.1', '127.9.9.9', '::1', '[::1]', '::ffff:127.0.0.1'].every(isLoopbackAddress)).toBe(true);
  expect(['10.0.0.1', '128.0.0.1', '::2', '127.example.org', ''].some(isLoopbackAddress)).toBe(false);
});

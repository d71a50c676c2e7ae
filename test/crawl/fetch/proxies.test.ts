import { expect, test } from 'vitest';
import { environmentProxies } from '../../../main/crawl/fetch/proxies.ts';

test.each([
  ['*', 'http://a.test/', true],
  ['A.test', 'http://www.a.test/', true],
  ['*.a.test', 'http://a.test/', true],
  ['a.test', 'http://nota.test/', false],
  ['a.test:8080', 'http://a.test:8080/', true],
  ['a.test:8080', 'http://a.test/', false],
  ['a.test:443', 'https://a.test/', true],
  ['b.test 192.0.2.0/24', 'http://192.0.2.7/', true],
  ['192.0.2.0/24', 'http://198.51.100.7/', false],
  ['2001:db8::1', 'http://[2001:db8::1]/', true],
  ['[2001:db8::1]:81', 'http://[2001:db8::1]:81/', true],
  ['', 'http://app.localhost/', true],
  ['', 'http://[::1]/', true],
])('with NO_PROXY=%s, %s bypasses the proxy: %s', (NO_PROXY, url, bypasses) => {
  const proxyFor = environmentProxies({ http_proxy: 'proxy.test:3128', HTTPS_PROXY: 'proxy.test:3128', NO_PROXY });

  expect(proxyFor(new URL(url))?.host).toBe(bypasses ? undefined : 'proxy.test:3128');
});

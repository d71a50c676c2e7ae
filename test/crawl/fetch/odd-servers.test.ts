import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect, createServer } from 'node:tls';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../../support/folders.ts';
import { serveOldTls } from '../../support/old-tls.ts';
import { listen, noOpenssl, rawAnswer, serveProxy, serveRaw } from '../../support/servers.ts';
import { openFetcher, responseOf, textOf } from './fetching.ts';

const SLOPPY = 'HTTP/1.1 200 OK\nBad Name: 1\r\nContent-Length: 4, 4\r\nno colon\r\n\r\npage';

/** A self-signed certificate, which is its own `caFile`. */
function certificateFor(name: string) {
  const cwd = scratchFolder();
  const line = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=site -keyout key -out cert`;
  execFileSync('openssl', [...line.split(' '), '-addext', `subjectAltName=${name}`], { cwd, stdio: 'pipe' });
  const caFile = join(cwd, 'cert');
  return { caFile, key: readFileSync(join(cwd, 'key')), cert: readFileSync(caFile) };
}

async function serveSloppily(name: string) {
  const { caFile, key, cert } = certificateFor(name);
  const server = createServer({ key, cert }, (socket) => {
    socket.on('data', () => socket.write(SLOPPY)).on('error', () => undefined);
  });
  return { caFile, ...(await listen(server)) };
}

describe.skipIf(noOpenssl)('behind a proxy', () => {
  test.each([
    ['IP:127.0.0.1', { status: 200, body: Buffer.from('page') }],
    ['DNS:localhost', { reason: 'certificate-invalid' }],
  ])('a certificate for %s is checked against the IP address that was asked for', async (name, result) => {
    const { port, caFile } = await serveSloppily(name);
    const proxy = await serveProxy(port);
    const { get } = openFetcher({ settings: { caFile }, access: { proxy: `127.0.0.1:${proxy.port}` } });

    expect(await get(`https://127.0.0.1:${port}/robots.txt`, { purpose: 'robots' })).toMatchObject(result);
  });

  test('that speaks TLS, its own certificate is checked against the authorities of the crawl', async () => {
    const { port, caFile } = await serveSloppily('IP:127.0.0.1');
    const options = { named: ['root.test'], access: { proxy: `https://127.0.0.1:${port}` } };

    expect(textOf(await openFetcher({ ...options, settings: { caFile } }).get('http://root.test/'))).toBe('page');
    expect(await openFetcher(options).get('http://root.test/')).toMatchObject({ reason: 'certificate-self-signed' });
  });

  test('a name is refused if any of its addresses is, since the proxy may choose that one', async () => {
    const proxy = await serveRaw((_path, socket) => socket.write(SLOPPY));
    const { get } = openFetcher({
      access: { proxy: proxy.url() },
      settings: { allowAddress: ['127.0.0.2'] },
      dns: { 'one.test': ['127.0.0.2'], 'both.test': ['127.0.0.2', '127.0.0.3'] },
    });

    expect(textOf(await get('http://one.test/'))).toBe('page');
    expect(await get('http://both.test/')).toMatchObject({ evidence: { address: '127.0.0.3' } });
    expect(proxy.requests).toEqual(['http://one.test/']);
  });
});

test.skipIf(noOpenssl)('a TLS 1.2 server without secure renegotiation is read', async () => {
  const { caFile, key, cert } = certificateFor('IP:127.0.0.1');
  const { port } = await serveOldTls(key, cert, rawAnswer('page'));

  await expect(once(connect({ host: '127.0.0.1', port, ca: cert }), 'secureConnect')).rejects.toThrow(/renegotiation/);
  expect(textOf(await openFetcher({ settings: { caFile } }).get(`https://127.0.0.1:${port}/`))).toBe('page');
});

test('a header counts after thousands of others', async () => {
  const answer = rawAnswer('page').replace('Content-Type', `${'A: b\r\n'.repeat(3000)}Content-Type`);
  const server = await serveRaw((_path, socket) => socket.write(answer));

  expect(responseOf(await openFetcher().get(server.url())).headers).toContainEqual(['content-type', 'text/html']);
});

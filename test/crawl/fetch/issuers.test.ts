import { execFile, execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { installedElectron } from '../../../main/launch/find-electron.ts';
import { packageFile } from '../../../main/util/package-files.ts';
import { scratchFolder } from '../../support/folders.ts';
import { lacksDesktop } from '../../support/needs.ts';
import { listen, noOpenssl, serveProxy } from '../../support/servers.ts';
import { serveSite } from '../../support/site.ts';
import { openFetcher, textOf } from './fetching.ts';

/** A site that sends only its own certificate, under two intermediates and a root. Each names where its issuer is. */
async function serveWithoutChain({ issuerHost = 'issuers.test', ending = 'der', lowerIsAuthority = true } = {}) {
  const cwd = scratchFolder();
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
  const read = (name: string) => readFileSync(join(cwd, name));
  const issuers = await serveSite(({ pathname }) => ({
    headers: { 'content-type': 'application/pkix-cert' },
    body: read(pathname.slice(1)),
  }));
  const newKey = '-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes';
  const issue = (name: string, issuer: string, extension: string) => {
    const address = `http://${issuerHost}:${issuers.port}/${issuer}.${ending}`;
    writeFileSync(join(cwd, 'extensions'), `${extension}\nauthorityInfoAccess=caIssuers;URI:${address}`);
    openssl(`req ${newKey} -subj /CN=${name} -keyout ${name}.key -out request`);
    openssl(
      `x509 -req -in request -CA ${issuer}.pem -CAkey ${issuer}.key -set_serial 1 -days 2 -extfile extensions -out ${name}.pem`,
    );
    if (ending === 'der') openssl(`x509 -in ${issuer}.pem -outform der -out ${issuer}.der`);
    if (ending === 'p7c') openssl(`crl2pkcs7 -nocrl -certfile ${issuer}.pem -outform der -out ${issuer}.p7c`);
  };
  openssl(`req -x509 ${newKey} -subj /CN=root -keyout root.key -out root.pem`);
  issue('upper', 'root', 'basicConstraints=CA:TRUE');
  issue('lower', 'upper', `basicConstraints=CA:${lowerIsAuthority ? 'TRUE' : 'FALSE'}`);
  issue('site', 'lower', 'subjectAltName=DNS:secure.test');
  const requests: unknown[] = [];
  const server = createServer({ key: read('site.key'), cert: read('site.pem') }, (request, response) => {
    requests.push(request.url);
    response.end('page');
  });
  const { port } = await listen(server);
  return { url: `https://secure.test:${port}/`, port, openssl, read, caFile: join(cwd, 'root.pem'), issuers, requests };
}

const resolve = ['*.test:127.0.0.1'];

describe.skipIf(noOpenssl)('a certificate without its intermediates', () => {
  test.each(['der', 'pem', 'p7c'])('is completed from %s files, once', async (ending) => {
    const { url, port, caFile, issuers } = await serveWithoutChain({ ending });
    const { get } = openFetcher({ settings: { resolve, caFile } });

    const results = await Promise.all([get(url), get(`${url}a`), get(`${url}b`)]);

    expect(results.map(textOf)).toEqual(['page', 'page', 'page']);
    expect(issuers.pageRequests).toEqual([`/lower.${ending}`, `/upper.${ending}`]);
    expect(await get(`https://other.test:${port}/`)).toMatchObject({ reason: 'certificate-invalid' });
  });

  test('is refused if its root is not trusted, although that can be fetched too', async () => {
    const { url, issuers, requests } = await serveWithoutChain();

    expect(await openFetcher({ settings: { resolve } }).get(url)).toMatchObject({ reason: 'certificate-invalid' });
    expect(issuers.pageRequests).toContain('/root.der');
    expect(requests).toEqual([]);
  });

  test('is refused if it was signed by a certificate that is no authority', async () => {
    const { url, caFile } = await serveWithoutChain({ lowerIsAuthority: false });

    expect(await openFetcher({ settings: { resolve, caFile } }).get(url)).toMatchObject({
      reason: 'certificate-invalid',
    });
  });

  test('is completed behind a proxy too', async () => {
    const { url, port, caFile } = await serveWithoutChain({ issuerHost: '127.0.0.1' });
    const proxy = await serveProxy(port);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('https_proxy', `127.0.0.1:${proxy.port}`);
    const { get } = openFetcher({ settings: { caFile }, named: ['secure.test', '127.0.0.1'] });

    expect(textOf(await get(url))).toBe('page');
    expect(proxy.log).toEqual(Array(2).fill(`CONNECT secure.test:${port}`));
  });

  test.skipIf(lacksDesktop())("is completed under SSL_CERT_FILE in Electron's Node.js, with BoringSSL", async () => {
    const { url, caFile, requests } = await serveWithoutChain();
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', SSL_CERT_FILE: caFile, CRAWLDECK_HOME: scratchFolder() };
    const words = [packageFile('dist', 'cli.js'), 'crawl', url, '--delay', '0', '--resolve', ...resolve];

    await promisify(execFile)(installedElectron()!, words, { env });

    expect(requests).toEqual(['/robots.txt', '/']);
  });

  test('is refused if the issuer has expired, which does not harm a site that sends a newer one', async () => {
    const { url, caFile, openssl, read } = await serveWithoutChain({ ending: 'pem' });
    const cert = Buffer.concat(['site.pem', 'lower.pem', 'upper.pem'].map(read));
    const other = await listen(createServer({ key: read('site.key'), cert }, (_, response) => response.end('page')));
    openssl('req -new -key upper.key -subj /CN=upper -addext basicConstraints=CA:TRUE -out request');
    openssl(
      'x509 -req -in request -CA root.pem -CAkey root.key -set_serial 2 -days 0 -copy_extensions copy -out upper.pem',
    );
    await sleep(1100);
    const { get } = openFetcher({ settings: { resolve, caFile } });

    expect(await get(url)).toMatchObject({ kind: 'failure', transient: false });
    expect(textOf(await get(`https://secure.test:${other.port}/`))).toBe('page');
  });

  test('is no way round the address guard', async () => {
    const { url, caFile, issuers } = await serveWithoutChain({ issuerHost: 'inside.example' });
    const { get } = openFetcher({ settings: { resolve, caFile }, dns: { 'inside.example': ['127.0.0.1'] } });

    expect(await get(url)).toMatchObject({ reason: 'certificate-invalid' });
    expect(issuers.log).toEqual([]);
  });

  test('is trusted under a root that SSL_CERT_FILE names, beside those of the CA file', async () => {
    const [one, other] = [await serveWithoutChain(), await serveWithoutChain()];
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('SSL_CERT_FILE', one.caFile);
    const { get } = openFetcher({ settings: { resolve, caFile: other.caFile } });

    expect([textOf(await get(one.url)), textOf(await get(other.url))]).toEqual(['page', 'page']);
  });
});

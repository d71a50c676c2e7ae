import fc from 'fast-check';
import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { MAX_ERROR_BODY_BYTES } from '../../../main/crawl/fetch/body-plan.ts';
import { MAX_ROBOTS_BYTES } from '../../../main/page/limits.ts';
import { endless, serveRaw } from '../../support/servers.ts';
import { prose, serveSite } from '../../support/site.ts';
import { openFetcher, responseOf, textOf } from './fetching.ts';

const html = `<!doctype html><p>${prose('body', 400)}`;
const serveEncoded = (encoding: string, body: Uint8Array) =>
  serveSite(() => ({ headers: { 'content-encoding': encoding }, body }));

/** A zstd frame of uncompressed blocks, since Node.js 20 cannot write one. */
function zstdFrame(text: string, { windowLog = 17, blockBytes = 1000 } = {}) {
  const parts = [Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, (windowLog - 10) << 3)];
  for (let at = 0; at < text.length; at += blockBytes) {
    const [block, header] = [Buffer.from(text.slice(at, at + blockBytes)), Buffer.alloc(3)];
    header.writeUIntLE(block.length * 8 + Number(at + blockBytes >= text.length), 0, 3);
    parts.push(header, block);
  }
  return Buffer.concat(parts);
}

describe('compression', () => {
  test('what the zstd program writes is read, and stopped at the limit', async () => {
    const page = Buffer.from('28b52ffd0458850000483c703e6f74746572200100b654cb11586ddb2e', 'hex');
    // Each block stands for 128 KiB of one byte.
    const bomb = Buffer.concat([zstdFrame(''), Buffer.from('02001078'.repeat(100_000), 'hex')]);
    const site = await serveSite(({ pathname }) => ({
      headers: { 'content-encoding': 'zstd' },
      body: pathname === '/bomb' ? bomb : page,
    }));
    const { get } = openFetcher();

    expect(textOf(await get(site.url()))).toBe('<p>otter '.repeat(50));
    expect(await get(site.url('/bomb'))).toMatchObject({ reason: 'too-large' });
  });

  test.each([
    ['gzip', gzipSync(html), 'end', html],
    ['gzip', gzipSync(html), 'write', html],
    ['br', brotliCompressSync(html), 'end', html],
    ['gzip', gzipSync(html).subarray(0, 600), 'end', undefined],
    ['gzip', Buffer.from(html.slice(0, 600)), 'end', undefined],
  ] as const)(
    '%s whose length counts the unpacked body is read only if whole, case %#',
    async (coding, body, send, text) => {
      const head = `HTTP/1.1 200 OK\r\nContent-Encoding: ${coding}\r\nContent-Length: ${html.length}\r\n\r\n`;
      const server = await serveRaw((_path, socket) => socket[send](Buffer.concat([Buffer.from(head), body])));

      const result = await openFetcher().get(server.url());

      if (text) expect(textOf(result)).toBe(text);
      else expect(result).toMatchObject({ reason: 'body-cut-short' });
    },
  );

  test.each([
    ['gzip', gzipSync(html)],
    ['X-GZIP', gzipSync(html)],
    ['br', brotliCompressSync(html)],
    ['deflate', deflateSync(html)],
    ['deflate', deflateRawSync(html)],
    ['deflate', gzipSync(html)],
    ['gzip, br', brotliCompressSync(gzipSync(html))],
    ['gzip', Buffer.concat([gzipSync(html), Buffer.from('\n<!-- cached -->')])],
    ['gzip', gzipSync(html).subarray(0, -8)],
    ['gzip', Buffer.concat([gzipSync(html).subarray(0, -8), Buffer.alloc(8)])],
    [
      'gzip',
      Buffer.concat([Buffer.from('1f8b0808000000000003', 'hex'), Buffer.from('a.html\0'), deflateRawSync(html)]),
    ],
    ['gzip', Buffer.concat([gzipSync(html.slice(0, 99)), gzipSync(html.slice(99))])],
    ['deflate', deflateSync(html).subarray(0, -4)],
    ['zstd', zstdFrame(html)],
    ['zstd', Buffer.concat([zstdFrame(html.slice(0, 99)), zstdFrame(html.slice(99))])],
    ['gzip', Buffer.from(html)],
    ['utf-8', Buffer.from(html)],
  ])('%s is read, case %#', async (encoding, body) => {
    const site = await serveEncoded(encoding, body);

    expect(textOf(await openFetcher().get(site.url()))).toBe(html);
  });

  test.each(['gzip', 'br', 'deflate'])('an empty %s body is an empty page', async (encoding) => {
    const site = await serveEncoded(encoding, Buffer.alloc(0));

    expect(textOf(await openFetcher().get(site.url()))).toBe('');
  });

  test.each([
    ['gzip', gzipSync(html).subarray(0, 600), 'body-cut-short'],
    ['br', brotliCompressSync(html).subarray(0, 600), 'body-cut-short'],
    ['gzip', gzipSync(html).fill(7, 20, 90), 'bad-response'],
    ['gzip', Buffer.concat([gzipSync('first'), gzipSync(html).subarray(0, 600)]), 'body-cut-short'],
    ['zstd', Buffer.from('this is not zstd at all'), 'bad-response'],
    ['zstd', zstdFrame(html).subarray(0, 600), 'body-cut-short'],
    ['zstd', zstdFrame(html, { windowLog: 30 }), 'bad-response'],
    ['zstd', zstdFrame(html, { windowLog: 23, blockBytes: 1 }), 'bad-response'],
  ])('damaged %s is not taken for a page, case %#', async (encoding, body, reason) => {
    const site = await serveEncoded(encoding, body);

    expect(await openFetcher().get(site.url())).toMatchObject({ reason, status: 200 });
  });

  test('a few kilobytes that inflate to gigabytes are cut at the limit', async () => {
    const member = gzipSync(Buffer.alloc(2 ** 24));
    const site = await serveEncoded('gzip, gzip', gzipSync(Buffer.concat(Array(256).fill(member))));

    const result = await openFetcher().get(site.url());

    expect(result).toMatchObject({ reason: 'too-large', evidence: { maxBytes: 2 ** 24 }, transient: false });
  });

  test('any bytes under any coding end in an answer or a named failure', async () => {
    const site = await serveSite({});
    const { get } = openFetcher();
    const starts = fc.constantFrom([], [0x1f, 0x8b, 8], [0x78, 0x9c]);
    const codings = fc.constantFrom('gzip', 'br', 'deflate', 'gzip, deflate');

    await fc.assert(
      fc.asyncProperty(codings, starts, fc.uint8Array(), async (coding, start, rest) => {
        site.routes['/'] = { headers: { 'content-encoding': coding }, body: Uint8Array.of(...start, ...rest) };
        const result = await get(site.url());
        expect(result.kind === 'failure' ? result.reason : result.kind).toMatch(/^(response|bad-response|body-cut)/);
      }),
    );
  });
});

describe('limits', () => {
  test.each(['identity', 'gzip'])(
    'a body of exactly the limit is read, and one more byte is not (%s)',
    async (coding) => {
      const body = randomBytes(3 * 2 ** 20);
      const site = await serveEncoded(coding, coding === 'gzip' ? gzipSync(body) : body);

      const within = await openFetcher({ settings: { maxBytes: body.length } }).get(site.url());
      const past = await openFetcher({ settings: { maxBytes: body.length - 1 } }).get(site.url());

      expect(responseOf(within).body!.equals(body)).toBe(true);
      expect(past).toMatchObject({ reason: 'too-large', status: 200 });
    },
  );

  test('a declared length past the limit is refused before the body', async () => {
    const head = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nContent-Length: 99999999999\r\n\r\n';
    const server = await serveRaw((_path, socket) => socket.write(head));

    expect(await openFetcher().get(server.url())).toMatchObject({ reason: 'too-large', transient: false });
  });

  test('a stream without end and a drip are not worth another try, but a stall is', async () => {
    const site = await serveSite({
      '/endless': endless('x'.repeat(50_000)),
      '/drip': endless('x', { everyMs: 20 }),
      '/stall': (_url, _request, response) => (response.write('<p>half'), null),
      '/silent': () => null,
    });
    const { get } = openFetcher({ settings: { maxBytes: 100_000, timeout: 1500 } });

    const results = await Promise.all(Object.keys(site.routes).map((path) => get(site.url(path))));

    expect(results).toMatchObject([
      { reason: 'too-large', transient: false, status: 200 },
      { reason: 'timeout', transient: false, status: 200, evidence: { timeout: 1500 } },
      { reason: 'timeout', transient: true, status: 200 },
      { reason: 'timeout', transient: true, status: null },
    ]);
  });

  test('waiting for bandwidth does not count to the timeout', async () => {
    const body = 'x'.repeat(300_000);
    const site = await serveSite(() => body);
    let counted = 0;
    const onBytes = (bytes: number) => {
      const isFirst = counted === 0;
      counted += bytes;
      return sleep(isFirst ? 1200 : 1);
    };

    const result = await openFetcher({ settings: { timeout: 1000 } }).get(site.url(), { onBytes });

    expect(textOf(result)).toBe(body);
    expect(counted).toBe(body.length);
  });

  test('robots.txt is cut at its own limit, and a sitemap is not held to that of pages', async () => {
    const large = 'x'.repeat(3 * MAX_ROBOTS_BYTES);
    const site = await serveSite({
      '/endless': endless(large, { type: 'image/png' }),
      '/packed': { headers: { 'content-encoding': 'gzip' }, body: gzipSync(large) },
    });
    const { get } = openFetcher({ settings: { maxBytes: 1000 } });

    expect(textOf(await get(site.url('/endless'), { purpose: 'robots' }))?.length).toBe(MAX_ROBOTS_BYTES);
    expect(textOf(await get(site.url('/packed'), { purpose: 'robots' }))?.length).toBe(MAX_ROBOTS_BYTES);
    expect(textOf(await get(site.url('/packed'), { purpose: 'sitemap' }))?.length).toBe(large.length);
  });

  test('an error or a redirect keeps its status whatever becomes of its body', async () => {
    const site = await serveSite({
      '/short': { status: 404, body: 'Nothing here' },
      '/endless': endless('x'.repeat(100_000), { status: 503 }),
      '/drip': endless('x', { status: 302, everyMs: 20 }),
      '/damaged': { status: 410, headers: { 'content-encoding': 'br' }, body: 'not Brotli' },
    });
    const { get } = openFetcher({ settings: { timeout: 1000 } });

    const results = await Promise.all(Object.keys(site.routes).map((path) => get(site.url(path))));

    expect(results.map(responseOf).map(({ status, body }) => [status, body?.length])).toEqual([
      [404, 12],
      [503, MAX_ERROR_BODY_BYTES],
      [302, undefined],
      [410, undefined],
    ]);
  });
});

describe('types', () => {
  const xml = '<?xml version="1.0"?><urlset/>';
  const zip = Buffer.from('PK\x03\x04\0\0');
  const program = Buffer.from('MZ\x03\x04\0\0');

  test.each([
    ['/a', 'TEXT/HTML;charset=x', html, true],
    ['/a', 'application/xhtml+xml', html, true],
    ['/a', 'text/plain', 'words', true],
    ['/a', 'application/pdf', '%PDF-1.4', true],
    ['/a', 'application/atom+xml', xml, true],
    ['/a', '', 'words', true],
    ['/a', '', Buffer.from('\ufeff<p>words', 'utf16le'), true],
    ['/a.PDF', 'application/octet-stream', 'junk %PDF-1.4', true],
    ['/download', 'application/octet-stream', '%PDF-1.4', true],
    ['/map.xml.gz', 'application/x-gzip', gzipSync(xml), true],
    ['/map', 'application/gzip', gzipSync(xml), true],
    ['/a.tar.gz', 'application/gzip', gzipSync(zip), false],
    ['/a.bin', 'application/octet-stream', zip, true],
    ['/a.bin', 'application/octet-stream', program, false],
    ['/a', '', zip, true],
    ['/a', '', program, false],
    ['/download.do', 'image/gif', zip, true],
    ['/a.gif', 'image/gif', zip, false],
    ['/a.html', 'image/png', html, false],
    ['/a', 'charset=utf-8', html, true],
    ['/a', 'application/x-msdownload', '%PDF-1.4', true],
    ['/a.txt', 'application/x-made-up', 'words', true],
    ['/a', 'text/htm', html, true],
    ['/a.exe', 'application/x-msdownload', program, false],
    ['/a', 'text/css', 'p {}', false],
  ])('%s as "%s", case %#', async (path, type, body, isDownloaded) => {
    const site = await serveSite(() => ({ headers: { 'content-type': type }, body }));

    const result = await openFetcher().get(site.url(path));

    expect(responseOf(result).body).toEqual(isDownloaded ? Buffer.from(body) : null);
  });

  test.each(['video/mp4', 'application/octet-stream'])('an endless %s is hung up on', async (type) => {
    const site = await serveSite(endless(Buffer.alloc(10_000), { type }));
    const hungUp = new Promise((resolve) => site.server.on('connection', (socket) => socket.on('close', resolve)));

    expect(await openFetcher().get(site.url())).toMatchObject({ status: 200, body: null });
    await hungUp;
  });
});

test.each([
  ['bytes 0-4/5', { kind: 'response', body: Buffer.from('whole') }],
  ...['bytes 0-4/9000', 'bytes 5-9/10', 'bytes 0-4/*', ''].map((range): [string, object] => [
    range,
    { kind: 'failure', reason: 'bad-response', status: 206, transient: true },
  ]),
])('a 206 that nobody asked for counts only if its range, %j, is the whole', async (range, result) => {
  const site = await serveSite(() => ({ status: 206, headers: { 'content-range': range }, body: 'whole' }));

  expect(await openFetcher().get(site.url())).toMatchObject(result);
});

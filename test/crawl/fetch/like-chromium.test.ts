// The same raw answers go to Chromium and to the fetcher. Whatever Chromium shows whole, the fetcher must read.
import fc from 'fast-check';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { lacks } from '../../support/needs.ts';
import { serveRaw } from '../../support/servers.ts';
import { openFetcher } from './fetching.ts';

const CASES = Number(process.env.CHROMIUM_CASES ?? 80);
const PAGE = `<!doctype html><p>${'An otter swims. '.repeat(40)}The end.</p>`;
const gzipped = gzipSync(PAGE);

const bodies: [coding: string, body: Buffer][] = [
  ['', Buffer.from(PAGE)],
  ['none', Buffer.from(PAGE)],
  ['gzip', gzipped],
  ['GZIP', Buffer.concat([gzipped.subarray(0, -8), Buffer.alloc(8, 1)])],
  ['x-gzip', gzipped.subarray(0, -5)],
  ['gzip', Buffer.concat([gzipped, Buffer.from('\n<!-- cached -->')])],
  ['deflate', deflateSync(PAGE)],
  ['deflate', deflateRawSync(PAGE)],
  ['br', brotliCompressSync(PAGE)],
];

const chunks = (body: Buffer, after: string, end = '\r\n') =>
  Buffer.concat([Buffer.from(body.length.toString(16) + after + end), body, Buffer.from(`${end}0${end}${end}`)]);

const framings: ((body: Buffer) => [lines: string[], body: Buffer])[] = [
  (body) => [[], body],
  ...['N', 'N, N', '0N', '', '-1', '+N', 'N bytes', 'N;', 'null'].map(
    (value) => (body) => [[`Content-Length: ${value.replaceAll('N', body.length)}`], body] as [string[], Buffer],
  ),
  (body) => [[`Content-Length: ${body.length}`, `content-length:${body.length} `], body],
  (body) => [[`Content-Length\t : ${body.length}`], body],
  (body) => [[`Content-Length: ${PAGE.length}`], body],
  (body) => [['Transfer-Encoding: identity', `Content-Length: ${body.length}`], body],
  (body) => [['Transfer-Encoding: Chunked', 'Content-Length: 5', 'Content-Length: 6'], chunks(body, '')],
  (body) => [['Transfer-Encoding: chunked', 'Transfer-Encoding: chunked'], chunks(body, ';name=value')],
  (body) => [['Transfer-Encoding: chunked, identity'], chunks(body, '  ')],
  (body) => [['Transfer-Encoding: chunked'], chunks(body, '', '\n')],
];

const statusLines = [
  'HTTP/1.1 200 OK',
  'HTTP/1.0 200 OK',
  'http/1.1 200',
  'HTTP/1.1  200  OK',
  'HTTP/2 200',
  'HTTP/1.1 OK',
  'HTTP 200 OK',
  ' HTTP/1.1 200 \xc1\xa4\xbb\xf3',
  '\xef\xbb\xbfHTTP/1.1 200 OK',
  'HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 200 OK',
  'HTTP/1.1 200OK',
];
const oddLines = [
  'X Powered By: PHP',
  'no colon',
  'HTTP/1.1 200 OK',
  ': nameless',
  ' indented: x',
  'X-Empty:',
  'X-\xc7\xd1: x',
  'X-Odd: a\x01\x7fb',
  'P3P: CP="a"\r\n\tfolded',
  'X(y): z',
  'X-Cr: a\rb',
  'Connection: keep-alive, close',
  'Upgrade: h2',
  'Trailer: X',
];
const types = [
  'text/html',
  'text/html;',
  'TEXT/HTML; charset="utf-8"',
  'charset=utf-8',
  '',
  'html',
  'text/html, text/html',
  'unknown/unknown',
];

const answers = fc
  .tuple(
    fc.constantFrom(...statusLines),
    fc.constantFrom(...types),
    fc.shuffledSubarray(oddLines, { maxLength: 3 }),
    fc.constantFrom(...bodies),
    fc.constantFrom(...framings),
    fc.constantFrom('\r\n', '\n'),
  )
  .map(([status, type, odd, [coding, packed], frame, end]) => {
    const [framing, body] = frame(packed);
    const lines = [
      status,
      ...odd,
      `Content-Type: ${type}`,
      ...(coding ? [`Content-Encoding: ${coding}`] : []),
      ...framing,
    ];
    return { head: lines.join(end) + end + end, body };
  });

test.skipIf(lacks('chromium'))('a sloppy answer that Chromium shows is read', { timeout: 600_000 }, async () => {
  const cases = fc.sample(answers, CASES);
  const server = await serveRaw((path, socket) => {
    const answer = cases[Number(path.slice(1))];
    socket.end(answer ? Buffer.concat([Buffer.from(answer.head, 'latin1'), answer.body]) : '');
  });
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1', '--no-proxy-server'];
  const browser = await chromium.launch({ executablePath: '/usr/bin/chromium', args });
  onTestFinished(() => browser.close());
  const tab = await browser.newPage();
  await tab.route('**/start', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await tab.goto(server.url('/start'));
  await tab.unrouteAll();
  const { get } = openFetcher();

  const [shown, misread]: string[][] = [[], []];
  for (const [index, { head }] of cases.entries()) {
    const url = server.url(`/${index}`);
    const inChromium = await tab.evaluate(
      (url) =>
        fetch(url)
          .then((response) => response.text(), String)
          .catch(String),
      url,
    );
    if (inChromium !== PAGE) continue;
    shown!.push(head);
    const result = await get(url);
    if (result.kind !== 'response' || result.body?.toString() !== PAGE)
      misread!.push(`${head}${JSON.stringify(result).slice(0, 200)}`);
  }

  expect(misread).toEqual([]);
  expect(shown!.length).toBeGreaterThan(CASES / 2);
});

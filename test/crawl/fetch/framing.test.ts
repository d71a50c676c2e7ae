import fc from 'fast-check';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { chunkLineMender } from '../../../main/crawl/fetch/chunk-lines.ts';
import type { FileSink, SavedFile } from '../../../main/crawl/fetch/types.ts';
import { serveRaw } from '../../support/servers.ts';
import { openFetcher, textOf } from './fetching.ts';

const CHUNKED = 'Content-Type: text/html\r\nTransfer-Encoding: chunked\r\n\r\n';

test('the lines of a chunked body get their CR and its data stays, however the bytes arrive', () => {
  const data = fc.string({ unit: fc.constantFrom('\n', '\r', '0', 'a'), minLength: 1, maxLength: 20 });
  const chunks = fc.array(fc.tuple(data, fc.constantFrom('', ';x=1'), fc.constantFrom('\n', '\r\n')));
  fc.assert(
    fc.property(chunks, fc.integer({ min: 1, max: 40 }), (list, step) => {
      const framed = (eol?: string) =>
        list.map(([text, more, own]) => [text.length.toString(16) + more, text, ''].join(eol ?? own)).join('') +
        ['0', 'Face: 1', '', ''].join(eol ?? '\n');
      const [bytes, mend] = [Buffer.from(framed()), chunkLineMender()];
      let mended = '';
      for (let at = 0; at < bytes.length; at += step) mended += mend(bytes.subarray(at, at + step));
      expect(mended).toBe(framed('\r\n'));
    }),
  );
});

test('chunks with bare LFs are read to the end, and the connection serves the next request', async () => {
  const sockets = new Set();
  const server = await serveRaw((path, socket) => {
    sockets.add(socket);
    if (path === '/same') return socket.write(`HTTP/1.1 304 Same\r\n${CHUNKED}`);
    socket.write(`HTTP/1.1 200 OK\r\n${CHUNKED}2\n\na\n`, () => socket.write('1\nb\n0\n\n'));
  });
  const { get } = openFetcher();

  for (const path of ['/', '/same', '/', '/'])
    expect(textOf(await get(server.url(path)))).toBe(path === '/' ? '\nab' : undefined);
  expect(sockets.size).toBeLessThan(4);
});

test.each([
  ['HTTP/1.0 302 Found\r\nLocation: /next\r\n', { status: 302, location: '/next' }],
  ['HTTP/1.1 301 Moved\nLocation: /next', { status: 301, location: '/next' }],
  ['HTTP/1.1 302 Found\r\nLocation: /next\r\nContent-Length: 90\r\n', { kind: 'response', status: 302 }],
  ['HTTP/1.1 404 Not Found', { kind: 'response', status: 404 }],
  ['HTTP/1.1 200 OK\r\nContent-Length: 0\r\n', { kind: 'response', status: 200 }],
  ['HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n', { kind: 'failure', transient: true }],
  ['HTTP/1.1 40', { kind: 'failure', transient: true }],
  ['', { kind: 'failure', transient: true }],
])('the head %j, ended by the connection closing, gives %j', async (head, result) => {
  const server = await serveRaw((_path, socket) => socket.end(head));

  expect(await openFetcher().get(server.url())).toMatchObject(result);
});

test.each([
  ['a byte at a time', 'Content-Length: 1000000\r\n', 1],
  ['without a stated end', '', 100],
])('a file that drips %s times out', async (_how, length, bytes) => {
  const server = await serveRaw(async (_path, socket) => {
    socket.write(`HTTP/1.1 200 OK\r\nContent-Type: video/mp4\r\n${length}\r\n`);
    for (; socket.writable; await sleep(20)) socket.write(Buffer.alloc(bytes));
  });
  const nothing = async () => undefined;
  const fileSink: FileSink = {
    mayKeep: () => true,
    add: nothing,
    drop: nothing,
    finish: async () => ({}) as SavedFile,
  };

  const result = await openFetcher({ settings: { timeout: 1000 } }).get(server.url(), { fileSink });

  expect(result).toMatchObject({ reason: 'timeout' });
});

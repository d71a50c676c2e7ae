import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test, vi } from 'vitest';
import { MAX_IDLE_SOCKETS } from '../../../main/crawl/fetch/connections.ts';
import { MAX_HEAD_BYTES } from '../../../main/crawl/fetch/response-head.ts';
import { rawAnswer, serveRaw } from '../../support/servers.ts';
import { serveSite } from '../../support/site.ts';
import { openFetcher, responseOf, textOf } from './fetching.ts';

const head = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n';
const chunked = `${head}Transfer-Encoding: chunked\r\n`;

async function fetchBytes(bytes: string | Buffer) {
  const server = await serveRaw((_path, socket) => socket.end(bytes));
  return openFetcher().get(server.url());
}

describe('what servers send', () => {
  test.each([
    ['HTTP/1.0 with no length', 'HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\npage'],
    ['bare LF in headers', 'HTTP/1.1 200 OK\nContent-Type: text/html\nContent-Length: 4\n\npage'],
    ['32 KB of headers', `${head}X-Long: ${'x'.repeat(32_768)}\r\n\r\npage`],
    ['no reason phrase', 'HTTP/1.1 200\r\n\r\npage'],
    ['a folded header', `${head}X-Folded: a\r\n b\r\n\r\npage`],
    ['a control character in a header', `${head}X-Odd: a\x01b\r\n\r\npage`],
    ['early hints', `HTTP/1.1 103 Early Hints\r\nLink: </a.css>\r\n\r\n${rawAnswer('page')}`],
    ['a trailer', `${chunked}Connection: close\r\n\r\n4\r\npage\r\n0\r\nX-Sum: 1\r\n\r\n`],
    ['one length twice', `${head}Content-Length: 4\r\nContent-Length: 4\r\n\r\npage`],
    ['one length as a list', `${head}Content-Length: 4, 4\r\n\r\npage`],
    ['an empty length', `${head}Content-Length:\r\n\r\npage`],
    ['a length beside chunks', `${chunked}Content-Length: 99\r\n\r\n4\r\npage\r\n0\r\n\r\n`],
    ['spaces in and after names', `${head}X Powered By: PHP\r\nContent-Length : 4\r\n\r\npage!`],
    ['a second status line', `${head}HTTP/1.1 200 OK\r\nno colon\r\n\r\npage`],
    ['blank lines before the head', `\r\n\r\n\r\n${rawAnswer('page')}`],
    ['more than the declared length', `${rawAnswer('page')}<!-- 0.02 s -->`],
  ])('%s is read', async (_name, bytes) => {
    expect(textOf(await fetchBytes(bytes))).toBe('page');
  });

  test('a sloppy head that drips in is mended, on a kept connection too', async () => {
    const server = await serveRaw(async (_path, socket) => {
      socket.setNoDelay();
      for (const character of 'HTTP/1.1 100 Go\n\nhttp/1.1 200\r\nContent-Length: 4, 4\r\n\r\npage') {
        socket.write(character);
        await sleep(1);
      }
    });
    const { get } = openFetcher();

    expect([textOf(await get(server.url())), textOf(await get(server.url()))]).toEqual(['page', 'page']);
    expect(server.sockets.size).toBe(1);
  });

  test('a slowly taken body with a trailer is whole', async () => {
    const part = `2710\r\n${'x'.repeat(10_000)}\r\n`;
    const bytes = `${chunked}Connection: close\r\n\r\n${part.repeat(6)}0\r\nX-Sum: 1\r\n\r\n`;
    const server = await serveRaw((_path, socket) => socket.end(bytes));

    const result = await openFetcher().get(server.url(), { onBytes: () => sleep(20) });

    expect(textOf(result)?.length).toBe(60_000);
  });

  test.each([
    ['half its declared length', `${head}Content-Length: 100\r\n\r\nhalf`, 'body-cut-short'],
    ['no last chunk', `${chunked}\r\n4\r\nhalf\r\n`, 'body-cut-short'],
    ['two different lengths', `${head}Content-Length: 4\r\nContent-Length: 3\r\n\r\npage`, 'bad-response'],
    ['half a head', head, 'connection-failed'],
    ['nothing', '', 'connection-failed'],
    ['another protocol', 'SSH-2.0-Server\r\n', 'bad-response'],
    ['a switch of protocols', 'HTTP/1.1 101 Go\r\nConnection: upgrade\r\nUpgrade: other\r\n\r\n', 'bad-response'],
    ['too many headers', `${head}X-Long: ${'x'.repeat(MAX_HEAD_BYTES)}\r\n\r\n`, 'bad-response'],
  ])('%s is a failure', async (_name, bytes, reason) => {
    expect(await fetchBytes(bytes)).toMatchObject({ kind: 'failure', reason });
  });

  test('a reset in a body of no declared length is not its end', async () => {
    const server = await serveRaw((_path, socket) => socket.write('HTTP/1.0 200 OK\r\n\r\nhalf'));
    const onBytes = () => void server.sockets.forEach((socket) => socket.resetAndDestroy());

    const result = await openFetcher().get(server.url(), { onBytes });

    expect(result).toMatchObject({ reason: 'body-cut-short', transient: true });
  });

  test.each([
    [Buffer.from('/한글?q=é'), '/한글?q=é'],
    [Buffer.from([0x2f, 0xc7, 0xd1]), '/%C7%D1'],
    [Buffer.from('http://[bad'), 'http://[bad'],
  ])('Location is read from its bytes and not followed, case %#', async (location, expected) => {
    const bytes = Buffer.concat([Buffer.from('HTTP/1.1 302 Found\r\nLocation: '), location, Buffer.from('\r\n\r\n')]);

    expect(responseOf(await fetchBytes(bytes)).location).toBe(expected);
  });
});

describe('keep-alive connections', () => {
  test('one connection serves pages, errors and small files one after another', async () => {
    const site = await serveSite({ '/': 'page', '/icon': { headers: { 'content-type': 'image/png' }, body: 'png' } });
    const connected = vi.fn();
    site.server.on('connection', connected);
    const { get } = openFetcher();

    for (const path of ['/', '/missing', '/icon', '/', '/icon', '/']) await get(site.url(path));

    expect(connected).toHaveBeenCalledOnce();
  });

  test('one that is closed as we reuse it costs no failure', async () => {
    const server = await serveRaw((path, socket, requestNumber) =>
      requestNumber > 1 ? socket.destroy() : socket.write(rawAnswer(path)),
    );
    const { get } = openFetcher();
    await Promise.all(['/1', '/2', '/3'].map((path) => get(server.url(path))));
    const onSent = vi.fn();

    expect(textOf(await get(server.url('/next'), { onSent }))).toBe('/next');
    expect(server.requests.slice(3)).toEqual(['/next', '/next']);
    expect(onSent).toHaveBeenCalledOnce();
  });

  test('a new one that is closed is a failure, and is not tried again', async () => {
    const server = await serveRaw((_path, socket) => socket.destroy());

    expect(await openFetcher().get(server.url())).toMatchObject({ reason: 'connection-failed', transient: true });
    expect(server.requests).toEqual(['/']);
  });

  test('only so many are kept, however many hosts there are, and none after closing', async () => {
    const server = await serveRaw((path, socket) => socket.write(rawAnswer(path)));
    const { get, fetcher } = openFetcher({ settings: { resolve: ['*.many.test:127.0.0.1'] } });

    for (let host = 0; host < MAX_IDLE_SOCKETS + 40; host++) await get(`http://h${host}.many.test:${server.port}/`);

    await expect.poll(() => server.sockets.size).toBe(MAX_IDLE_SOCKETS);
    fetcher.close();
    await expect.poll(() => server.sockets.size).toBe(0);
  });
});

describe('aborting', () => {
  test('a request that had not been sent when it was aborted never is', async () => {
    const site = await serveSite(() => 'page');
    const sent: string[] = [];

    for (const isWarm of [false, true]) {
      for (let ticks = 0; ticks < 12; ticks++) {
        const { get } = openFetcher();
        if (isWarm) await get(site.url('/warm'));
        const path = `/${isWarm}/${ticks}`;
        const controller = new AbortController();
        const result = get(site.url(path), { signal: controller.signal, onSent: () => sent.push(path) });
        for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
        controller.abort();
        expect(await result).toEqual({ kind: 'aborted' });
      }
    }
    await openFetcher().get(site.url('/warm'));

    expect(site.pageRequests.filter((path) => path !== '/warm')).toEqual([]);
    expect(sent).toEqual([]);
  });

  test.each(['signal', 'close'])('a download in progress is hung up on (%s)', async (way) => {
    const server = await serveRaw((_path, socket) => socket.write(`${head}\r\nstart`));
    const { get, fetcher } = openFetcher();
    const controller = new AbortController();
    const onBytes = () => void (way === 'signal' ? controller.abort() : fetcher.close());

    expect(await get(server.url(), { signal: controller.signal, onBytes })).toEqual({ kind: 'aborted' });
    await expect.poll(() => server.sockets.size).toBe(0);
  });
});

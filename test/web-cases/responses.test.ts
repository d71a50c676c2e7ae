import iconv from 'iconv-lite';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { crawl } from '../support/crawl.ts';
import { endless, noOpenssl, rawAnswer, serveRaw, serveSecurely } from '../support/servers.ts';
import { linksTo, page, prose, serveSite, type Routes } from '../support/site.ts';

const article = (word: string, ...links: string[]) => page(word, `${word} ${prose(word)}`, ...links);

/** A site whose front page links to each of these. */
const serveLinked = (routes: Routes) => serveSite({ '/': linksTo(...Object.keys(routes)), ...routes });

/** The same, with handlers that write raw responses. */
function serveRawLinked(answers: Record<string, Parameters<typeof serveRaw>[0]>) {
  return serveRaw((path, socket, nth) => {
    if (answers[path]) return answers[path](path, socket, nth);
    socket.write(path === '/' ? rawAnswer(article('front', ...Object.keys(answers))) : rawAnswer('', '404 Not Found'));
  });
}

describe('redirects', () => {
  test.each(['/', '/inner'])('%s sets a cookie and redirects to itself, which is no loop', async (path) => {
    const site = await serveSite({
      '/': linksTo('/inner'),
      [path]: (_url, { headers }) =>
        headers.cookie ? article('walrus') : { status: 302, headers: { location: path, 'set-cookie': 'seen=1' } },
    });

    const { find } = await crawl(site.url());

    expect(await find('walrus')).toEqual([site.url(path)]);
    expect(site.pageRequests.filter((requested) => requested === path)).toHaveLength(2);
  });

  test('a cookie that is set on the way round to the same URL is no loop either', async () => {
    const site = await serveSite({
      '/': (_url, { headers }) =>
        headers.cookie ? article('walrus') : { status: 302, headers: { location: '/set-cookie' } },
      '/set-cookie': { status: 302, headers: { location: '/', 'set-cookie': 'seen=1' } },
    });

    const { find } = await crawl(site.url());

    expect(await find('walrus')).toEqual([site.url()]);
  });

  test('a new cookie every time does not keep a loop alive', async () => {
    let visits = 0;
    const site = await serveLinked({
      '/loop': () => ({ status: 302, headers: { location: '/loop', 'set-cookie': `visit=${visits++}` } }),
    });

    const { why } = await crawl(site.url());

    expect(await why(site.url('/loop'))).toMatchObject({ reason: 'redirect-loop' });
    expect(visits).toBeLessThan(10);
  });

  test.each([
    ['Location', '302 Found\r\nLocation: /문서?q=한'],
    ['Refresh', '200 OK\r\nRefresh: 0; url=/문서?q=한'],
  ])('raw UTF-8 in %s is followed to the right address', async (_name, head) => {
    const server = await serveRawLinked({ '/old': (_path, socket) => socket.write(rawAnswer('', head)) });

    await crawl(server.url());

    expect(server.requests.at(-1)).toBe(encodeURI('/문서?q=한'));
  });
});

describe('encodings', () => {
  const korean = '똠방각하는 시골 마을을 배경으로 한 소설이며 사람들은 그 이야기를 오랫동안 즐겨 읽었습니다.';
  const meta = (label: string) => `<meta http-equiv="Content-Type" content="text/html; charset=${label}">`;

  test.each([
    ['a byte order mark against the header', '; charset=euc-kr', '\ufeff', 'utf8', korean, '똠방각하'],
    ['a UTF-16 mark against the header', '; charset=utf-8', '\ufeff', 'utf16le', korean, '똠방각하'],
    ['EUC-KR with its extension, in a meta', '', '<meta charset="euc-kr">', 'cp949', korean, '똠방각하'],
    ['ks_c_5601-1987', '', meta('ks_c_5601-1987'), 'cp949', korean, '똠방각하'],
    ['Shift_JIS in a meta', '', meta('Shift_JIS'), 'shiftjis', '東京の図書館で本を読みました。', '図書館'],
    ['GBK in a meta', '', meta('gbk'), 'gbk', '我们在北京的图书馆里看书。', '图书馆'],
    ['an unknown label, then a meta', '; charset=nonsense', meta('euc-kr'), 'cp949', korean, '똠방각하'],
    ['an unknown label, then detection', '; charset=nonsense', '', 'cp949', korean, '마을'],
    ['no label and UTF-8', '', '', 'utf8', korean, '똠방각하'],
    ['no label and Latin letters', '', '', 'windows-1252', 'Le café près de la forêt est déjà fermé.', 'forêt'],
  ])('%s', async (_name, charset, start, encoding, text, query) => {
    const body = iconv.encode(`${start}<title>${text}</title><p>${text}`, encoding);
    const site = await serveSite({ '/': { headers: { 'content-type': `text/html${charset}` }, body } });

    const { run } = await crawl(site.url());

    expect((await run.search({ query })).results).toMatchObject([{ title: text }]);
  });
});

describe('bodies', () => {
  const packed = (encoding: string, body: Uint8Array) => ({ headers: { 'content-encoding': encoding }, body });

  test('gzip, Brotli, both kinds of deflate and an empty compressed body are read', async () => {
    const site = await serveLinked({
      '/walrus': packed('gzip', gzipSync(article('walrus'))),
      '/heron': packed('br', brotliCompressSync(article('heron'))),
      '/otter': packed('deflate', deflateSync(article('otter'))),
      '/badger': packed('deflate', deflateRawSync(article('badger'))),
      '/empty': packed('gzip', Buffer.alloc(0)),
    });

    const { find, why, status } = await crawl(site.url());

    for (const word of ['walrus', 'heron', 'otter', 'badger']) expect(await find(word)).toEqual([site.url(`/${word}`)]);
    expect(await why(site.url('/empty'))).toMatchObject({ status: 200 });
    expect(status.counts.failed).toBe(0);
  });

  test('an answer of No Content is no page', async () => {
    const site = await serveLinked({ '/ping': { status: 204 } });

    const { why } = await crawl(site.url());

    expect(await why(site.url('/ping'))).toMatchObject({ state: 'fetched', status: 204 });
  });

  test('a bomb, an endless stream and a slow drip each fail with their reason, after one request', async () => {
    const gigabytes = gzipSync(Buffer.concat(Array(256).fill(gzipSync(Buffer.alloc(2 ** 24)))));
    const site = await serveLinked({
      '/bomb': packed('gzip, gzip', gigabytes),
      '/stream': endless('x'.repeat(200_000)),
      '/drip': endless('x', { everyMs: 50 }),
      '/walrus': article('walrus'),
    });

    const { urls } = await crawl(site.url(), { timeout: 3000, maxBytes: 2 ** 20 });

    expect((await urls()).slice(1)).toMatchObject([
      { state: 'failed', reason: 'too-large' },
      { state: 'failed', reason: 'too-large' },
      { state: 'failed', reason: 'timeout' },
      { state: 'indexed' },
    ]);
    expect(site.pageRequests).toHaveLength(5);
  });

  test('HTTP/1.0 with no length, bare LF and 32 KB of headers are read', async () => {
    const server = await serveRawLinked({
      '/walrus': (_path, socket) =>
        socket.end(`HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n${article('walrus')}`),
      '/heron': (_path, socket) => socket.write(rawAnswer(article('heron')).replaceAll('\r\n', '\n')),
      '/otter': (_path, socket) => socket.write(rawAnswer(article('otter'), `200 OK\r\nX-Long: ${'x'.repeat(32_768)}`)),
    });

    const { find } = await crawl(server.url());

    for (const word of ['walrus', 'heron', 'otter']) expect(await find(word)).toEqual([server.url(`/${word}`)]);
  });

  test('a server that closes each kept connection as we reuse it loses no page, even with no retries', async () => {
    const paths = ['/a', '/b', '/c', '/d', '/e', '/f'];
    const server = await serveRaw((path, socket, nth) =>
      nth > 1 ? socket.destroy() : socket.write(rawAnswer(article(path, ...paths))),
    );

    const { status } = await crawl(server.url('/a'), { retries: 0 });

    expect(status.counts).toMatchObject({ indexed: 6, failed: 0 });
  });

  test('half a page is asked for again, and is never taken for the page', async () => {
    const half = (word: string) =>
      rawAnswer(`<p>halfway <a href="/from-half">link</a> ${article(word)}`).slice(0, -100);
    let tries = 0;
    const server = await serveRawLinked({
      '/once': (_path, socket) => socket.end(++tries === 1 ? half('walrus') : rawAnswer(article('walrus'))),
      '/always': (_path, socket) => socket.end(half('heron')),
    });

    const { find, why } = await crawl(server.url(), { retries: 1 });

    expect(await find('walrus')).toEqual([server.url('/once')]);
    expect(await find('halfway')).toEqual([]);
    expect(await why(server.url('/always'))).toMatchObject({ state: 'failed', reason: 'body-cut-short' });
    expect(server.requests).not.toContain('/from-half');
  });

  test('megabytes of unclosed tags and deep nesting are read to their ends, and other hosts go on', async () => {
    const site = await serveLinked({
      '/unclosed': `${'<b><i><font><td>x '.repeat(150_000)}<a href="/after-unclosed">link</a>`,
      '/nested': `${'<div>'.repeat(100_000)}<a href="/after-nested">link</a>${'</div>'.repeat(100_000)}`,
    });
    const other = await serveSite({ '/': linksTo('/next'), '/next': article('walrus') });

    const { find } = await crawl([site.url(), `http://other.test:${other.port}/`], {
      resolve: ['other.test:127.0.0.1'],
    });

    expect(site.pageRequests).toEqual(expect.arrayContaining(['/after-unclosed', '/after-nested']));
    expect(await find('walrus')).toHaveLength(1);
  });

  test('a large video or archive is recorded from its headers', async () => {
    const site = await serveLinked({
      '/film.mp4': endless(Buffer.alloc(10_000), { type: 'video/mp4' }),
      '/all.tar.gz': endless(gzipSync(Buffer.alloc(10_000), { level: 0 }), { type: 'application/gzip' }),
    });

    const { run } = await crawl(site.url());

    for (const path of ['/film.mp4', '/all.tar.gz']) {
      expect(await run.inspect({ url: site.url(path) })).toMatchObject({
        why: { state: 'fetched', reason: 'not-text', status: 200 },
        fetches: [{ hasBody: false }],
      });
    }
  });
});

describe.skipIf(noOpenssl)('certificates', () => {
  test.each(['expired', 'self-signed'] as const)(
    'one that is %s is named, and its host can be excepted',
    async (kind) => {
      const site = await serveSite({ '/': article('walrus') });
      const secure = await serveSecurely(site, kind);

      const { status, resume, find } = await crawl(secure.url(), {
        resolve: ['secure.test:127.0.0.1'],
        caFile: secure.caFile,
      });

      expect(status.problem?.message).toContain(kind);
      expect(site.log).toEqual([]);
      await resume({ insecure: ['secure.test'] });
      expect(await find('walrus')).toEqual([secure.url()]);
    },
  );
});

describe('rel=canonical', () => {
  const naming = (href: string, html: string) =>
    html.replace('</head>', `<link rel="canonical" href="${href}"></head>`);

  test.each([
    ['/original', '/print'],
    ['/print', '/original'],
  ])('folds a page into one with nearly its content, met as %s then %s', async (first, second) => {
    const text = `walrus ${prose('walrus', 300)}`;
    const site = await serveSite({
      '/original': page('Walrus', text, second),
      '/print': naming('/original', page('Walrus', `${text} printed`, second)),
    });

    const { find, why } = await crawl(site.url(first));

    expect(await find('walrus')).toEqual([site.url('/original')]);
    expect(await why(site.url('/print'))).toMatchObject({ state: 'duplicate' });
  });
});

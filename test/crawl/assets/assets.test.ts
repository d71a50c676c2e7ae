import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { addressesInCss } from '../../../main/page/css/assets.ts';
import { addressesInSourceSet } from '../../../main/page/html/assets.ts';
import { crawl, startCrawl } from '../../support/crawl.ts';
import { exported } from '../../support/exported.ts';
import { endless } from '../../support/servers.ts';
import { linksTo, page, plainText, prose, redirectTo, serveSite, type Handler } from '../../support/site.ts';
import { readWarc, replay } from '../../support/warc.ts';

const typed = (type: string, body: string | Uint8Array, headers = {}) => ({
  headers: { 'content-type': type, ...headers },
  body,
});
const image: Handler = (url) => typed('image/png', `picture ${url.pathname}`);
const holding = (html: string) => page('Home', prose(html) + html);
const archiveOf = async (done: Parameters<typeof exported>[0]) => readWarc(await exported(done, { what: 'warc' }));

test.each([
  [`@import "a.css"; @import url(b.css) print; @IMPORT url( 'c.css' );`, ['a.css', 'b.css', 'c.css']],
  [`/* url(no.png) */ a { content: "url(no.png)"; background: URL( yes\\ one.png ) }`, ['yes one.png']],
  [`@font-face { src: url("a.woff2") format("woff2"), local("No"), url(b.woff) }`, ['a.woff2', 'b.woff']],
  [`a { b: -webkit-image-set("a.png" 1x, url(b.png) 2x, "c.avif" type("image/avif")) }`, ['a.png', 'b.png', 'c.avif']],
  [`@namespace svg url(http://www.w3.org/2000/svg); a { fill: url(#shade); b: url() }`, []],
  [`.it\\'s { b: url(\\61 .png) }`, ['a.png']],
])('CSS loads what it names: %s', (css, addresses) => {
  expect([...addressesInCss(css)]).toEqual(addresses);
});

test('megabytes of inlined or unclosed CSS hide nothing that follows', () => {
  const long = 'A'.repeat(12 * 2 ** 20);
  const css = `a{b:url(data:font/woff;base64,${long})} c{d:url("data:image/svg+xml,${long}")} e{f:url(last.png)} /*${long}`;
  expect([...addressesInCss(css)].at(-1)).toBe('last.png');
});

test('a source set may have commas in its addresses', () => {
  expect(addressesInSourceSet('a.png, /w_1,h_2/b.png 2x,c.png 640w')).toEqual(['a.png', '/w_1,h_2/b.png', 'c.png']);
});

test('every kind of asset is asked for once, and none unless the option is given', async () => {
  const site = await serveSite({
    '/robots.txt': { status: 404 },
    '/': holding(`<link rel="stylesheet" href="/css/site.css"><link rel="shortcut icon" href="/icon.ico">
      <link rel="preconnect" href="/no"><style>p { background: url(/style.png) }</style><script src="/app.js"></script>
      <img src="data:image/gif;base64,R0lG" data-src="/lazy.png" srcset="/1x.png, /2x.png 2x"><img src="/1x.png"><img src="">
      <picture><source srcset="/wide.webp"></picture><video poster="/poster.jpg"></video><b style="background:url('/b.png')"></b>
      <template><img src="/{{name}}.png"></template><svg><use href="#own"/></svg>`),
    '/css/site.css': typed('text/css', '@import "more.css"; a { background: url(../tile.png) }'),
    '/css/more.css': typed('text/plain', '@font-face { src: url(font.woff2) }'),
    '*': image,
  });
  await crawl(site.url());
  expect(site.pageRequests).toEqual(['/']);
  site.log.length = 0;

  const { status } = await crawl(site.url(), { assets: 'check', maxDepth: 0 });

  const names = '/ /1x.png /2x.png /app.js /b.png /css/font.woff2 /css/more.css /css/site.css /icon.ico /lazy.png';
  expect(site.pageRequests.sort().join(' ')).toBe(`${names} /poster.jpg /style.png /tile.png /wide.webp`);
  expect(status.counts).toMatchObject({ indexed: 1, fetched: 13, queued: 0 });
});

test('assets on other hosts obey robots.txt, the blacklist and the address guard, and lead no further', async () => {
  const unnamed = await serveSite(image, { address: '127.0.0.3' });
  const cdn = await serveSite(
    {
      '/robots.txt': plainText('User-agent: *\nDisallow: /private'),
      '/moved.png': redirectTo('/here.png'),
      '/page.png': linksTo('/further'),
      '*': image,
    },
    { address: '127.0.0.2' },
  );
  const sources = [
    ...['/moved', '/private', '/banned', '/page'].map((name) => cdn.url(`${name}.png`)),
    unnamed.url('/a.png'),
  ];
  const site = await serveSite({
    '/': page('Home', prose('home'), cdn.url('/manual.zip'), cdn.url('/about'), cdn.url('/both'), '/second'),
    '/second': holding([...sources, cdn.url('/both')].map((source) => `<img src="${source}">`).join('')),
  });

  const { why, status } = await crawl(
    site.url(),
    { assets: 'save', allowAddress: ['127.0.0.2/32'] },
    { blacklist: [{ rule: '*/banned.png', note: '' }] },
  );

  expect(cdn.pageRequests.sort()).toEqual(['/both', '/here.png', '/manual.zip', '/moved.png', '/page.png']);
  expect([unnamed.log, (await why(unnamed.url('/a.png'))).reason]).toEqual([[], 'private-address']);
  expect(status.counts.indexed).toBe(2);
});

test('hundreds of numbered images are no trap, and a site that answers everything with itself still ends', async () => {
  const images = Array.from({ length: 300 }, (_, n) => `<img src="/photos/${n}.png">`).join('');
  const site = await serveSite(({ pathname }) => {
    if (pathname === '/') return holding(`${images}<link rel="stylesheet" href="a/s.css"><img src="a/gone.gif">`);
    if (pathname.endsWith('.css')) return typed('text/css', '@import "a/s.css"; @import "b/s.css";');
    return pathname.endsWith('.png') ? typed('image/png', 'one picture') : holding('<img src="a/gone.gif">');
  });

  const { status } = await crawl(site.url(), { assets: 'save' });

  expect(site.pageRequests.filter((path) => path.endsWith('.png'))).toHaveLength(300);
  expect(site.pageRequests.length).toBeLessThan(360);
  expect(status.ending).toBe('complete');
});

test('a large file is saved whole, however long it takes, and only silence times out', async () => {
  const film = randomBytes(5 * 2 ** 20 + 17);
  const table = Buffer.from(prose('table', 400_000));
  const slowly: Handler = async (_url, _request, response) => {
    response.writeHead(200, { 'content-type': 'video/mp4' });
    for (let at = 0; at < film.length; at += 2 ** 18) {
      response.write(film.subarray(at, at + 2 ** 18));
      await new Promise((resolve) => setTimeout(resolve, 250));
    }
    return (response.end(), null);
  };
  const cut =
    (end: boolean): Handler =>
    (_url, _request, response) => {
      response.writeHead(200, { 'content-type': 'video/mp4', 'content-length': film.length });
      response.write(film.subarray(0, 3 * 2 ** 20), () => end && response.destroy());
      return null;
    };
  const site = await serveSite({
    '/': linksTo(
      '/film',
      '/silent.mp4',
      '/cut.mp4',
      '/table.txt',
      '/note.txt',
      '/endless.bin',
      '/mine.png',
      '/bad.bin',
    ),
    '/film': slowly,
    '/silent.mp4': cut(false),
    '/cut.mp4': cut(true),
    '/table.txt': typed('text/plain', gzipSync(table), { 'content-encoding': 'gzip' }),
    '/note.txt': plainText(`dunlin ${prose('note')}`),
    '/endless.bin': endless(Buffer.alloc(2 ** 18), { type: 'application/octet-stream' }),
    '/mine.png': typed('image/png', 'private', { 'x-robots-tag': 'noarchive' }),
    '/bad.bin': typed('application/zip', Buffer.concat([gzipSync(table).subarray(0, 99), film]), {
      'content-encoding': 'gzip',
    }),
  });

  const limits = { timeout: 4000, retries: 0, maxBytes: 2 ** 20, maxFileBytes: 8 * 2 ** 20 };
  const done = await crawl(site.url(), { assets: 'save', ...limits });

  const records = await archiveOf(done);
  expect(replay(records, site.url('/film'))!.payload.equals(film)).toBe(true);
  expect(replay(records, site.url('/table.txt'))!.payload.equals(table)).toBe(true);
  expect(await done.find('dunlin')).toEqual([site.url('/note.txt')]);
  const failures = {
    '/silent.mp4': 'timeout',
    '/cut.mp4': 'body-cut-short',
    '/endless.bin': 'too-large',
    '/bad.bin': 'bad-response',
  };
  for (const [path, reason] of Object.entries({ ...failures, '/mine.png': 'not-text' }))
    expect([(await done.why(site.url(path))).reason, replay(records, site.url(path))], path).toEqual([
      reason,
      undefined,
    ]);
});

test('a download that a stop cuts off is made again on resuming', async () => {
  const film = randomBytes(3 * 2 ** 20);
  let sent = false;
  const site = await serveSite({
    '/': linksTo('/film.mp4'),
    '/film.mp4': (_url, _request, response) => (response.writeHead(200).write(film, () => (sent = true)), null),
  });
  const started = await startCrawl(site.url(), { assets: 'save' });
  await expect.poll(() => sent, { timeout: 60_000 }).toBe(true);
  await started.run.stop();
  await started.ended();

  site.routes['/film.mp4'] = typed('video/mp4', film);
  await started.resume();

  expect(replay(await archiveOf(started), site.url('/film.mp4'))!.payload.equals(film)).toBe(true);
});

test('assets can be turned on for a crawl that was made without them, and checked ones saved later', async () => {
  const site = await serveSite({
    '/': (_url, { headers }) =>
      headers['if-none-match'] ? { status: 304 } : { headers: { etag: '"1"' }, body: holding('<img src="/a.png">') },
    '/a.png': image,
  });
  const done = await crawl(site.url());

  await done.recrawl({ assets: 'check' });
  expect((await done.why(site.url('/a.png'))).reason).toBe('checked');
  await done.resume({ assets: 'save' });
  expect((await done.why(site.url('/a.png'))).reason).toBe('saved');
  await done.recrawl();
  expect(site.log.findLast(({ path }) => path === '/')!.headers['if-none-match']).toBe('"1"');
});

test('outgoing links are checked through their redirects, not crawled, and crawled once the scope takes them in', async () => {
  const other = await serveSite({
    '/old': redirectTo('/new', 301),
    '/new': linksTo('/further'),
    '/further': linksTo(),
  });
  const site = await serveSite({ '/': linksTo(other.url('/old'), other.url('/gone')) });

  const done = await crawl(site.url(), { checkLinks: true });

  expect(other.pageRequests.sort()).toEqual(['/gone', '/new', '/old']);
  expect(done.status.counts).toMatchObject({ indexed: 1, fetched: 1, redirected: 1, failed: 1 });
  expect((await done.resume({ scope: 'any' })).counts.indexed).toBe(3);
});

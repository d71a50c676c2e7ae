import { load } from 'cheerio';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import yauzl from 'yauzl';
import { chunksOf } from '../../shared/exports.ts';
import { crawl } from '../support/crawl.ts';
import { ownPostgres } from '../support/own-postgres.ts';
import { page, prose, redirectTo, serveSite, type Answer } from '../support/site.ts';

type Run = Awaited<ReturnType<typeof crawl>>['run'];

const typed = (type: string, body: Answer['body'], headers = {}): Answer => ({
  headers: { 'content-type': type, ...headers },
  body,
});
const pageWith = (markup: string, ...links: string[]) => page(prose(markup, 2), prose(markup), ...links) + markup;

async function filesOf(run: Run) {
  const files = new Map<string, Buffer>();
  for await (const chunk of chunksOf((cursor) => run.exportChunk({ what: 'site', cursor })))
    for (const { path, base64 } of chunk.files ?? [])
      files.set(path, Buffer.concat([files.get(path) ?? Buffer.alloc(0), Buffer.from(base64, 'base64')]));
  return files;
}

async function zippedFilesOf(run: Run) {
  const pieces = [];
  for await (const { text } of chunksOf((cursor) => run.exportChunk({ what: 'site', zip: true, cursor })))
    pieces.push(Buffer.from(text, 'base64'));
  const zip = await yauzl.fromBufferPromise(Buffer.concat(pieces));
  const files = new Map<string, Buffer>();
  for await (const entry of zip.eachEntry())
    files.set(entry.fileName, Buffer.concat(await (await zip.openReadStreamPromise(entry)).toArray()));
  return files;
}

const postgres = ownPostgres();

describe.each([
  { name: 'SQLite', lacking: false, where: () => ({}) },
  { name: 'PostgreSQL', lacking: postgres.lacking, where: () => ({ folder: postgres.newStore() }) },
])('$name', ({ lacking, where }) => {
  test.skipIf(lacking)('addresses lead to the saved files, and all others stay absolute', async () => {
    const video = Buffer.from(prose('video', 400_000));
    const links = {
      '/Doc#part': 'Doc.html#part',
      '/doc': expect.stringMatching(/^doc-[\da-f]{8}\.html$/),
      '/doc/': 'doc/index.html',
      '/Doc?utm_source=a': 'Doc.html',
      '/old': 'Doc.html#moved',
      '/view.php?id=1': 'view@id=1.html',
      '/get.do?n=1': `${encodeURI('보고서')}.pdf`,
      '/video.mp4': 'video.mp4',
      'mailto:a@a.test': 'mailto:a@a.test',
      'file:///a': 'about:blank',
    };
    const leftOut = ['/blocked', '/secret', '/gone#a'];
    const site = await serveSite({
      '/': pageWith('', ...Object.keys(links), ...leftOut),
      '/Doc': pageWith(
        '<base href="/doc/"><a id=a href="#b"></a><link rel=stylesheet href="s?v=1" integrity=a crossorigin>',
      ),
      '/doc': pageWith('<meta http-equiv=refresh content="5;url=/Doc"><link rel=canonical href=/doc>'),
      '/doc/': pageWith('<img srcset="/photo 2x"><p data-bg="/back.png">'),
      '/back.png': typed('image/png', 'png'),
      '/doc/s?v=1': typed('text/css', 'a{background:url(/photo)}b{background:url(/gone)}'),
      '/photo': typed('image/webp', 'webp'),
      '/old': redirectTo('/Doc#moved', 301),
      '/view.php?id=1': typed(
        'text/html; charset=euc-kr',
        iconv.encode(pageWith('<meta charset=euc-kr>공지 <a id=a href="/찾기?q=가">'), 'euc-kr'),
      ),
      '/get.do?n=1': typed('application/octet-stream', '\0\0\0\0', {
        'content-disposition': `attachment; filename="${encodeURI('보고서')}.pdf"`,
      }),
      '/video.mp4': typed('video/mp4', video),
      '/blocked': pageWith('walrus'),
      '/secret': pageWith('<meta name=robots content=noarchive>walrus'),
    });
    const { run } = await crawl(site.url(), { assets: 'save' }, where());
    await run.block({ rule: site.url('/blocked') });

    const files = await filesOf(run);

    const host = `127.0.0.1_${site.port}`;
    const text = (path: string) => files.get(`${host}/${path}`)!.toString();
    const hrefs = load(text('index.html'))('a')
      .toArray()
      .map(({ attribs }) => attribs.href!);
    expect(hrefs).toEqual([...Object.values(links), ...leftOut.map((path) => site.url(path))]);
    expect(text('Doc.html')).toContain(
      '<base ><a id=a href="doc/index.html#b"></a><link rel=stylesheet href="doc/s@v=1.css"  >',
    );
    expect(text(hrefs[1]!)).toContain(`content="5; url=Doc.html"><link rel=canonical href="${site.url('/doc')}">`);
    expect(text('doc/index.html')).toContain('srcset="../photo.webp 2x"><p data-bg="../back.png">');
    expect(text('doc/s@v=1.css')).toBe(`a{background:url(../photo.webp)}b{background:url(${site.url('/gone')})}`);
    expect(text('view@id=1.html')).toContain(
      `<meta charset="utf-8">공지 <a id=a href="${site.url(encodeURI('/찾기'))}?q=%B0%A1">`,
    );
    expect(files.get(`${host}/video.mp4`)!.equals(video)).toBe(true);
    expect([...files.values()].filter((bytes) => bytes.includes('walrus'))).toEqual([]);
    expect(files.get('index.html')!.toString()).toContain(`url=${host}/index.html`);
    const zipped = await zippedFilesOf(run);
    expect([...zipped].map(([path, bytes]) => [path, bytes.equals(files.get(path)!)])).toEqual(
      [...files.keys()].map((path) => [path, true]),
    );
  });
});

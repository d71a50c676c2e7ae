import iconv from 'iconv-lite';
import { randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { awaitsNewFormats } from '../../main/crawl/assets/unread-files.ts';
import { docxOf, hwpxOf, xlsxOf, zipOf } from '../../main/demo/documents.ts';
import type { ClaimedUrl } from '../../main/model/records.ts';
import { chunksOfFile } from '../../shared/files.ts';
import { hwpOf, hwpParagraphs } from '../page/documents/files.ts';
import { pdfOf } from '../page/tasks.ts';
import { crawl } from '../support/crawl.ts';
import { linksTo, page, prose, redirectTo, serveSite, type Answer, type Routes } from '../support/site.ts';

function attachment(name: string, body: Answer['body'], headers: Answer['headers'] = {}): Answer {
  const disposition = `attachment; filename="${iconv.encode(name, 'euc-kr').toString('latin1')}"`;
  return {
    body,
    headers: { 'content-type': 'application/x-msdownload', 'content-disposition': disposition, ...headers },
  };
}

async function bytesOf(...source: Parameters<typeof chunksOfFile>) {
  const pieces: Buffer[] = [];
  for await (const { text } of chunksOfFile(...source)) pieces.push(Buffer.from(text, 'base64'));
  return Buffer.concat(pieces);
}

test('attachments are searched by text, name and type, shown with their page, and given back whole', async () => {
  const notice = hwpOf([hwpParagraphs('입찰 안내', '수달 서식지 조사 <script>')]);
  const files: Routes = {
    '/down.do?id=1': redirectTo('/store/1'),
    '/down.do?id=2': attachment('예산.xlsx', await xlsxOf([['수달', 1200]]), { 'content-type': 'text/html' }),
    '/down.do?id=3': { body: await docxOf(['수달 보고서']), headers: { 'content-type': 'image/gif' } },
    '/down.do?id=4': attachment('비밀.hwp', hwpOf([hwpParagraphs('수달')], 3)),
    '/down.do?id=5': attachment('손상.docx', (await docxOf(['수달'])).subarray(0, 400)),
    '/down.do?id=6': attachment('비보관.hwpx', await hwpxOf(['족제비']), { 'x-robots-tag': 'noarchive' }),
    '/map.pdf': { body: pdfOf([[700, 'Map']]), headers: { 'content-type': 'application/pdf' } },
  };
  const site = await serveSite({
    '/': page('공지', '수달 소식', ...Object.keys(files)),
    '/store/1': attachment('제안_요청서.hwp', notice),
    ...files,
  });
  const [hwp, xlsx, docx] = ['/store/1', '/down.do?id=2', '/down.do?id=3'].map(site.url) as [string, string, string];

  const { id, service, run, find, why } = await crawl(site.url());

  expect((await find('수달')).sort()).toEqual([site.url(), xlsx, docx, hwp]);
  expect(await find('요청서')).toEqual([hwp]);
  expect((await find('수달 type:hwp type:.XLSX')).sort()).toEqual([xlsx, hwp]);
  expect(await find('수달 -type:html -type:hwp -type:xlsx')).toEqual([docx]);
  expect(await find('type:pdf')).toEqual([site.url('/map.pdf')]);
  expect((await run.search({ query: '서식지' })).results[0]?.file).toEqual({
    name: '제안_요청서.hwp',
    type: 'hwp',
    bytes: notice.length,
    saveAs: '제안_요청서.hwp',
    attachedTo: { url: site.url(), title: '공지' },
  });
  expect((await run.cachedCopy({ url: hwp, query: '서식지' })).html).toMatch(
    /<mark[^>]*>서식지<\/mark> 조사 &#60;script/,
  );
  expect((await run.cachedCopy({ url: xlsx })).html).toContain('수달 | 1200');
  expect((await run.exportChunk({ what: 'pages' })).text).toContain('입찰 안내\\n수달 서식지');
  expect(await run.inspect({ url: site.url('/down.do?id=4') })).toMatchObject({
    why: { state: 'fetched', reason: 'encrypted' },
    file: { name: '비밀.hwp', type: null },
  });
  expect(await why(site.url('/down.do?id=5'))).toMatchObject({ reason: 'unreadable' });
  expect(await run.inspect({ url: docx })).toMatchObject({ saveAs: 'down.docx' });
  expect(await run.inspect({ url: site.url() })).toMatchObject({ file: null, saveAs: 'index.html' });
  expect(await bytesOf(service, { crawl: id, url: hwp })).toEqual(notice);
  await expect(run.fileChunk({ url: site.url('/down.do?id=6') })).rejects.toThrow('no stored file');
});

test('forms that are alike, behind one script and after oversized ones, are all read', async () => {
  const numbers = Array.from({ length: 45 }, (_, at) => at);
  const link = (number: number) => `/cmm/FileDown.do?atchFileId=FILE_${String(number).padStart(15, '0')}&fileSn=0`;
  const large = attachment('사진.zip', await zipOf({ 'a.jpg': randomBytes(60_000) }));
  const routes: Routes = { '/': page('Board', prose('board'), ...numbers.map((number) => `/view.do?id=${number}`)) };
  for (const number of numbers) {
    routes[`/view.do?id=${number}`] = page(prose(`title ${number}`, 2), prose(`notice ${number}`), link(number));
    routes[link(number)] =
      number < 8 ? large : attachment('신청서.hwpx', await hwpxOf([prose('form', 60), `No. ${number}`]));
  }
  const site = await serveSite(routes);

  const { urls, run } = await crawl(site.url(), { maxBytes: 50_000, perHost: 1 });

  const files = (await urls()).filter(({ url }) => url.includes('FileDown'));
  expect(files.filter(({ reason }) => reason === 'too-large')).toHaveLength(8);
  expect(files.filter(({ state }) => state === 'indexed')).toHaveLength(37);
  expect(await run.listTraps({})).toEqual([]);
});

test('a recrawl asks whether a file has changed, and each version can be saved', async () => {
  const [first, second] = [await docxOf(['Dunlin']), await docxOf(['Curlew'])];
  const video = randomBytes(2.5 * 2 ** 20);
  const site = await serveSite({
    '/': page('Home', prose('home'), '/a.docx', '/photos.zip', '/film.mp4'),
    '/a.docx': attachment('a.docx', first, { etag: '"1"' }),
    '/photos.zip': attachment('photos.zip', await zipOf({ 'a.jpg': 'x' }), { etag: '"1"' }),
    '/film.mp4': { body: video, headers: { 'content-type': 'video/mp4' } },
  });
  const { id, service, run, find, why, recrawl } = await crawl(site.url(), { assets: 'save' });
  const url = site.url('/a.docx');
  site.routes['/a.docx'] = attachment('a.docx', second);

  await recrawl();

  expect(site.log.findLast(({ path }) => path === '/photos.zip')?.headers['if-none-match']).toBe('"1"');
  expect(await why(site.url('/photos.zip'))).toMatchObject({ reason: 'saved' });
  expect([await find('curlew'), await find('dunlin')]).toEqual([[url], []]);
  const fetch = (await run.inspect({ url })).fetches.at(-1)?.id;
  expect(await bytesOf(service, { crawl: id, url, fetch })).toEqual(first);
  expect((await bytesOf(service, { crawl: id, url: site.url('/film.mp4') })).equals(video)).toBe(true);
});

test.each([
  ['/a.hwp', 'not-text', 'application/octet-stream', true],
  ['/download.do', 'saved', 'application/zip', true],
  ['/chart.bin', 'saved', 'application/zip', false],
  ['/a.png', 'not-text', 'image/png', false],
  ['/a.pdf', 'no-text', 'application/pdf', false],
])('%s, which the release left as %s under %s, is downloaded again: %s', (path, reason, type, isAsked) => {
  const earlier = { state: 'fetched', reason, evidence: { type } };
  const url = { href: `http://x.org${path}`, earlier, version: { headers: [['content-type', type]] } };

  expect(awaitsNewFormats(url as unknown as ClaimedUrl)).toBe(isAsked);
});

test('an oversized document is no failure and no finding, and is read once the limit allows', async () => {
  const body = await zipOf({ 'a.txt': 'dotterel', 'a.jpg': randomBytes(60_000) });
  const files: Routes = {
    '/all.zip': { body, headers: { 'content-type': 'application/zip', etag: '"1"' } },
    '/down.do': { body, headers: { 'content-type': 'application/octet-stream', 'transfer-encoding': 'chunked' } },
    '/rows.csv': { body: 'a,b\n'.repeat(20_000), headers: { 'content-type': 'text/csv' } },
  };
  const site = await serveSite({ '/': page('Home', prose('home'), ...Object.keys(files)), ...files });

  const { status, run, resume, find } = await crawl(site.url(), { maxBytes: 50_000 });

  expect(status.counts).toMatchObject({ indexed: 1, fetched: 3, failed: 0 });
  const findings = (await run.report({})).sections.flatMap((section) => section.findings);
  expect(findings.filter(({ url }) => url !== site.url())).toEqual([]);
  expect((await run.listMissed({})).missed).toMatchObject([{ kind: 'large-files', count: 3 }]);

  await resume({ maxBytes: 100_000 });

  expect(site.log.findLast(({ path }) => path === '/all.zip')?.headers['if-none-match']).toBeUndefined();
  expect(await find('dotterel')).toHaveLength(1);
});

test('a document that has outgrown the limit keeps its stored version', async () => {
  const site = await serveSite({
    '/': linksTo('/a.zip'),
    '/a.zip': attachment('a.zip', await zipOf({ 'a.txt': 'knot' })),
  });
  const { recrawl, find } = await crawl(site.url(), { maxBytes: 50_000 });
  site.routes['/a.zip'] = attachment('a.zip', await zipOf({ 'a.jpg': randomBytes(60_000) }));

  expect(await recrawl()).toMatchObject({ failedRevisits: 1 });
  expect(await find('knot')).toEqual([site.url('/a.zip')]);
});

test('programs and packages are not downloaded, though they are ZIP files', async () => {
  const body = await zipOf({ 'LICENSE.txt': 'Terms', 'a.so': randomBytes(9000) });
  const files: Routes = {
    '/lib.jar': { body, headers: { 'content-type': 'application/java-archive' } },
    '/tool-1.0.whl': { body, headers: { 'content-type': 'application/zip' } },
    '/down.do': attachment('app.apk', body),
  };
  const site = await serveSite({ '/': page('Home', prose('home'), ...Object.keys(files)), ...files });

  const { run } = await crawl(site.url());

  for (const path of Object.keys(files))
    expect(await run.inspect({ url: site.url(path) })).toMatchObject({ why: { reason: 'not-text' }, saveAs: null });
});

import { cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, gunzipSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { createService } from '../../main/service/service.ts';
import { conformanceFile, noConformanceData } from '../support/conformance.ts';
import { openService } from '../support/crawl.ts';
import { exported } from '../support/exported.ts';
import { scratchFolder } from '../support/folders.ts';
import { page, prose } from '../support/site.ts';
import { noise } from '../support/zip.ts';
import { bodyOf, digestOf, fileOf, imported, record, response, SITE } from './archives.ts';

const about = (word: string, ...links: string[]) => page(word, `${word} ${prose(word)}`, ...links);
const on = (day: number) => ({ 'WARC-Date': `2020-01-0${day}T00:00:00Z` });

function chunked(body: Buffer, size = 100) {
  const parts = Array.from({ length: Math.ceil(body.length / size) }, (_, n) =>
    body.subarray(n * size, (n + 1) * size),
  );
  return Buffer.concat(
    [...parts.flatMap((part) => [`${part.length.toString(16)}\r\n`, part, '\r\n']), '0\r\n\r\n'].map((part) =>
      Buffer.from(part),
    ),
  );
}

test('bodies are decoded whether they were stored as sent or not, and resources and conversions are pages', async () => {
  const video = noise(2.5 * 2 ** 20);
  const [chunks, gzip, brotli] = [
    'Transfer-Encoding: chunked\r\n',
    'Content-Encoding: gzip\r\n',
    'Content-Encoding: br\r\n',
  ];
  const crawl = await imported(
    fileOf([
      response('/', about('home', '/chunked', '/absent')),
      response('/chunked', chunked(gzipSync(about('otter'))), { head: chunks + gzip }),
      response('/brotli', brotliCompressSync(about('badger')), { head: brotli }),
      response('/decoded', about('heron'), { head: chunks + brotli }),
      response('/film', chunked(gzipSync(video), 70_000), { head: chunks + gzip, type: 'video/mp4' }),
      record(
        'response',
        '/continued',
        `HTTP/1.1 100 Continue\r\n\r\nHTTP/1.0 200 OK\nContent-Type: text/html\n\n${about('stoat')}`,
      ),
      record('resource', '/resource', about('marten'), { 'Content-Type': 'text/html' }),
      response('/app', '<div id=app></div>', { fields: { 'WARC-Record-ID': '<urn:app>' } }),
      record('conversion', '/app', about('weasel'), { 'Content-Type': 'text/html', 'WARC-Refers-To': '<urn:app>' }),
      record('conversion', '/extract', `ferret ${prose('ferret')}`, { 'Content-Type': 'text/plain' }),
      record('response', 'dns:archive.test', '20200101 archive.test. IN A 127.0.0.1'),
    ]),
  );

  const pages = {
    otter: '/chunked',
    badger: '/brotli',
    heron: '/decoded',
    stoat: '/continued',
    marten: '/resource',
    weasel: '/app',
    ferret: '/extract',
  };
  for (const [word, path] of Object.entries(pages)) expect(await crawl.find(word), word).toEqual([SITE + path]);
  expect((await bodyOf(crawl, '/film')).equals(video)).toBe(true);
  expect(crawl.result).toMatchObject({ name: 'archive', roots: [`${SITE}/`], captures: 9, visits: 1, lost: 0 });
  expect(await crawl.why(`${SITE}/absent`)).toMatchObject({ state: 'queued', reason: 'not-archived' });
});

test('depths follow the links, in whatever order the pages were written', async () => {
  const pages = [
    response('/c', about('c')),
    response('/b', about('b', '/c')),
    response('/a', about('a', '/b')),
    response('/', about('home', '/a')),
  ];

  const urls = await (await imported(fileOf(pages))).urls();

  expect(urls.map(({ url, depth }) => [url.slice(SITE.length), depth])).toEqual([
    ['/', 0],
    ['/a', 1],
    ['/b', 2],
    ['/c', 3],
  ]);
});

test('captures on other days are visits, and revisits find their bodies in any file and at any place', async () => {
  const home = about('home', '/news', '/still', '/twin', '/old');
  const revisit = (path: string, head: string, fields: object) =>
    record('revisit', path, head, { ...on(3), ...fields });
  const OK = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n';
  const later = [
    revisit('/', OK, { 'WARC-Payload-Digest': digestOf(home) }),
    revisit('/still', 'HTTP/1.1 304 Not Modified\r\n\r\n', {
      'WARC-Profile': 'http://netpreserve.org/warc/1.0/revisit/server-not-modified',
    }),
    revisit('/twin', '', { 'WARC-Refers-To': '<urn:news>' }),
    revisit('/orphan', OK, { 'WARC-Payload-Digest': digestOf('elsewhere') }),
    response('/news', page('news', `The ferry sails at noon. ${prose('news')}`), {
      fields: { ...on(3), 'WARC-Record-ID': '<urn:news>' },
    }),
    response('/old', 'Not found', { status: 404, fields: on(3) }),
  ];
  const earlier = [
    response('/', home),
    response('/news', page('news', `The ferry sails at dawn. ${prose('news')}`)),
    response('/still', about('still')),
    response('/old', about('old')),
  ];

  const crawl = await imported([fileOf(later, 'later'), fileOf(earlier, 'earlier')]);

  expect(crawl.result).toMatchObject({ visits: 2, losses: [{ cause: 'no-original', url: `${SITE}/orphan` }] });
  expect((await crawl.run.replayStart()).visits.map(({ startedAt }) => new Date(startedAt).getUTCDate())).toEqual([
    1, 3,
  ]);
  expect(
    Object.fromEntries((await crawl.urls()).map(({ url, change }) => [url.slice(SITE.length), change])),
  ).toMatchObject({
    '/': 'unchanged',
    '/still': 'unchanged',
    '/news': 'changed',
    '/old': 'gone',
  });
  expect(String(await bodyOf(crawl, '/twin'))).toContain('at noon');
  expect(await crawl.find('dawn')).toEqual([]);
  const { sections } = await crawl.run.report({ kind: 'broken-links', show: 'new' });
  expect(sections.flatMap(({ findings }) => findings)).toMatchObject([{ url: `${SITE}/old` }]);
});

describe('visits are counted', () => {
  const at = (second: number) => ({
    fields: { 'WARC-Date': new Date(Date.UTC(2020, 0, 1, 0, 0, second)).toISOString() },
  });
  const home = (second: number) => response('/', about('home'), at(second));
  const other = (second: number) => response(`/${second}`, about(`page${second}`), at(second));
  const loaded = (url: string, type: string) => (second: number) => [
    response(url, about(`banner${second}`), { type, ...at(second) }),
    record('request', url, `GET / HTTP/1.1\r\nReferer: ${SITE}/\r\n\r\n`),
  ];
  const info = record('warcinfo', '', 'software: none');

  test.each([
    [
      'not for a frame that differs each time',
      1,
      [[home(0), ...[1, 2, 3].flatMap(loaded('http://ads.test/', 'text/html'))]],
    ],
    ['nor for a beacon', 1, [[home(0), ...[1, 2, 3].flatMap(loaded('/ping', 'text/plain'))]]],
    ['nor for a passing error', 1, [[home(0), response('/', 'Busy', { status: 503, ...at(1) }), home(2)]]],
    [
      'nor for files that were written side by side',
      1,
      [
        [home(0), other(3)],
        [other(1), home(2)],
      ],
    ],
    ['for later files of the same name', 2, [[home(0), other(1)], [home(2)]]],
    ['for files that were joined into one', 2, [[info, home(0), info, home(2)]]],
  ])('%s', async (_, visits, files) => {
    expect((await imported(files.map((records) => fileOf(records)))).result.visits).toBe(visits);
  });
});

test('a link finds the capture whose address a tool has escaped further', async () => {
  const crawl = await imported(
    fileOf([
      response('/early%7C1', about('early')),
      response('/', about('home', '/early|1', '/late?a={b|c}', '/mixed%7C|')),
      response('/late?a=%7Bb%7Cc%7D', about('late')),
      response('/mixed%7C|', about('mixed')),
    ]),
  );

  expect((await crawl.urls()).map(({ url, state, depth }) => [url.slice(SITE.length), state, depth])).toEqual([
    ['/', 'indexed', 0],
    ['/early|1', 'indexed', 1],
    ['/late?a={b|c}', 'indexed', 1],
    ['/mixed%7C|', 'indexed', 1],
  ]);
});

test('no credential or cookie is kept', async () => {
  const secrets = 'Cookie: id=crumbs\r\nAuthorization: Bearer sesame\r\nX-Key: skeleton\r\n';
  const crawl = await imported(
    fileOf([
      record('request', 'http://me:hunter2@archive.test/', `GET / HTTP/1.1\r\nUser-Agent: Ferret\r\n${secrets}\r\n`),
      response('http://me:hunter2@archive.test/', about('home'), {
        head: 'Set-Cookie: id=wafers\r\nX-Auth-Token: minted\r\n',
      }),
      response('/login', about('welcome')),
      record(
        'request',
        '/login',
        'POST /login HTTP/1.1\r\nContent-Type: application/x-www-form-urlencoded\r\n\r\nuser=me&password=swordfish',
      ),
    ]),
  );
  const warc = gunzipSync(readFileSync(await exported(crawl, { what: 'warc' }))).toString();
  await crawl.close();

  const stored = readdirSync(crawl.id).map((name) => readFileSync(join(crawl.id, name), 'latin1'));
  expect(warc).toContain('user-agent: Ferret');
  expect(warc + stored.join()).not.toMatch(/crumbs|sesame|skeleton|hunter2|wafers|minted|swordfish/);
  expect(crawl.result.losses).toMatchObject([{ cause: 'password', url: `${SITE}/login` }]);
});

test('a file that is no archive is refused, and leaves nothing behind', async () => {
  const { service, library } = openService();
  const good = fileOf(response('/', about('home')));
  const folder = join(scratchFolder(), 'crawl');
  const refusals = [
    [fileOf(Buffer.from('WARC is a format.\n')), 'not-an-archive'],
    [fileOf(gzipSync(noise(100_000))), 'not-an-archive'],
    [fileOf([]), 'not-an-archive'],
    [scratchFolder(), 'file-unreadable'],
    [join(scratchFolder(), 'absent'), 'file-unreadable'],
  ] as const;

  for (const [file, code] of refusals)
    await expect(service.importArchives({ files: [good, file], folder })).rejects.toMatchObject({
      code,
      facts: { file },
    });
  await expect(
    service.importArchives({ files: [fileOf(record('warcinfo', '', 'software: none'))] }),
  ).rejects.toMatchObject({ code: 'empty-archive' });

  expect([existsSync(folder), existsSync(join(library, 'crawls')), await service.listCrawls({})]).toEqual([
    false,
    false,
    [],
  ]);
});

test('an import that was killed says so, and the next one takes its place', async () => {
  const [folder, killed] = [join(scratchFolder(), 'crawl'), join(scratchFolder(), 'killed')];
  const service = createService({
    library: scratchFolder(),
    // The files as they are in the middle of an import are what a kill would leave.
    onEvent: (event) =>
      event.type === 'importing' && event.stage === 'storing' && cpSync(folder, killed, { recursive: true }),
  });
  const file = fileOf(response('/', about('home')));
  await service.dispatch('importArchives', { files: [file], folder }).finally(() => service.close());
  const on = openService();

  expect(await on.service.status({ crawl: killed })).toMatchObject({ problem: { code: 'import-unfinished' } });
  const again = await imported(file, { on, folder: killed });
  expect(again.result).toMatchObject({ captures: 1, status: { problem: null } });
  await expect(imported(file, { on, folder: killed })).rejects.toMatchObject({ code: 'folder-has-crawl' });
});

test('an import that is cancelled while it stores leaves no crawl', async () => {
  const library = scratchFolder();
  const service = createService({
    library,
    onEvent: (event) =>
      event.type === 'importing' && event.stage === 'storing' && void service.dispatch('cancelImport', { job: 'a' }),
  });
  const files = [fileOf(Array.from({ length: 100 }, (_, n) => response(`/${n}`, about(`page${n}`))))];

  await expect(service.dispatch('importArchives', { files, job: 'a' })).rejects.toMatchObject({
    code: 'import-cancelled',
  });

  expect(readdirSync(join(library, 'crawls'))).toEqual([]);
  await service.close();
});

describe.skipIf(noConformanceData)("Webrecorder's samples", () => {
  test.each([
    ['example-collection.warc', 'domain', 'http://www.example.com/'],
    ['valid_example_1.wacz', 'domain', 'http://www.example.com/'],
    ['example-resource.warc.gz', 'domain', 'https://example.com/index.html'],
    ['example-iana.warc', 'protocol registries', 'https://www.iana.org/protocols'],
  ])('%s can be searched', async (name, query, url) => {
    const crawl = await imported(conformanceFile(`archives/${name}`));

    expect(crawl.result.losses).toEqual([]);
    expect(await crawl.find(query)).toContain(url);
  });
});

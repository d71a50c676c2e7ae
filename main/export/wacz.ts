// WACZ 1.1.1: a ZIP of a WARC file, its index, a list of pages, and a manifest with the hashes of those.
import { createHash, hash } from 'node:crypto';
import { posix } from 'node:path';
import { Readable, type PassThrough } from 'node:stream';
import { VERSION } from '../../shared/version.ts';
import { rowsOf } from '../model/paging.ts';
import type { Scratch, ScratchTable } from '../model/scratch.ts';
import type { SearchSource } from '../search/index/storage.ts';
import { toAddress } from '../url/canonical.ts';
import { isPost } from '../url/post.ts';
import type { ArchiveSource } from './storage.ts';
import { CDX_NAME, CdxjIndex, WARC_NAME } from './wacz-index.ts';
import { warcRecords } from './warc.ts';

const PAGES_PER_READ = 50;

type WaczSource = ArchiveSource & { search: SearchSource };
type Content = () => AsyncIterable<Buffer> | Iterable<Buffer>;

const jsonLine = (value: object): Buffer => Buffer.from(`${JSON.stringify(value)}\n`);

/** The indexed pages that the WARC holds. `captured` has the time of each URL's latest good capture there. */
async function* pageList({ views, search }: WaczSource, captured: ScratchTable<number>): AsyncGenerator<Buffer> {
  yield jsonLine({ format: 'json-pages-1.0', id: 'pages', title: 'All Pages', hasText: true });
  const readPages = async (after: number): Promise<{ rows: object[]; next: number | null }> => {
    const { rows, next } = await views.urls({ state: 'indexed' }, after, PAGES_PER_READ);
    const texts = await search.textOf(rows.map(({ id }) => id));
    const pages = rows.flatMap(({ id, url, title }) => {
      const at = isPost(url) ? undefined : captured.get(url);
      if (at === undefined) return [];
      const { text, title: indexed } = texts.get(id) ?? {};
      return { id: String(id), url, ts: new Date(at).toISOString(), title: title || indexed || url, text: text ?? '' };
    });
    return { rows: pages, next };
  };
  for await (const page of rowsOf(readPages)) yield jsonLine(page);
}

/** The files in the order in which they must be read, since each describes those before it. */
function filesOf(source: WaczSource, scratch: Scratch): [path: string, content: Content][] {
  const { name: title, roots } = source.policy.config;
  const index = new CdxjIndex(scratch);
  const captured = scratch.table<number>();
  const resources: object[] = [];
  const rootUrls = new Set(roots.map((root) => toAddress(root)?.href));
  let main: { mainPageUrl: string; mainPageDate: string } | undefined;
  let manifest = Buffer.alloc(0);

  async function* warc(): AsyncGenerator<Buffer> {
    let end = 0;
    const records = warcRecords(source, scratch, (capture) => {
      const { url, at, status } = capture.fetch;
      index.add(capture, end - capture.length);
      if (status < 300) captured.set(url, at);
      if (status < 400 && (main ? url === main.mainPageUrl : rootUrls.has(url)))
        main = { mainPageUrl: url, mainPageDate: new Date(at).toISOString() };
    });
    for await (const part of records) {
      end += part.length;
      yield part;
    }
  }

  const listed = (path: string, content: Content): [string, Content] => [
    path,
    async function* () {
      const sha256 = createHash('sha256');
      let bytes = 0;
      for await (const part of content()) {
        sha256.update(part);
        bytes += part.length;
        yield part;
      }
      resources.push({ name: posix.basename(path), path, hash: `sha256:${sha256.digest('hex')}`, bytes });
    },
  ];

  function dataPackage(): Buffer[] {
    const about = { title, created: new Date().toISOString(), software: `Crawldeck/${VERSION}`, ...main };
    const described = { profile: 'data-package', wacz_version: '1.1.1', ...about, resources };
    return [(manifest = Buffer.from(JSON.stringify(described, null, 2)))];
  }

  return [
    listed(`archive/${WARC_NAME}`, warc),
    listed(`indexes/${CDX_NAME}`, () => index.compressedLines()),
    listed('indexes/index.idx', () => [index.blockList()]),
    listed('pages/pages.jsonl', () => pageList(source, captured)),
    ['datapackage.json', dataPackage],
    [
      'datapackage-digest.json',
      () => [jsonLine({ path: 'datapackage.json', hash: `sha256:${hash('sha256', manifest)}` })],
    ],
  ];
}

export async function* waczFile(source: WaczSource): AsyncGenerator<Buffer> {
  const { ZipFile } = (await import('yazl')).default;
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const scratch = source.views.openScratch();
  try {
    zip.on('error', (error: Error) => output.destroy(error));
    for (const [path, content] of filesOf(source, scratch)) {
      // A player reads ranges of the gzipped files, so the ZIP must hold those as they are.
      zip.addReadStreamLazy(path, { compress: path.endsWith('.jsonl') }, (done) => {
        const stream = Readable.from(content(), { objectMode: false, highWaterMark: 2 ** 18 });
        done(
          null,
          stream.on('error', (error) => output.destroy(error)),
        );
      });
    }
    zip.end();
    yield* output as AsyncIterable<Buffer>;
  } finally {
    scratch.close();
  }
}

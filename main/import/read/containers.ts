// Finds the WARC files in what the operator gave: a WARC itself, a WACZ, or a ZIP of those.
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { z } from 'zod';
import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import type { ByteSource, OpenFiles } from './byte-source.ts';
import { bytesOf } from './cursor.ts';

const WARC_ENTRY = /(?:^|\/)archive\/[^/]+$|\.warc(?:\.gz)?$/i;
const PAGE_LIST = /(?:^|\/)pages\/pages\.jsonl$/;
/** macOS adds a file of attributes for each that it puts in a ZIP. */
const ATTRIBUTES = /(?:^|\/)\._[^/]*$/;
/** yauzl's refusal of a name such as `../x`. No entry is ever written under its name, but no honest tool makes these. */
const OUTSIDE_PATH = /^(?:invalid relative|absolute) path: (.{1,200})/s;
const MAX_PAGE_LIST_BYTES = 64 * 2 ** 20;
const ListedPage = z.object({ url: z.string() });

export type Found =
  | { kind: 'warc'; name: string; source: ByteSource }
  | { kind: 'page'; url: string }
  | { kind: 'fault'; name: string; fault: 'cut' | 'damaged'; offset: number };

class SourceReader extends yauzl.RandomAccessReader {
  constructor(private readonly source: ByteSource) {
    super();
  }

  override _readStreamForRange(offset: number, end: number): Readable {
    const extent = { source: this.source.id, isGzip: false, offset, skip: 0, length: end - offset };
    return Readable.from(bytesOf(this.source, extent), { objectMode: false });
  }
}

/** A stored entry is read in place. Of a compressed one that is damaged, the start is still of use. */
async function contentOf(files: OpenFiles, source: ByteSource, zip: ZipFile, entry: Entry): Promise<ByteSource> {
  if (entry.compressionMethod === 0 && !entry.isEncrypted()) {
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    return source.slice(fileDataStart, entry.compressedSize);
  }
  const stream = await zip.openReadStreamPromise(entry);
  async function* readable(): AsyncGenerator<Buffer> {
    try {
      yield* stream as AsyncIterable<Buffer>;
    } catch {
      await files.pause();
    }
  }
  return files.spool(readable());
}

async function* listedPages(zip: ZipFile, entry: Entry): AsyncGenerator<Found> {
  if (entry.uncompressedSize > MAX_PAGE_LIST_BYTES) return;
  try {
    for await (const line of createInterface({ input: await zip.openReadStreamPromise(entry) })) {
      const url = line.trim() && ListedPage.safeParse(JSON.parse(line)).data?.url;
      if (url) yield { kind: 'page', url };
    }
  } catch {
    // The list only suggests start URLs. The records say all else.
  }
}

export async function* warcFilesIn(
  files: OpenFiles,
  name: string,
  source: ByteSource,
  isNested = false,
): AsyncGenerator<Found> {
  if (source.read(0, 4).toString('latin1') !== 'PK\x03\x04') return yield { kind: 'warc', name, source };
  const entries: Entry[] = [];
  let zip: ZipFile;
  try {
    zip = await yauzl.fromRandomAccessReaderPromise(new SourceReader(source), source.size, { autoClose: false });
    for await (const entry of zip.eachEntry()) if (!ATTRIBUTES.test(entry.fileName)) entries.push(entry);
  } catch (error) {
    const path = OUTSIDE_PATH.exec(messageOf(error))?.[1];
    if (path) throw new CrawldeckError('archive-path', { file: name, path });
    // A ZIP lists its files at its end. A WACZ stores its records as they are, so they can be found without the list.
    yield { kind: 'fault', name, fault: 'cut', offset: source.size };
    const header = source.read(0, 30);
    const start = header.length < 30 ? 0 : 30 + header.readUInt16LE(26) + header.readUInt16LE(28);
    return yield { kind: 'warc', name, source: source.slice(start, Infinity) };
  }
  // Before any is unpacked. yauzl holds each entry to the size that it states.
  for (const { uncompressedSize, compressedSize } of entries)
    files.limit.count(Math.max(uncompressedSize, compressedSize));
  for (const entry of entries) {
    const { fileName, relativeOffsetOfLocalHeader: offset } = entry;
    const isWacz = !isNested && /\.wacz$/i.test(fileName);
    if (PAGE_LIST.test(fileName)) yield* listedPages(zip, entry);
    if (!isWacz && !WARC_ENTRY.test(fileName)) continue;
    const content = await contentOf(files, source, zip, entry).catch((error: NodeJS.ErrnoException) => {
      if (error.syscall || error.name === 'AbortError') throw error;
      return undefined;
    });
    if (content?.size !== entry.uncompressedSize) yield { kind: 'fault', name, fault: 'damaged', offset };
    if (content && isWacz) yield* warcFilesIn(files, `${name}/${fileName}`, content, true);
    else if (content) yield { kind: 'warc', name: `${name}/${fileName}`, source: content };
  }
}

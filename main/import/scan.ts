// The first pass: reads every record of every file into the catalog. Nothing is stored yet.
import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { z } from 'zod';
import type { ImportProgress } from '../../shared/import.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { ALIAS_FIELD, ArchivedCrawl, ArchivedVerdict, CRAWL_FIELD, VERDICTS_URI } from '../model/warc-fields.ts';
import type { ScratchTable } from '../model/scratch.ts';
import { originOf, toAddress } from '../url/canonical.ts';
import { systemMessage } from '../util/file-errors.ts';
import { captureOf, type Capture, type RecordContext } from './capture.ts';
import type { Catalog } from './catalog.ts';
import type { ByteSource, OpenFiles } from './read/byte-source.ts';
import { warcFilesIn } from './read/containers.ts';
import { bytesOf } from './read/cursor.ts';
import { warcRecordsIn, withoutBrackets, type WarcRecord } from './read/warc-records.ts';

const MAX_NOTES_BYTES = 16 * 2 ** 20;
const MAX_LISTED_SITES = 1000;
const CAPTURE_TYPES = ['response', 'revisit', 'resource'];

const typeOf = ({ fields }: WarcRecord): string => fields.get('warc-type') ?? '';
const field = ({ fields }: WarcRecord, name: string): string | undefined => withoutBrackets(fields.get(name));

function parsed<Value>(schema: z.ZodType<Value>, json: string): Value | undefined {
  try {
    return schema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}

/** Tools write a request just before its answer, or just after. */
function belongTogether(request: WarcRecord, answer: WarcRecord): boolean {
  if (typeOf(request) !== 'request' || !CAPTURE_TYPES.includes(typeOf(answer))) return false;
  if (field(request, 'warc-target-uri') !== field(answer, 'warc-target-uri')) return false;
  const named = field(request, 'warc-concurrent-to');
  return [undefined, field(answer, 'warc-record-id')].includes(named) || answer.fields.has('warc-concurrent-to');
}

class Scanner {
  /** A conversion stands for its URL only if nothing else does, as in a file of extracted text. */
  private readonly conversions: ScratchTable<Capture>;
  private context: RecordContext = { file: '', run: 0, isOwn: false, at: Date.now() };

  constructor(
    private readonly files: OpenFiles,
    private readonly catalog: Catalog,
  ) {
    this.conversions = catalog.scratch.table();
  }

  /** Returns whether it has any record, whole or not. */
  async readWarc(file: string, source: ByteSource, onOffset: (offset: number) => void): Promise<boolean> {
    this.context = { ...this.context, file, run: this.context.run + 1, isOwn: false };
    let hasRecords = false;
    let waiting: WarcRecord | undefined;
    for await (const record of warcRecordsIn(this.files, source)) {
      onOffset(record.offset);
      if ('fault' in record) {
        const { fault: cause, offset, url } = record;
        hasRecords ||= url !== undefined;
        this.catalog.lose({ cause, file, offset, url: toAddress(url ?? '')?.href ?? null });
        continue;
      }
      hasRecords = true;
      const before = waiting;
      waiting = undefined;
      if (before && belongTogether(before, record)) await this.take(record, before);
      else if (before && belongTogether(record, before)) await this.take(before, record);
      else {
        if (before) await this.take(before);
        waiting = record;
      }
    }
    if (waiting) await this.take(waiting);
    return hasRecords;
  }

  finish(): void {
    for (const [key, capture] of this.conversions.entries())
      if (this.catalog.ordersOf(key).next().done) this.catalog.add(capture, undefined);
  }

  private async take(record: WarcRecord, request?: WarcRecord): Promise<void> {
    const { catalog } = this;
    const type = typeOf(record);
    if (type === 'warcinfo') return this.takeInfo(record);
    if (type === 'metadata' && field(record, 'warc-target-uri') === VERDICTS_URI) return this.takeVerdicts(record);
    if (record.fields.has(ALIAS_FIELD.toLowerCase()) || !(type === 'conversion' || CAPTURE_TYPES.includes(type)))
      return;
    const isDom = type === 'conversion' && /html/i.test(field(record, 'content-type') ?? '');
    if (isDom && catalog.addDom(field(record, 'warc-refers-to') ?? '', record.block)) return;
    const capture = captureOf(record, request, this.context);
    if (!capture) return;
    if ('cause' in capture) return catalog.lose(capture);
    this.context.at = capture.at;
    if (type === 'conversion') this.conversions.set(capture.url.key, capture);
    else catalog.add(capture, field(record, 'warc-record-id'));
  }

  private async takeInfo(record: WarcRecord): Promise<void> {
    const lines = await this.linesOf(record);
    const json = lines.find((line) => line.startsWith(`${CRAWL_FIELD}:`))?.slice(CRAWL_FIELD.length + 1);
    const crawl = parsed(ArchivedCrawl, json ?? '');
    if (crawl) this.catalog.crawls.push(crawl);
    // Release 0.1.0 did not say where its crawl and its visits began, so that is worked out as for any other tool.
    this.context = { ...this.context, run: this.context.run + 1, isOwn: crawl !== undefined };
  }

  private async takeVerdicts(record: WarcRecord): Promise<void> {
    for (const line of await this.linesOf(record)) {
      const verdict = parsed(ArchivedVerdict, line);
      const key = verdict && toAddress(verdict.url)?.key;
      if (key) this.catalog.verdicts.set(key, verdict);
    }
  }

  private async linesOf({ block }: WarcRecord): Promise<string[]> {
    if (block.length > MAX_NOTES_BYTES) return [];
    return (await buffer(bytesOf(this.files.source(block.source), block))).toString().split('\n');
  }
}

function open(files: OpenFiles, path: string): ByteSource {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error(stats.isDirectory() ? 'it is a folder' : 'it is not a regular file');
    return files.open(path);
  } catch (error) {
    throw new CrawldeckError('file-unreadable', { file: path, detail: systemMessage(error) });
  }
}

/** Throws for a file that cannot be read or is no archive. */
export async function scanArchives(
  paths: string[],
  files: OpenFiles,
  catalog: Catalog,
  onProgress: (progress: ImportProgress) => void,
): Promise<void> {
  const sources = [...new Set(paths)].map((path) => ({ path, source: open(files, path) }));
  const total = sources.reduce((bytes, { source }) => bytes + source.size, 0);
  const scanner = new Scanner(files, catalog);
  let done = 0;
  onProgress({ stage: 'reading', done, total });
  for (const { path, source } of sources) {
    const end = done + source.size;
    let isArchive = false;
    for await (const found of warcFilesIn(files, basename(path), source)) {
      if (found.kind === 'fault')
        catalog.lose({ cause: found.fault, file: found.name, offset: found.offset, url: null });
      else if (found.kind === 'page') {
        const { listedPages } = catalog;
        const address = listedPages.size < MAX_LISTED_SITES && toAddress(found.url);
        if (address && !listedPages.has(originOf(address.key))) listedPages.set(originOf(address.key), address.href);
      } else {
        const onOffset = (offset: number): void =>
          onProgress({ stage: 'reading', done: Math.min(done + offset, end), total });
        if (await scanner.readWarc(found.name, found.source, onOffset)) isArchive = true;
        done += found.source.size;
      }
    }
    if (!isArchive) throw new CrawldeckError('not-an-archive', { file: path });
    done = end;
  }
  scanner.finish();
}

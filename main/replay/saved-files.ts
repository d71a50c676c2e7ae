// Every page and file that a crawl can show, for the jobs that go through all of them.
import type { HeaderList } from '../../shared/urls.ts';
import { rowsOf, type Paged } from '../model/paging.ts';
import { decodeBody } from '../page/decode.ts';
import { isDownload } from '../page/file-name.ts';
import { contentTypeOf, isOtherKnownType, isScript, isStylesheet, mediaTypeOf, sniffFormat } from '../page/sniff.ts';
import { decompress } from '../util/compression.ts';
import type { Lookup } from './lookup.ts';
import type { ReplayCapture, ReplaySource, ReplayViews } from './storage.ts';

const FETCHES_PER_READ = 500;
/** A larger page, style sheet or script is treated as any other file: its addresses are not read. */
const MAX_TEXT_BYTES = 32 * 2 ** 20;

export interface SavedSource extends ReplaySource {
  views: ReplayViews & {
    fetches(after: number, limit: number): Promise<Paged<{ url: string; key: string; status: number }>>;
  };
}

export type FileKind = 'html' | 'xhtml' | 'svg' | 'css' | 'script' | 'other';

/** The capture that answers each URL, in the order of the crawl. Blocked and `noarchive` ones are left out. */
export async function* savedCaptures({ views }: SavedSource, lookup: Lookup): AsyncGenerator<ReplayCapture> {
  const seen = new Set<string>();
  for await (const { url, key, status } of rowsOf((after) => views.fetches(after, FETCHES_PER_READ))) {
    if (status >= 300 || seen.has(key)) continue;
    seen.add(key);
    const answer = await lookup.answer({ key, href: url });
    if (answer.kind === 'capture' && answer.capture.key === key) yield answer.capture;
  }
}

export async function* partsOfBody(views: ReplayViews, checksum: string | null): AsyncGenerator<Buffer> {
  for (let position = 0, part; checksum !== null && (part = await views.bodyPart(checksum, position)); position++)
    yield decompress(part);
}

export async function readBody(views: ReplayViews, checksum: string | null): Promise<Buffer> {
  const parts = [];
  for await (const part of partsOfBody(views, checksum)) parts.push(part);
  return Buffer.concat(parts);
}

/** By its declared type, unless its first bytes plainly say otherwise. */
export async function kindOf(views: ReplayViews, { url, headers, body, bytes }: ReplayCapture): Promise<FileKind> {
  const contentType = contentTypeOf({ headers });
  const type = mediaTypeOf(contentType);
  if (bytes > MAX_TEXT_BYTES) return 'other';
  if (isStylesheet(contentType, url)) return 'css';
  if (isScript(contentType, url)) return 'script';
  if (type === 'image/svg+xml') return 'svg';
  if (isOtherKnownType(type) || isDownload(headers)) return 'other';
  const first = await partsOfBody(views, body).next();
  const format = sniffFormat(first.done ? Buffer.alloc(0) : first.value, contentType);
  return format === 'html' || format === 'xhtml' ? format : 'other';
}

/** A style sheet or a script that names no encoding, and is not UTF-8, is in that of the page which loads it. */
export function decodeCode(body: Buffer, headers: HeaderList, pageEncoding?: string): string {
  const declared = /charset=[^;]+/i.exec(contentTypeOf({ headers }) ?? '')?.[0];
  const ownLabel = /^@charset "([\w-]+)";/.exec(body.toString('latin1', 0, 100))?.[1];
  const read = decodeBody(body, `text/plain; ${declared ?? (ownLabel ? `charset=${ownLabel}` : '')}`);
  return read.isGuess && pageEncoding ? decodeBody(body, `text/plain; charset=${pageEncoding}`).text : read.text;
}

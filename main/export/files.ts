// One stored body as a file: what to show of it, what to call it on disk, and its bytes.
import type { Facts } from '../../shared/codes/phrases.ts';
import type { FileChunk, FileInfo } from '../../shared/files.ts';
import { safeFileName, splitEnding } from '../../shared/safe-file-name.ts';
import type { HeaderList } from '../../shared/urls.ts';
import { fileNameOf, givenFileName } from '../page/file-name.ts';
import { contentTypeOf, mediaTypeOf } from '../page/sniff.ts';
import { decompress } from '../util/compression.ts';
import type { ExportViews } from './storage.ts';

export interface StoredResponse {
  /** Of its URL, as `evidence` is. */
  id: number;
  url: string;
  evidence: Facts | null;
  fetch: number;
  bytes: number;
  headers: HeaderList;
  /** Of the body. Null where none is kept. */
  checksum: string | null;
}

export interface FileViews {
  /** The latest version, or the one that this fetch brought. */
  storedResponse(key: string, fetch?: number): Promise<StoredResponse | null>;
  linkingPage(id: number): Promise<FileInfo['attachedTo']>;
}

/** The endings of a script, which say nothing of what it sent. */
const SCRIPT_ENDING = /^(?:\.(?:do|es|php\d?|aspx?|ashx|jspx?|cgi|pl|act|action))?$/i;
const ENDING_OF_TYPE: Record<string, string> = { 'text/html': 'html', 'text/plain': 'txt', 'image/jpeg': 'jpg' };

/** Release 0.1.0 noted no format, and PDF was its only one. */
function formatOf({ evidence, headers }: StoredResponse): string | null {
  if (typeof evidence?.fileType === 'string') return evidence.fileType;
  return /pdf$/.test(mediaTypeOf(contentTypeOf({ headers }))) ? 'pdf' : null;
}

/** Null for a web page, and for what else has neither a format of its own nor a name from the server. */
export async function describeFile(views: FileViews, response: StoredResponse): Promise<FileInfo | null> {
  const { id, url, headers, evidence, bytes } = response;
  const type = formatOf(response);
  if (type === null && evidence?.fileName === undefined && evidence?.formats === undefined) return null;
  return {
    name: fileNameOf(url, headers),
    type,
    bytes: bytes || null,
    saveAs: nameOnDisk(response),
    attachedTo: await views.linkingPage(id),
  };
}

/** Its own name if it has one. `download.do` gets the ending of what it sent. Null if no body is kept. */
export function nameOnDisk(response: StoredResponse): string | null {
  const { url, headers, checksum } = response;
  if (checksum === null) return null;
  const name = fileNameOf(url, headers) || 'index';
  const [stem, ending] = splitEnding(name);
  const type = mediaTypeOf(contentTypeOf({ headers }));
  const better =
    formatOf(response) ?? ENDING_OF_TYPE[type] ?? /^(?:image|video|audio)\/([a-z\d]{3,4})\b/.exec(type)?.[1];
  const lacksEnding = givenFileName(headers) ? ending === '' : SCRIPT_ENDING.test(ending);
  return safeFileName(better && lacksEnding ? `${stem}.${better}` : name);
}

/** `part` counts from 0. The bytes are as the server sent them, and not what rendering made of them. */
export async function readFilePart(
  views: ExportViews,
  { checksum, fetch }: StoredResponse,
  part: number,
): Promise<FileChunk | null> {
  const packed = checksum === null ? null : await views.bodyPart(checksum, part);
  if (!packed && (part === 0 || checksum === null)) return null;
  const text = packed ? decompress(packed).toString('base64') : '';
  return { text, encoding: 'base64', next: packed ? part + 1 : null, fetch };
}

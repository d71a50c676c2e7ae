import { signatureOf, withoutLeadingBlanks } from '../../page/documents/signature.ts';
import { givenFileName, isDownload } from '../../page/file-name.ts';
import { isPackage, mayBeDocument } from '../../page/formats/hints.ts';
import { isJsonFeed } from '../../page/sniff.ts';
import type { IncomingHttpHeaders } from 'node:http';
import { isAttachmentFormat, isReadablePath, isReadableType } from '../../page/formats/parse-body.ts';
import { MAX_ROBOTS_BYTES, MAX_SITEMAP_BYTES } from '../../page/limits.ts';
import {
  contentTypeOf,
  isGzip,
  isOtherKnownType,
  isScript,
  isStylesheet,
  mediaTypeOf,
  startsLikeDocument,
} from '../../page/sniff.ts';
import { peek } from './decompress.ts';
import type { FetchRequest, FetchResponse } from './types.ts';

export const MAX_ERROR_BODY_BYTES = 256 * 1024;
export const SNIFF_BYTES = 1024;

/** How much of a body to download. */
export interface BodyPlan {
  limit: number;
  /** Past the limit, `whole` fails and `start` is cut. `optional` is cut too, and no fault in it fails the fetch. */
  need: 'whole' | 'start' | 'optional';
  /** Where the content type is missing, vague or made up, the first bytes decide whether to go on. */
  accepts?: (start: Buffer) => boolean;
  /** It is sent as a download, and so is no page. */
  isFile?: boolean;
  /** Its type or its name is that of an office document or an archive. */
  isDocument?: boolean;
}

/** Undefined where the body is not downloaded, as for an image: the headers are all that is recorded. */
export function planBody(
  { purpose, stylesheets, fileSink }: Pick<FetchRequest, 'purpose' | 'stylesheets' | 'fileSink'>,
  url: URL,
  { status, headers }: Pick<FetchResponse, 'status' | 'headers'>,
  maxBytes: number,
): BodyPlan | undefined {
  const contentType = contentTypeOf({ headers });
  if (status === 204 || status === 304) return undefined;
  const isSuccess = status >= 200 && status < 300;
  if (isSuccess && purpose === 'robots') return { limit: MAX_ROBOTS_BYTES, need: 'start' };
  if (isSuccess && purpose === 'sitemap') return { limit: MAX_SITEMAP_BYTES, need: 'whole' };

  const plan: BodyPlan = isSuccess
    ? { limit: maxBytes, need: 'whole' }
    : { limit: Math.min(maxBytes, MAX_ERROR_BODY_BYTES), need: 'optional' };
  if (purpose === 'resource' || (stylesheets && isStylesheet(contentType, url.pathname))) return plan;
  if (isSuccess && fileSink && isScript(contentType, url.pathname)) return plan;
  if (purpose === 'check') return undefined;
  const type = mediaTypeOf(contentType);
  const name = givenFileName(headers) || url.pathname;
  const isClaimed = isReadableType(type) || (isReadablePath(name) && type !== '' && !isOtherKnownType(type));
  if (isClaimed || isJsonFeed(type, url.href))
    return { ...plan, isFile: isDownload(headers), isDocument: isAttachmentFormat(type, name) };
  const isReadable = (start: Buffer): boolean =>
    startsLikeText(start) || (startsLikeFile(start) && !isPackage(url.pathname, headers));
  if (type === '') return { ...plan, accepts: (start) => isReadable(start) || !isBinary(start) };
  if (!isOtherKnownType(type)) return { ...plan, accepts: isReadable };
  return isSuccess && mayBeDocument(url.pathname, headers) ? { ...plan, accepts: startsLikeFile } : undefined;
}

/** Whether the first bytes are those of a PDF, or of a container that documents come in. */
export function startsLikeFile(start: Buffer): boolean {
  return signatureOf(start) !== undefined || withoutLeadingBlanks(start).toString('latin1', 0, 5) === '%PDF-';
}

/** Whether the body is saved as a file. Markup is parsed instead, and a live stream would never end. */
export function isFileToKeep(plan: BodyPlan | undefined, headers: IncomingHttpHeaders): boolean {
  const type = headers['content-type'] ?? '';
  if (/event-stream|x-mixed-replace/i.test(type) || Object.keys(headers).some((name) => name.startsWith('icy-')))
    return false;
  // A plan that sniffs has not seen the body yet, and `vnd.openxmlformats` is no markup.
  return plan === undefined || plan.accepts !== undefined || !/html|css|[/+]xml$/.test(mediaTypeOf(type));
}

/** We never ask for a range. Some file servers answer 206 all the same, which is fine if it covers the whole body. */
export function isPartialContent(status: number, contentRange = ''): boolean {
  if (status !== 206) return false;
  const [, last, length] = /^bytes[ =]0-(\d+)\/(\d+)$/i.exec(contentRange) ?? [];
  return Number(last) + 1 !== Number(length);
}

function startsLikeText(start: Buffer): boolean {
  const bytes = isGzip(start) ? peek(start, ['gzip', 'gzip']) : start;
  return bytes !== null && startsLikeDocument(bytes);
}

function isBinary(start: Buffer): boolean {
  const isUtf16 = /^(\xff\xfe|\xfe\xff)/.test(start.toString('latin1', 0, 2));
  return !isUtf16 && start.subarray(0, SNIFF_BYTES).includes(0);
}

import type { IncomingHttpHeaders } from 'node:http';
import { isStylesheet } from '../../page/format.ts';
import { MAX_SITEMAP_BYTES } from '../../page/limits.ts';
import { MAX_ROBOTS_BYTES } from '../robots/decode.ts';
import { isGzip, peek } from './decompress.ts';
import type { FetchRequest } from './types.ts';

export const MAX_ERROR_BODY_BYTES = 256 * 1024;
export const SNIFF_BYTES = 1024;

/** How much of a body to download. */
export interface BodyPlan {
  limit: number;
  /** `whole`: past the limit it fails. `start`: it is cut there. `optional`: it is cut, and nothing about it can fail. */
  need: 'whole' | 'start' | 'optional';
  /** Where the headers leave it open, the first bytes decide whether to go on. */
  accepts?: (start: Buffer) => boolean;
}

const TEXT_TYPE = /^(text\/(html|plain|xml)|application\/(xhtml\+xml|(x-)?pdf|xml|(x-)?(rss|atom|rdf)\+xml))$/;
const VAGUE_TYPE = /^\w+\/(octet-stream|(x-)?(gzip|gunzip|download)|force-download|unknown)$/;
const TEXT_PATH = /\.(pdf|x?html?|txt|rss|atom|xml|xml\.gz)$|sitemap[^/]{0,100}\.gz$/i;
const TEXT_START = /^(\xef\xbb\xbf)?\s*(%PDF-|<(\?xml|!doctype html|html|head|urlset|sitemapindex|rss|feed)\b)/i;

/** Undefined where the answer is recorded from its headers alone. */
export function planBody(
  { purpose, stylesheets }: FetchRequest,
  url: URL,
  status: number,
  contentType: string | undefined,
  maxBytes: number,
): BodyPlan | undefined {
  if (status === 204 || status === 304) return undefined;
  const isSuccess = status >= 200 && status < 300;
  if (isSuccess && purpose === 'robots') return { limit: MAX_ROBOTS_BYTES, need: 'start' };
  if (isSuccess && purpose === 'sitemap') return { limit: MAX_SITEMAP_BYTES, need: 'whole' };

  const plan: BodyPlan = isSuccess
    ? { limit: maxBytes, need: 'whole' }
    : { limit: Math.min(maxBytes, MAX_ERROR_BODY_BYTES), need: 'optional' };
  if (purpose === 'resource' || (stylesheets && isStylesheet(contentType, url.pathname))) return plan;
  if (purpose === 'check') return undefined;
  const type = /[\w.+-]+\/[\w.+-]+/.exec(contentType?.slice(0, 200) ?? '')?.[0].toLowerCase();
  if (type === undefined) return { ...plan, accepts: (start) => startsLikeText(start) || !isBinary(start) };
  if (TEXT_TYPE.test(type)) return plan;
  if (!VAGUE_TYPE.test(type)) return undefined;
  return TEXT_PATH.test(url.pathname) ? plan : { ...plan, accepts: startsLikeText };
}

/** Whether a keeper gets the body: not markup that is to be read, and not a broadcast, which has no end. */
export function isFileToKeep(plan: BodyPlan | undefined, headers: IncomingHttpHeaders): boolean {
  const type = headers['content-type'] ?? '';
  if (/event-stream|x-mixed-replace/i.test(type) || Object.keys(headers).some((name) => name.startsWith('icy-')))
    return false;
  return plan === undefined || !/^[^;]*(html|xml|css)/i.test(type);
}

function startsLikeText(start: Buffer): boolean {
  const bytes = isGzip(start) ? peek(start, ['gzip', 'gzip']) : start;
  return TEXT_START.test(bytes.toString('latin1', 0, SNIFF_BYTES));
}

function isBinary(start: Buffer): boolean {
  const isUtf16 = /^(\xff\xfe|\xfe\xff)/.test(start.toString('latin1', 0, 2));
  return !isUtf16 && start.subarray(0, SNIFF_BYTES).includes(0);
}

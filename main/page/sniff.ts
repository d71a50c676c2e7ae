import { headerValues } from '../util/headers.ts';
import type { ReadTask } from './page.ts';

/** What the type and first bytes show. `xml` and `gzip` are parsed only if they turn out to be sitemaps. */
export type SniffedFormat = 'html' | 'xhtml' | 'text' | 'xml' | 'gzip' | 'pdf' | 'other';

const MAX_SNIFFED_BYTES = 2048;
/** Types that truly name something which is no page. Any other may be vague or made up, such as `force-download`. */
const OTHER_KNOWN_TYPE =
  /^(?:image|audio|video|font|model|multipart)\/|^text\/(?:css|event-stream|calendar|vcard)$|(?:json|script|wasm|[/-]zip|zip-compressed|tar|rar|rar-compressed|7z-compressed|bzip2|xz|msword)$|\/vnd\.(?!.*html).*\+xml$/;
const PLAIN_TEXT = /^text\/(?:plain|(?:x-)?markdown|x-rst|csv|tab-separated-values)$/;
const HTML_START =
  /^<(?:!doctype html|html|head|body|title|meta|script|style|link|div|table|h[1-6]|p|a|br|frameset)[\s>]/i;
/** JSON Feed 1.0 was served as plain JSON, like any other data: WordPress names such an `alternate` on every page. */
const JSON_FEED_ADDRESS = /(?:feed[^/?#]{0,100}\.json|feeds?[/=]json\/?)(?:$|[?&#])/i;
const SITEMAP_START = /^<(?:[\w-]+:)?(?:urlset|sitemapindex|rss|feed|RDF)[\s>]/;
// eslint-disable-next-line no-control-regex
const BINARY = /[\x00-\x08\x0e-\x1a\x1c-\x1f]/g;
/** A stray control byte does not make a page binary. Compressed data has about 10% of them. */
const MAX_BINARY_SHARE = 0.04;

export function contentTypeOf({ headers }: Pick<ReadTask, 'headers'>): string | null {
  return headerValues(headers, 'content-type').at(-1) ?? null;
}

/** In lower case, without parameters. Empty where the header holds no type, as in `charset=utf-8`. */
export function mediaTypeOf(contentType: string | null): string {
  return /[\w.+-]+\/[\w.+-]+/.exec(contentType?.slice(0, 200) ?? '')?.[0].toLowerCase() ?? '';
}

export function isOtherKnownType(type: string): boolean {
  return OTHER_KNOWN_TYPE.test(type);
}

/** Servers that do not know CSS call it plain text, or nothing. */
export function isStylesheet(contentType: string | null | undefined, address: string): boolean {
  const type = contentType ?? '';
  if (/^\s*text\/css/i.test(type)) return true;
  return /\.css($|\?)/i.test(address) && /^\s*($|text\/plain)|octet-stream/i.test(type);
}

export function isScript(contentType: string | null | undefined, address: string): boolean {
  const type = contentType ?? '';
  if (/^\s*(?:text|application)\/(?:x-)?(?:java|ecma)script/i.test(type)) return true;
  return /\.m?js($|\?)/i.test(address) && /^\s*($|text\/plain)|octet-stream/i.test(type);
}

export const isJsonFeed = (type: string, address: string): boolean =>
  type.startsWith('application/feed+json') || (type.startsWith('application/json') && JSON_FEED_ADDRESS.test(address));

export function isGzip(body: Uint8Array): boolean {
  return body[0] === 0x1f && body[1] === 0x8b;
}

/** Whether the first bytes of a body of no known type show a document, or only the blank lines before one. */
export function startsLikeDocument(firstBytes: Uint8Array): boolean {
  const start = startOf(firstBytes, null);
  if (start === '') return firstBytes.length > 0;
  return /^(?:%PDF-|<!--|<\?xml)/i.test(start) || HTML_START.test(start) || SITEMAP_START.test(start);
}

const hasBinaryShare = (start: string): boolean =>
  (start.match(BINARY)?.length ?? 0) > Math.max(2, MAX_BINARY_SHARE * start.length);

export const isBinary = (body: Uint8Array, contentType: string | null): boolean =>
  hasBinaryShare(startOf(body, contentType));

/** By the declared type, unless the first bytes plainly say otherwise. */
export function sniffFormat(body: Uint8Array, contentType: string | null): SniffedFormat {
  if (isGzip(body)) return 'gzip';
  const type = mediaTypeOf(contentType);
  const start = startOf(body, contentType);
  if (type === 'application/pdf' && !start.startsWith('<')) return 'pdf';
  if (start.startsWith('%PDF-')) return 'pdf';
  if (hasBinaryShare(start)) return 'other';
  const root = start.replace(/^(?:<\?[^>]*>\s*|<!--.*?-->\s*|<!DOCTYPE (?!html)[^>]*>\s*)+/is, '');
  if (SITEMAP_START.test(root)) return 'xml';
  if (type === 'text/html') return 'html';
  if (type === 'application/xhtml+xml') return 'xhtml';
  if (/[/+]xml$/.test(type)) return /^<(?:!doctype html|html)[\s>]/i.test(root) ? 'xhtml' : 'xml';
  if (PLAIN_TEXT.test(type)) return 'text';
  if (isOtherKnownType(type)) return 'other';
  if (HTML_START.test(root)) return 'html';
  return start.startsWith('<?xml') ? 'xml' : start.startsWith('<') ? 'html' : 'text';
}

/** The first bytes as Latin-1. UTF-16 loses its zero bytes, so that `<html` is found in it too. */
function startOf(body: Uint8Array, contentType: string | null): string {
  const start = Buffer.from(body.buffer, body.byteOffset, Math.min(body.byteLength, MAX_SNIFFED_BYTES)).toString(
    'latin1',
  );
  const isUtf16 = /^(?:\xff\xfe|\xfe\xff)/.test(start) || /utf-16/i.test(contentType ?? '');
  // eslint-disable-next-line no-control-regex
  const narrow = isUtf16 ? start.replace(/[\x00-\x1f]/g, '') : start;
  return narrow.replace(/^(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)/, '').trimStart();
}

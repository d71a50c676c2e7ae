// The headers of a replayed response. The site's policies, cookies, preloads and reports are not among them.
import type { HeaderList } from '../../shared/urls.ts';
import { decodeBody } from '../page/decode.ts';
import { contentTypeOf, mediaTypeOf, sniffFormat } from '../page/sniff.ts';

/** An API's own `x-` headers may hold the number of pages of a list. */
const KEPT =
  /^(?:content-(?:language|disposition)|refresh|x-(?!frame|content-|dns|xss|webkit|robots|archive|permitted)[\w-]+)$/;
const HEADER_VALUE = /^[\t\x20-\x7e\x80-\xff]*$/;
/** Shown even if the site sent it as an attachment. */
const VIEWABLE = /^(?:image|video|audio)\/|^application\/pdf$/;
const VAGUE = /^(?:|text\/html|.*(?:octet-stream|download|unknown).*)$/;

/** `start` is the first part of the body. */
function contentTypeFor(declared: string | null, start: Buffer): string {
  const type = mediaTypeOf(declared);
  const format = VAGUE.test(type) ? sniffFormat(start, declared) : undefined;
  if (format === 'pdf') return 'application/pdf';
  if (format === 'other' || format === 'gzip') return 'application/octet-stream';
  const shown = type || (format === 'html' ? 'text/html' : 'text/plain');
  // A browser knows neither a label such as `cp949` nor, for certain, the encoding of a page that names none.
  const isNamed = /charset\s*=/i.test(declared ?? '');
  const isPage = /^(?:text\/(?:html|plain)|application\/xhtml\+xml)$/.test(shown);
  return isNamed || isPage ? `${shown}; charset=${decodeBody(start, declared).encoding}` : shown;
}

export function contentHeaders(headers: HeaderList, start: Buffer): HeaderList {
  const type = contentTypeFor(contentTypeOf({ headers }), start);
  const kept = headers.flatMap(([written, value]): HeaderList => {
    const name = written.toLowerCase();
    if (!KEPT.test(name) || !HEADER_VALUE.test(value)) return [];
    const isViewable = name === 'content-disposition' && VIEWABLE.test(type);
    return [[name, isViewable ? value.replace(/^\s*attachment/i, 'inline') : value]];
  });
  return [['content-type', type], ...kept];
}

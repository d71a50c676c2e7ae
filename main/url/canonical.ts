import type { Address } from './address.ts';
import { isPost, isVolatileField } from './post.ts';
import { isTrackingParameter } from './tracking.ts';

const ESCAPE = /%[0-9a-f]{2}/gi;
const STRAY_PERCENT = /%(?![0-9a-f]{2})/i;
const UNRESERVED = /[\w.~-]/;
/** Far above any real host name. The URL parser takes quadratic time over a long one that is not ASCII. */
const MAX_AUTHORITY_CHARS = 4096;

function hasOverlongHost(text: string): boolean {
  const authority = /^(?:[a-z]+:[/\\]*|[/\\]{2,})([^/\\?#]*)/i.exec(text.replace(/[\0- ]/g, ''))?.[1] ?? '';
  return authority.length - authority.lastIndexOf('@') > MAX_AUTHORITY_CHARS;
}

/** Resolves as a browser does. Null unless the result is an http or https URL. */
export function toAddress(text: string, base?: string): Address | null {
  if (text.length > MAX_AUTHORITY_CHARS && hasOverlongHost(text)) return null;
  const url = URL.parse(text, base);
  if (!url || (url.protocol !== 'http:' && url.protocol !== 'https:')) return null;
  if (url.username || url.password) url.username = url.password = '';
  const href = withoutFragment(url.href);
  return { href, key: canonicalFormOf(href) };
}

export function withoutFragment(text: string): string {
  const hash = text.indexOf('#');
  return hash < 0 ? text : text.slice(0, hash);
}

/** `https://example.org:8443`, of a canonical URL or an `href`. */
export function originOf(key: string): string {
  const path = key.indexOf('/', 'https://'.length);
  return path < 0 ? key : key.slice(0, path);
}

/** `example.org` or `[::1]`, of a canonical URL or an `href`. */
export function hostnameOf(key: string): string {
  const host = originOf(key).slice(key.indexOf(':') + '://'.length);
  const colon = host.lastIndexOf(':');
  return colon < 0 || host.endsWith(']') ? host : host.slice(0, colon);
}

/** The URL parser has already folded the scheme, host, port and dot segments. */
function canonicalFormOf(href: string): string {
  const mark = href.indexOf('?');
  if (mark < 0) return normalizeEscapes(href);
  const path = normalizeEscapes(href.slice(0, mark));
  const query = href.slice(mark + 1);
  const kept = withoutRedundantParameters(query);
  return kept === '' && query !== '' ? path : `${path}?${kept}`;
}

/** `%7e` is `~` and `%2f` is `%2F` (RFC 3986 6.2.2). With a stray `%` nothing is decoded: `%%34%31` is not `%41`. */
export function normalizeEscapes(text: string): string {
  if (!text.includes('%')) return text;
  const mayDecode = !STRAY_PERCENT.test(text);
  return text.replace(ESCAPE, (escape) => {
    const character = String.fromCharCode(parseInt(escape.slice(1), 16));
    return mayDecode && UNRESERVED.test(character) ? character : escape.toUpperCase();
  });
}

function withoutRedundantParameters(query: string): string {
  const seen = new Set<string>();
  const isPosted = isPost(query);
  const matters = (parameter: string): boolean => {
    if (seen.has(parameter) || isTrackingParameter(parameter) || (isPosted && isVolatileField(parameter))) return false;
    if (parameter !== '') seen.add(parameter);
    return true;
  };
  return query.split('&').map(normalizeEscapes).filter(matters).join('&');
}

import { isLocalName, likelyScheme } from '../../shared/likely-scheme.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { Address } from './address.ts';
import { hostnameOf, toAddress } from './canonical.ts';
import { withRouteOf } from './routes.ts';

/** `localhost:8080` and `example.org:81/a` begin with a host, not a scheme. */
const HOST_AND_PORT = /^[^/?#:]+:\d{1,5}(?:[/?#]|$)/;
const SCHEME = /^([a-z][a-z0-9+.-]*):/i;
const USER_INFO = /^((?:[a-z][a-z0-9+.-]*:)?\/\/)[^/?#]*@|^(?!mailto:)[^/?#:]*:[^/?#]*@/i;
const HOST = /^\[|^(?:[\w-]+\.)*[\w-]+\.?$/;
const IPV4 = /^\d+(?:\.\d+){3}$/;
const MAX_QUOTED_CHARS = 200;

/** Reads an address as a person types or pastes it, with or without its scheme. */
export function parseTypedUrl(typed: string): Address {
  const text = typed.trim();
  const scheme = HOST_AND_PORT.test(text) ? undefined : SCHEME.exec(text)?.[1]?.toLowerCase();
  const isHttp = scheme === 'http' || scheme === 'https';
  const quoted = { text: withoutPassword(text).slice(0, MAX_QUOTED_CHARS) };
  if (USER_INFO.test(text)) {
    const hasOtherScheme = !isHttp && /^[^/]+:\/\//.test(text);
    throw new CrawldeckError(hasOtherScheme ? 'not-http' : 'url-has-password', quoted);
  }
  if (scheme && !isHttp && !scheme.includes('.')) throw new CrawldeckError('not-http', quoted);
  const address = isHttp ? toAddress(text) : withLikelyScheme(text.replace(/^\/\//, ''));
  if (!address || !HOST.test(hostnameOf(address.key)) || /[\t\r\n]/.test(text))
    throw new CrawldeckError('bad-url', quoted);
  return address;
}

/** As `parseTypedUrl`, but with its `#/` route. */
export const parseTypedRoot = (typed: string): Address => withRouteOf(typed, parseTypedUrl(typed));

/** For error messages. A password may hold any character, so everything up to the last `@` is removed. */
function withoutPassword(text: string): string {
  const match = /^([a-z][a-z0-9+.-]*:\/\/)?([^/]*)/i.exec(text);
  const mayHavePassword = USER_INFO.test(text) || (match?.[2]?.includes(':') && !/^mailto:/i.test(text));
  const at = text.lastIndexOf('@');
  return mayHavePassword && at >= 0 ? (match?.[1] ?? '') + text.slice(at + 1) : text;
}

function withLikelyScheme(text: string): Address | null {
  const [, host, port] = /^(\[[^\]]*\]|[^/?#:@\\]+)(?::(\d+))?(?:[/?#]|$)/.exec(text) ?? [];
  const secure = toAddress(`https://${text}`);
  if (!host || !secure) return null;
  const name = hostnameOf(secure.key);
  // The URL parser would take `2024` or `3.14` for an IP address.
  if (IPV4.test(name) && !IPV4.test(host)) return null;
  if (!isLocalName(name) && !port && !/\.[^.]/.test(name)) return null;
  return likelyScheme(name, port) === 'https' ? secure : toAddress(`http://${text}`);
}

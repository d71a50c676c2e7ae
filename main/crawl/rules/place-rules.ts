import { isIP } from 'node:net';
import type { Matcher } from './matcher.ts';
import { defaultPort, plainForm, type Spelling } from './spelling.ts';

const PLACE = /^(?:(https?):\/\/)?([^/?#]*)(.*)$/is;
const AUTHORITY = /^(\[[^\]]+\]|[^:@\\\s]+)(?::(\d{1,5}))?$/;
const HOSTNAME = /^(\[.+\]|[\w-]+(\.[\w-]+)*)$/;

/** Whichever of scheme, host and port a rule leaves empty may be anything. */
export interface Place {
  scheme: string;
  hostname: string;
  port: string;
  /** Path and query, as written. */
  target: string;
}

export function readPlace(text: string): Place | undefined {
  const [, writtenScheme = '', authority = '', target = ''] = PLACE.exec(text) ?? [];
  const scheme = writtenScheme.toLowerCase();
  if (!authority) return !scheme && target.startsWith('/') ? { scheme, hostname: '', port: '', target } : undefined;
  const [, name = '', port] = AUTHORITY.exec(isIP(authority) === 6 ? `[${authority}]` : authority) ?? [];
  const hostname = URL.parse(`http://${name}`)?.hostname.replace(/^\.|\.$/g, '') ?? '';
  // The URL parser would take `2024` for an IP address.
  const isNumber = isIP(hostname) === 4 && name.split('.').length < 4;
  if (!HOSTNAME.test(hostname) || isNumber || Number(port) >= 2 ** 16) return undefined;
  return { scheme, hostname, port: port ? String(Number(port)) : scheme && defaultPort(scheme), target };
}

export function writeOrigin({ scheme, hostname, port }: Place): string {
  const isImplied = !port || (scheme !== '' && port === defaultPort(scheme));
  return `${scheme && `${scheme}://`}${hostname}${isImplied ? '' : `:${port}`}`;
}

/** Without a scheme a host is named loosely, as people do: with or without `www.`. */
export function isAt(url: Spelling, { scheme, hostname, port }: Place): boolean {
  if (port && url.port !== port) return false;
  if (scheme) return url.scheme === scheme && url.hostname === hostname;
  return !hostname || url.hostname === hostname || url.hostname === `www.${hostname}`;
}

export function hostRule(place: Place): Matcher {
  const { hostname, port } = place;
  const suffix = `.${hostname}`;
  return {
    text: writeOrigin(place),
    literals: [hostname],
    host: hostname,
    test: ({ spellings: [url] }) =>
      (url.hostname === hostname || url.hostname.endsWith(suffix)) && (!port || url.port === port),
  };
}

/** Not by the canonical form, which would widen `/list?utm_source=` to the whole of `/list`. */
export function prefixRule(place: Place): Matcher {
  const base = 'http://host';
  const target = normaliseEscapes(new URL(base + (place.target || '/')).href.slice(base.length));
  const prefix = plainForm(target);
  return {
    text: writeOrigin(place) + target,
    literals: [place.hostname, prefix],
    host: place.hostname,
    test: ({ spellings }) => isAt(spellings[0], place) && spellings.some((url) => url.target.startsWith(prefix)),
  };
}

function normaliseEscapes(target: string): string {
  return target.replace(/%([\da-f]{2})?/gi, (escape, hex: string | undefined) => {
    if (!hex) return '%25';
    const character = String.fromCharCode(parseInt(hex, 16));
    return /[\w.~-]/.test(character) ? character : escape.toUpperCase();
  });
}

import { isIP } from 'node:net';
import { normalizeEscapes } from '../../url/canonical.ts';
import type { Matcher } from './matcher.ts';
import { comparableForm, defaultPort, type Spelling } from './spelling.ts';

const PREFIX = /^(?:(https?):\/\/)?([^/?#]*)(.*)$/is;
const AUTHORITY = /^(\[[^\]]+\]|[^:@\\\s]+)(?::(\d{1,5}))?$/;
const HOSTNAME = /^(\[.+\]|[\w-]+(\.[\w-]+)*)$/;

/** The start of a URL, as a rule gives it. An empty scheme, host or port matches any. */
export interface UrlPrefix {
  scheme: string;
  hostname: string;
  port: string;
  /** Path and query, as written. */
  target: string;
}

export function parsePrefix(text: string): UrlPrefix | undefined {
  const [, writtenScheme = '', authority = '', target = ''] = PREFIX.exec(text) ?? [];
  const scheme = writtenScheme.toLowerCase();
  if (!authority) return !scheme && target.startsWith('/') ? { scheme, hostname: '', port: '', target } : undefined;
  const [, name = '', port] = AUTHORITY.exec(isIP(authority) === 6 ? `[${authority}]` : authority) ?? [];
  const hostname = URL.parse(`http://${name}`)?.hostname.replace(/^\.|\.$/g, '') ?? '';
  // The URL parser would take `2024` for an IP address.
  const isNumber = isIP(hostname) === 4 && name.split('.').length < 4;
  if (!HOSTNAME.test(hostname) || isNumber || Number(port) >= 2 ** 16) return undefined;
  return { scheme, hostname, port: port ? String(Number(port)) : scheme && defaultPort(scheme), target };
}

export function formatOrigin({ scheme, hostname, port }: UrlPrefix): string {
  const isImplied = !port || (scheme !== '' && port === defaultPort(scheme));
  return `${scheme && `${scheme}://`}${hostname}${isImplied ? '' : `:${port}`}`;
}

/** A rule without a scheme also matches its host under `www.`, as people expect. */
export function matchesOrigin(url: Spelling, { scheme, hostname, port }: UrlPrefix): boolean {
  if (port && url.port !== port) return false;
  if (scheme) return url.scheme === scheme && url.hostname === hostname;
  return !hostname || url.hostname === hostname || url.hostname === `www.${hostname}`;
}

export function hostRule(prefix: UrlPrefix): Matcher {
  const { hostname, port } = prefix;
  const suffix = `.${hostname}`;
  return {
    text: formatOrigin(prefix),
    literals: [hostname],
    host: hostname,
    test: ({ spellings: [url] }) =>
      (url.hostname === hostname || url.hostname.endsWith(suffix)) && (!port || url.port === port),
  };
}

/** The prefix is not made canonical, which would widen `/list?utm_source=` to the whole of `/list`. */
export function prefixRule(prefix: UrlPrefix): Matcher {
  const base = 'http://host';
  const parsed = new URL(base + (prefix.target || '/')).href.slice(base.length);
  const target = normalizeEscapes(parsed.replace(/%(?![\da-f]{2})/gi, '%25'));
  const start = comparableForm(target);
  return {
    text: formatOrigin(prefix) + target,
    literals: [prefix.hostname, start],
    host: prefix.hostname,
    test: ({ spellings }) =>
      matchesOrigin(spellings[0], prefix) && spellings.some((url) => url.target.startsWith(start)),
  };
}

import { isIP } from 'node:net';
import { CrawldeckError } from '../../../shared/problem.ts';
import { isInRanges, isLoopbackAddress, parseHttpUrl, parseRange, withoutBrackets } from './addresses.ts';

export function readProxy(text: string): URL {
  const url = parseHttpUrl(text.trim());
  // Not echoed: in a mistyped address there is no telling which part is the password.
  if (!url || url.pathname !== '/' || url.search || url.hash) throw new CrawldeckError('bad-proxy');
  const escapeStrayPercent = (part: string): string => part.replace(/%(?![\da-f]{2})/gi, '%25');
  url.username = escapeStrayPercent(url.username);
  url.password = escapeStrayPercent(url.password);
  return url;
}

/** An entry of NO_PROXY, read as curl does: `*`, an address or a range, or a name with its subdomains, and a port. */
function matchesEntry(entry: string, host: string, port: string): boolean {
  if (entry === '*') return true;
  const [, name = entry, entryPort = port] = /^(\[.*\]|[^:]*):(\d+)$/.exec(entry) ?? [];
  if (entryPort !== port) return false;
  const range = parseRange(name);
  if (range) return isIP(host) !== 0 && isInRanges(host, [range]);
  const domain = name.replace(/^\*?\./, '').replace(/\.$/, '');
  return host === domain || host.endsWith(`.${domain}`);
}

export const isLocalName = (hostname: string): boolean => hostname === 'localhost' || hostname.endsWith('.localhost');

/** Null for a variable that is not set, and an error for one that cannot be used. */
function readProxyVariable(name: string, text: string): URL | Error | null {
  try {
    return text === '' ? null : readProxy(text);
  } catch {
    return new Error(`${name} is not the address of an HTTP proxy`);
  }
}

/** Chooses a URL's proxy by HTTP_PROXY, HTTPS_PROXY and NO_PROXY. A variable that cannot be used throws when needed. */
export function environmentProxies(env: NodeJS.ProcessEnv): (url: URL) => URL | null {
  const variable = (name: string): string => (env[name.toLowerCase()] || env[name] || '').trim();
  const [http, https] = ['HTTP_PROXY', 'HTTPS_PROXY'].map((name) => readProxyVariable(name, variable(name)));
  const bypassed = variable('NO_PROXY')
    .toLowerCase()
    .split(/[\s,]+/)
    .filter(Boolean);
  return ({ protocol, hostname, port }) => {
    const secure = protocol === 'https:';
    const proxy = secure ? https : http;
    if (!proxy) return null;
    const host = withoutBrackets(hostname).replace(/\.$/, '');
    if (isLocalName(host) || isLoopbackAddress(host)) return null;
    if (bypassed.some((entry) => matchesEntry(entry, host, port || (secure ? '443' : '80')))) return null;
    if (proxy instanceof Error) throw proxy;
    return proxy;
  };
}

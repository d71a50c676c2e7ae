import { X509Certificate } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { isIP } from 'node:net';
import { domainToASCII } from 'node:url';
import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import type { Access, CrawlSettings, SiteCredentials } from '../../../shared/settings.ts';
import { parseHttpUrl, parseRange, withoutBrackets, type AddressRange } from './addresses.ts';
import { environmentProxies, readProxy } from './proxies.ts';
import { pemCertificatesIn } from './trust.ts';

const MAX_CA_FILE_BYTES = 4 * 2 ** 20;

/** One `resolve` entry. `host` may be `*.example.org` or `*`. */
export interface Pin {
  host: string;
  port: number | null;
  addresses: string[];
}

export interface NetworkSettings {
  pins: Pin[];
  allowedRanges: AddressRange[];
  /** PEM certificates. */
  authorities: string[];
  insecureHosts: Set<string>;
  /** The operator's. It wins over the environment's. */
  proxy: URL | null;
  environmentProxy(url: URL): URL | null;
  credentials: Map<string, SiteCredentials>;
}

/** Headers about the connection or the message's framing, which the operator may not set. */
const TRANSPORT_HEADERS = /^(connection|content-length|transfer-encoding|upgrade|expect|te)$/i;

export function readNetworkSettings(settings: CrawlSettings, access: Access): NetworkSettings {
  return {
    pins: settings.resolve.map(readPin),
    allowedRanges: settings.allowAddress.map(readRange),
    authorities: settings.caFile === null ? [] : readAuthorities(settings.caFile),
    insecureHosts: new Set(settings.insecure.map(readHost)),
    proxy: access.proxy === null ? null : readProxy(access.proxy),
    environmentProxy: environmentProxies(settings.envProxy ? process.env : {}),
    credentials: new Map(access.sites.map((site) => [readOrigin(site), site])),
  };
}

/** Throws a CrawldeckError for the first setting that a fetcher could not work with. */
export function checkNetworkSettings(settings: CrawlSettings, access: Access): void {
  readNetworkSettings(settings, access);
}

function readPin(text: string): Pin {
  const withPort = /^([^:]+):(\d{1,5}):(.+)$/.exec(text);
  const withoutPort = /^([^:]+):()(.+)$/.exec(text);
  // In `name:2001:db8::1` the digits begin an address. With a port, an IPv6 address needs its brackets.
  for (const [, name = '', port, list = ''] of [withoutPort ?? [], withPort ?? []]) {
    const host = name === '*' ? name : domainToASCII(name);
    const addresses = list.split(',').map((address) => withoutBrackets(address.trim()));
    const isValid = /^(\*|(\*\.)?[\w.-]+)$/.test(host) && addresses.every(isIP) && Number(port) < 2 ** 16;
    if (isValid) return { host, port: port ? Number(port) : null, addresses };
  }
  throw new CrawldeckError('bad-resolve', { text });
}

function readRange(text: string): AddressRange {
  const range = parseRange(text);
  if (!range) throw new CrawldeckError('bad-address-range', { text });
  return range;
}

function readAuthorities(file: string): string[] {
  const certificates = pemCertificatesIn(readCaFile(file));
  if (certificates.length === 0) throw new CrawldeckError('bad-ca-file', { file });
  try {
    return certificates.map((pem) => new X509Certificate(pem).toString());
  } catch {
    throw new CrawldeckError('bad-ca-file', { file });
  }
}

function readCaFile(file: string): string {
  try {
    const stats = statSync(file);
    if (stats.size <= MAX_CA_FILE_BYTES) return stats.isFile() ? readFileSync(file, 'latin1') : '';
  } catch (error) {
    throw new CrawldeckError('file-unreadable', { file, detail: messageOf(error) });
  }
  throw new CrawldeckError('file-too-large', { file, maxBytes: MAX_CA_FILE_BYTES });
}

function withoutPassword(text: string): string {
  return text.replace(/^(\w+:\/\/)?.*@/s, '$1');
}

function readHost(text: string): string {
  const url = parseHttpUrl(isIP(text) === 6 ? `[${text}]` : text);
  if (!url || url.hostname.includes('*')) throw new CrawldeckError('bad-host', { text: withoutPassword(text) });
  return url.hostname;
}

function readOrigin({ origin, headers }: SiteCredentials): string {
  const url = origin.includes('://') ? parseHttpUrl(origin) : undefined;
  if (!url) throw new CrawldeckError('bad-origin', { text: withoutPassword(origin) });
  const name = Object.keys(headers).find((header) => TRANSPORT_HEADERS.test(header));
  if (name) throw new CrawldeckError('bad-header', { name });
  return url.origin;
}

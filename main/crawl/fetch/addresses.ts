import ipaddr from 'ipaddr.js';
import { isIP, isIPv4 } from 'node:net';

type Ip = ipaddr.IPv4 | ipaddr.IPv6;
export type AddressRange = [Ip, number];

/** A URL writes an IPv6 address in brackets; sockets take it without. */
export function withoutBrackets(host: string): string {
  return host.startsWith('[') && host.endsWith(']') ? host.slice(1, -1) : host;
}

/** An address as an operator types it, with or without `http://`. */
export function parseHttpUrl(text: string): URL | undefined {
  const url = URL.parse(text.includes('://') ? text : `http://${text}`);
  return url?.protocol === 'http:' || url?.protocol === 'https:' ? url : undefined;
}

/** IPv6 ranges that wrap an IPv4 address (mapped, NAT64, 6to4), each with the byte at which that address starts. */
const ipv4Carriers: [AddressRange, number][] = [
  [ipaddr.parseCIDR('::ffff:0:0/96'), 12],
  [ipaddr.parseCIDR('64:ff9b::/96'), 12],
  [ipaddr.parseCIDR('2002::/16'), 2],
];
const globalIpv6 = ipaddr.parseCIDR('2000::/3');

function isWithin(ip: Ip, range: AddressRange): boolean {
  return ip.kind() === range[0].kind() && ip.match(range);
}

function destinationOf(address: string): Ip | undefined {
  const bare = withoutBrackets(address).replace(/%.*/, '');
  if (!isIP(bare)) return undefined;
  const ip = ipaddr.parse(bare);
  const start = ipv4Carriers.find(([range]) => isWithin(ip, range))?.[1];
  return start === undefined ? ip : ipaddr.fromByteArray(ip.toByteArray().slice(start, start + 4));
}

export function isLoopbackAddress(address: string): boolean {
  // Asked before every request, and ipaddr.js is slow.
  if (isIPv4(address)) return address.startsWith('127.');
  return destinationOf(address)?.range() === 'loopback';
}

/** False for loopback, private, link-local, multicast and other reserved ranges, and for text that is no address. */
export function isPublicAddress(address: string): boolean {
  const ip = destinationOf(address);
  return ip?.range() === 'unicast' && (ip.kind() === 'ipv4' || isWithin(ip, globalIpv6));
}

/** `10.0.0.0/8`, `fd00::/8` or a single address. */
export function parseRange(text: string): AddressRange | undefined {
  const [, written = '', bits] = /^([^/]+)(?:\/(\d{1,3}))?$/.exec(text) ?? [];
  const address = withoutBrackets(written);
  if (!isIP(address) || !ipaddr.isValid(address)) return undefined;
  const ip = ipaddr.parse(address);
  const width = ip.kind() === 'ipv4' ? 32 : 128;
  const length = bits === undefined ? width : Number(bits);
  return length <= width ? [ip, length] : undefined;
}

export function isInRanges(address: string, ranges: readonly AddressRange[]): boolean {
  const ip = destinationOf(address);
  return ip !== undefined && ranges.some((range) => isWithin(ip, range));
}

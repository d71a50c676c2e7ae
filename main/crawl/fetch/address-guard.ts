import { LRUCache } from 'lru-cache';
import { isIP } from 'node:net';
import { isInRanges, isPublicAddress, withoutBrackets } from './addresses.ts';
import { permanentFailure, transientFailure } from './failures.ts';
import type { NetworkSettings, Pin } from './network-settings.ts';
import type { NameCache } from './resolver.ts';
import type { FetchFailure } from './types.ts';

/** How a URL is reached. Behind a proxy, which looks names up itself, `addresses` may be empty. */
export interface Route {
  proxy: URL | null;
  /** Tried in order. */
  addresses: string[];
}

/** Gives the IP addresses that a URL may be fetched from. Sockets use only these, which defeats DNS rebinding. */
export class AddressGuard {
  private readonly pins: Pin[];
  private readonly publicAddresses = new LRUCache<string, boolean>({ max: 1000, memoMethod: isPublicAddress });

  constructor(
    private readonly network: NetworkSettings,
    private readonly namedHosts: ReadonlySet<string>,
    private readonly names: NameCache,
  ) {
    this.pins = network.pins.toSorted((a, b) => specificity(b) - specificity(a));
  }

  async route(url: URL): Promise<Route | FetchFailure> {
    const host = withoutBrackets(url.hostname);
    const pin = this.pinOf(url);
    const proxy = this.network.proxy ?? (pin ? null : this.network.environmentProxy(url));
    if (pin) return { proxy, addresses: pin.addresses };
    // The operator named it, so it may be at any address.
    const isNamed = this.namedHosts.has(url.hostname) || this.namedHosts.has(host);
    if (proxy && isNamed) return { proxy, addresses: [] };

    const addresses = isIP(host) ? [host] : await this.names.resolve(host);
    if (addresses.length === 0) {
      if (proxy && this.mayBeLeftToProxy(host)) return { proxy, addresses };
      return transientFailure('dns-failed', proxy ? { host, behindProxy: true } : { host });
    }
    const allowed = addresses.filter(
      (ip) => isNamed || this.publicAddresses.memo(ip) || isInRanges(ip, this.network.allowedRanges),
    );
    const refused = addresses.find((ip) => !allowed.includes(ip));
    // A proxy may connect to any of a name's addresses, so behind one they must all be allowed.
    if (refused && (proxy || allowed.length === 0))
      return permanentFailure('private-address', { host, address: refused });
    return { proxy, addresses: allowed };
  }

  /**
   * Where only the proxy can look names up, the guard cannot check an address. A root's `www.` twin is the same site,
   * and an operator who allows every address needs no check.
   */
  private mayBeLeftToProxy(host: string): boolean {
    const twin = host.startsWith('www.') ? host.slice(4) : `www.${host}`;
    return this.namedHosts.has(twin) || this.network.allowedRanges.some(([, prefixBits]) => prefixBits === 0);
  }

  private pinOf({ hostname, port, protocol }: URL): Pin | undefined {
    // A socket does not look up a literal IP address, so a pin on one would only switch the guard off.
    if (this.pins.length === 0 || isIP(withoutBrackets(hostname))) return undefined;
    const portNumber = Number(port || (protocol === 'https:' ? 443 : 80));
    return this.pins.find(
      (pin) =>
        (pin.port ?? portNumber) === portNumber &&
        (pin.host.startsWith('*') ? hostname.endsWith(pin.host.slice(1)) : hostname === pin.host),
    );
  }
}

/** A whole name goes before any wildcard, a longer wildcard before a shorter, and a port before none. */
function specificity({ host, port }: Pin): number {
  return (host.startsWith('*') ? host.length : 1000) * 2 + (port === null ? 0 : 1);
}

import { LRUCache } from 'lru-cache';
import { lookup } from 'node:dns/promises';
import { isIP } from 'node:net';
import { isInRanges, isPublicAddress, withoutBrackets } from './addresses.ts';
import { permanentFailure, transientFailure } from './failures.ts';
import type { NetworkSettings, Pin } from './network-settings.ts';
import type { FetchFailure, Resolver } from './types.ts';

const MAX_CACHED_NAMES = 20_000;
const NAME_LIFETIME_MS = 5 * 60_000;

export const systemResolver: Resolver = async (hostname) => {
  // Browsers keep these names on loopback, but not every system's resolver knows them.
  if (hostname.endsWith('.localhost')) return ['127.0.0.1', '::1'];
  const answers = await lookup(hostname, { all: true });
  return answers.sort((a, b) => a.family - b.family).map(({ address }) => address);
};

/** Caches answers, but not failures. Simultaneous requests for one name share one look-up. */
export function cachingResolver(resolver: Resolver): Resolver {
  const answers = new LRUCache<string, Promise<string[]>>({ max: MAX_CACHED_NAMES, ttl: NAME_LIFETIME_MS });
  const ask = async (hostname: string): Promise<string[]> => {
    const addresses = await resolver(hostname).catch(() => []);
    if (addresses.length === 0) answers.delete(hostname);
    return addresses;
  };
  return (hostname) => {
    const answer = answers.get(hostname) ?? ask(hostname);
    answers.set(hostname, answer, { noUpdateTTL: true });
    return answer;
  };
}

/** Gives the IP addresses that a URL may be fetched from. Sockets use only these, which defeats DNS rebinding. */
export class AddressGuard {
  private readonly pins: Pin[];
  private readonly publicAddresses = new LRUCache<string, boolean>({ max: 1000, memoMethod: isPublicAddress });

  constructor(
    private readonly network: NetworkSettings,
    private readonly namedHosts: ReadonlySet<string>,
    private readonly resolver: Resolver,
  ) {
    this.pins = network.pins.toSorted((a, b) => specificity(b) - specificity(a));
  }

  /** Whether the operator named this host, so that it may be at any address. */
  isNamed(url: URL): boolean {
    const { hostname } = url;
    return this.namedHosts.has(hostname) || this.namedHosts.has(withoutBrackets(hostname)) || !!this.pinOf(url);
  }

  async find(url: URL): Promise<string[] | FetchFailure> {
    const pin = this.pinOf(url);
    if (pin) return pin.addresses;
    const host = withoutBrackets(url.hostname);
    const addresses = isIP(host) ? [host] : await this.resolver(host);
    const [address] = addresses;
    if (address === undefined) return transientFailure('dns-failed', { host });
    if (this.isNamed(url)) return addresses;
    const allowed = addresses.filter(
      (candidate) => this.publicAddresses.memo(candidate) || isInRanges(candidate, this.network.allowedRanges),
    );
    return allowed.length > 0 ? allowed : permanentFailure('private-address', { host, address });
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

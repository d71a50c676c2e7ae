import { setMaxListeners } from 'node:events';
import { AddressGuard } from './address-guard.ts';
import { Connections } from './connections.ts';
import { Cookies } from './cookies.ts';
import { Exchange, type Transport } from './exchange.ts';
import { permanentFailure } from './failures.ts';
import { Issuers } from './issuers.ts';
import { readNetworkSettings } from './network-settings.ts';
import { NameCache, systemResolver } from './resolver.ts';
import { Trust } from './trust.ts';
import type { Fetcher, FetcherSetup, FetchRequest, FetchResult, Resolver } from './types.ts';

/** Throws a CrawldeckError for unusable network settings. So does `configure`, which then keeps the old ones. */
export function createFetcher(setup: FetcherSetup, resolver: Resolver = systemResolver): Fetcher {
  return new HttpFetcher(setup, new NameCache(resolver));
}

class HttpFetcher implements Fetcher {
  readonly cookies = new Cookies();
  private readonly inFlight = new Set<Exchange>();
  private readonly closing = new AbortController();
  private transport: Transport;

  constructor(
    setup: FetcherSetup,
    private readonly names: NameCache,
  ) {
    setMaxListeners(0, this.closing.signal);
    this.transport = this.transportFor(setup);
  }

  async fetch(request: FetchRequest): Promise<FetchResult> {
    if (this.closing.signal.aborted || request.signal.aborted) return { kind: 'aborted' };
    const url = URL.parse(request.url);
    if (url?.protocol !== 'http:' && url?.protocol !== 'https:')
      return permanentFailure('connection-failed', { detail: 'not an HTTP address' });
    if (url.username || url.password) url.username = url.password = '';
    const exchange = new Exchange(url, request, this.transport);
    this.inFlight.add(exchange);
    const result = await exchange.result;
    this.inFlight.delete(exchange);
    // The rate limiter's look-up and the request's share one failure. The next try asks afresh.
    if (result.kind === 'failure' && result.reason === 'dns-failed') this.names.forget(url.hostname);
    return result;
  }

  async addressOf(url: URL): Promise<string | null> {
    const route = await this.transport.addressGuard.route(url).catch(() => undefined);
    return (route && 'addresses' in route ? route.addresses[0] : undefined) ?? null;
  }

  abortLookups(): void {
    this.names.abort();
  }

  configure(setup: FetcherSetup): void {
    const previous = this.transport;
    this.transport = this.transportFor(setup);
    // An idle connection may lead to an address that the new settings forbid.
    previous.connections.retire();
  }

  close(): void {
    for (const exchange of this.inFlight) exchange.abort();
    this.transport.connections.retire();
    this.closing.abort();
  }

  private transportFor({ settings, access, namedHosts }: FetcherSetup): Transport {
    const network = readNetworkSettings(settings, access);
    this.cookies.setCredentials(network.credentials, access.signIns);
    const trust = new Trust(network.authorities);
    const { signal } = this.closing;
    return {
      settings,
      credentials: network.credentials,
      signIns: access.signIns,
      addressGuard: new AddressGuard(network, namedHosts, this.names),
      connections: new Connections(trust, network.insecureHosts, signal),
      issuers: new Issuers(trust, (url) => this.fetch({ url, purpose: 'resource', anonymous: true, signal })),
      cookies: this.cookies,
    };
  }
}

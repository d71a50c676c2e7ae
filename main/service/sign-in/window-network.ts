import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { isIP } from 'node:net';
import { checkServerIdentity, connect } from 'node:tls';
import type { SignInRequest } from '../../../shared/bridge.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import { Access, CrawlSettings } from '../../../shared/settings.ts';
import type { SessionSecrets, SignIn } from '../../../shared/sign-in.ts';
import { DEFAULT_USER_AGENT } from '../../../shared/version.ts';
import { AddressGuard } from '../../crawl/fetch/address-guard.ts';
import { withoutBrackets } from '../../crawl/fetch/addresses.ts';
import { credentialHeaders } from '../../crawl/fetch/headers.ts';
import { readNetworkSettings, type NetworkSettings } from '../../crawl/fetch/network-settings.ts';
import { NameCache, systemResolver } from '../../crawl/fetch/resolver.ts';
import { Trust } from '../../crawl/fetch/trust.ts';
import { signInsFor, siteOfUrl } from '../../crawl/sign-in/take-over.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import { urlsToSignInTo } from '../handlers/sign-in.ts';
import { mergeSetup } from '../input/checks.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { WindowProxy } from './window-proxy.ts';

/** What the sign-in window needs to reach a site as the crawl does. */
export interface WindowSetup {
  url: string;
  proxy: { port: number; password: string };
  userAgent: string;
  acceptLanguage: string;
  /** By origin: the operator's Basic authentication and extra headers. */
  headers: Record<string, Record<string, string>>;
}

/** The service's side of the sign-in window, of which there is one at a time. These are no commands: no page may call them. */
export class WindowNetwork {
  private current: Opened | null = null;

  constructor(private readonly context: ServiceContext) {}

  /** `browser` is Chromium's own user agent. Login pages turn away one that names no browser that they know. */
  async open({ browser, ...request }: SignInRequest & { browser: string }): Promise<WindowSetup> {
    const { locations, resolver = systemResolver } = this.context;
    const location = request.crawl === undefined ? null : locations.of(request.crawl);
    const saved = location
      ? { settings: (await location.readConfig()).settings, access: await location.readAccess() }
      : { settings: CrawlSettings.parse({}), access: Access.parse({}) };
    const { settings, access } = mergeSetup(saved, request);
    const url = parseTypedUrl(request.url).href;
    const urls = await urlsToSignInTo(this.context, [url], location?.id);
    const network = readNetworkSettings(settings, access);
    // The address may be one that the crawl only found. Like any other host, it is then not named by the operator.
    const named = location ? (await location.readConfig()).roots : [url];
    const namedHosts = new Set(named.map((root) => new URL(root).hostname));
    const guard = new AddressGuard(network, namedHosts, new NameCache(resolver));
    const proxy = new WindowProxy((target) => guard.route(target).then((route) => ('kind' in route ? null : route)));
    const userAgent = settings.userAgent ?? `${browser} ${DEFAULT_USER_AGENT}`;
    await this.close();
    this.current = { proxy, guard, network, namedHosts, urls, userAgent };
    const headers = [...network.credentials].map(([origin, site]) => {
      const { cookie, ...others } = credentialHeaders(site);
      return [origin, others] as const;
    });
    return {
      ...{ url, userAgent, acceptLanguage: settings.acceptLanguage, headers: Object.fromEntries(headers) },
      proxy: { port: await proxy.listen(), password: proxy.password },
    };
  }

  /** The private address of a host that the operator has not named, or null if the guard has no objection. */
  async privateAddressOf(url: string): Promise<string | null> {
    const route = await this.current?.guard.route(new URL(url));
    return route && 'kind' in route && route.reason === 'private-address' ? String(route.evidence.address) : null;
  }

  async allowHost(url: string): Promise<void> {
    this.current?.namedHosts.add(new URL(url).hostname);
  }

  /** For a certificate that Chromium refuses: whether the crawl's own authorities, or its exceptions, accept it. */
  async trusts({ url, pem }: { url: string; pem: string }): Promise<boolean> {
    if (!this.current) return false;
    const { proxy, network } = this.current;
    const target = new URL(url.replace(/^wss:/, 'https:'));
    if (network.insecureHosts.has(target.hostname)) return true;
    const host = withoutBrackets(target.hostname);
    const socket = connect({
      socket: await proxy.connectTo(target),
      servername: isIP(host) ? undefined : host,
      secureContext: new Trust(network.authorities).secureContext,
      checkServerIdentity: (_name, certificate) => checkServerIdentity(host, certificate),
    });
    const isSame = (): boolean =>
      socket.getPeerCertificate().fingerprint256 === new X509Certificate(pem).fingerprint256;
    return once(socket, 'secureConnect')
      .then(isSame, () => false)
      .finally(() => socket.destroy());
  }

  /** `endedAt` is the page that the window shows. A root may lead to another site once one has logged in. */
  async takeOver({ secrets, endedAt }: { secrets: SessionSecrets; endedAt: string }): Promise<SignIn[]> {
    const { urls = [], userAgent } = this.current ?? {};
    const signIns = signInsFor([...urls, endedAt], secrets, { source: 'window', userAgent });
    if (signIns.length === 0) throw new CrawldeckError('not-signed-in', { site: siteOfUrl(urls[0] ?? endedAt) });
    return signIns;
  }

  async close(): Promise<void> {
    this.current?.proxy.close();
    this.current = null;
  }
}

interface Opened {
  proxy: WindowProxy;
  guard: AddressGuard;
  network: NetworkSettings;
  namedHosts: Set<string>;
  urls: string[];
  userAgent: string;
}

import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { Agent as HttpAgent, type ClientRequest, type RequestOptions } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { checkServerIdentity, type ConnectionOptions } from 'node:tls';
import type { Route } from './address-guard.ts';
import { withoutBrackets } from './addresses.ts';
import { CertificateEnds } from './certificate-ends.ts';
import { mendResponse } from './mend-response.ts';
import { MAX_HEAD_BYTES } from './response-head.ts';
import type { Trust } from './trust.ts';

export const MAX_IDLE_SOCKETS = 256;
const MAX_IDLE_MS = 30_000;
/** Node's own 250 ms gives up on a distant server that would have answered. */
const NEXT_ADDRESS_AFTER_MS = 2000;

/** Every agent has `addRequest`, though Node's typings leave it out. */
type Agent = HttpAgent & { addRequest(request: ClientRequest, options: RequestOptions): void };

/** The keep-alive agents, with one limit on the idle sockets of them all. */
export class Connections {
  readonly certificateEnds = new CertificateEnds();
  private readonly agents = new Map<string, Agent>();
  /** Longest idle first. */
  private readonly idle = new Set<Socket>();
  private retired = false;

  constructor(
    private readonly trust: Trust,
    private readonly insecureHosts: ReadonlySet<string>,
    private readonly closing: AbortSignal,
  ) {}

  /**
   * An agent for one request: node-fetch passes on few socket options and hides the request, but an agent has both.
   * `fresh` opens a new connection rather than reuse an idle one.
   */
  agentFor(
    url: URL,
    { proxy, addresses }: Route,
    fresh: boolean,
    onRequest: (request: ClientRequest) => void,
  ): HttpAgent {
    const secure = url.protocol === 'https:';
    const agent = this.sharedAgent(secure, !fresh, proxy);
    const addRequest: Agent['addRequest'] = (request, options) => {
      // By default, headers past the thousandth are dropped without a word. The limit on bytes is enough.
      Object.assign(request, { maxHeaderSize: MAX_HEAD_BYTES, maxHeadersCount: 0 });
      // Left relative, a path that begins with two slashes would be sent to the proxy as another host.
      if (proxy && !secure) request.path = url.origin + request.path;
      request.once('socket', (socket) => {
        this.idle.delete(socket);
        mendResponse(request, socket);
      });
      onRequest(request);
      Object.assign(options, { lookup: lookupOf(addresses), secureEndpoint: secure }, secure && this.tlsOptions(url));
      agent.addRequest(request, options);
    };
    const defaultPort = secure ? 443 : 80;
    return { addRequest, protocol: url.protocol, defaultPort, keepAlive: !fresh } as unknown as HttpAgent;
  }

  /** Requests in flight may finish, but no connection is kept from now on. */
  retire(): void {
    this.retired = true;
    this.trimIdle();
  }

  private tlsOptions({ hostname }: URL): ConnectionOptions {
    return {
      secureContext: this.trust.secureContext,
      rejectUnauthorized: !this.insecureHosts.has(hostname),
      // In a proxy's tunnel to an IP address, Node.js would check the certificate against the proxy's name.
      checkServerIdentity: (_name, certificate) => checkServerIdentity(withoutBrackets(hostname), certificate),
    };
  }

  private sharedAgent(secure: boolean, keepAlive: boolean, proxy: URL | null): Agent {
    const name = `${secure} ${keepAlive} ${proxy?.href}`;
    let agent = this.agents.get(name);
    if (!agent) {
      agent = this.createAgent(secure, keepAlive, proxy) as Agent;
      agent.on('free', (socket: Socket) => {
        if (!socket.destroyed) this.idle.add(socket);
        this.trimIdle();
      });
      this.agents.set(name, agent);
    }
    return agent;
  }

  private createAgent(secure: boolean, keepAlive: boolean, proxy: URL | null): HttpAgent {
    const options = {
      keepAlive,
      timeout: MAX_IDLE_MS,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_AFTER_MS,
    };
    if (!proxy) return secure ? new HttpsAgent(options) : new HttpAgent(options);
    // A socket that still waits for the proxy belongs to no request yet, so only this signal can end it.
    const proxyOptions = { ...options, signal: this.closing };
    if (proxy.protocol === 'https:') Object.assign(proxyOptions, { secureContext: this.trust.secureContext });
    return secure ? new HttpsProxyAgent(proxy, proxyOptions) : new HttpProxyAgent(proxy, proxyOptions);
  }

  private trimIdle(): void {
    for (const socket of this.idle) {
      if (!this.retired && this.idle.size <= MAX_IDLE_SOCKETS) return;
      this.idle.delete(socket);
      socket.destroy();
    }
  }
}

export function lookupOf(addresses: string[]): LookupFunction {
  return (_hostname, _options, callback) => {
    const answers = addresses.map((address) => ({ address, family: isIP(address) }));
    // Not synchronously: a connection that failed at once would do so before anything listens for errors.
    setImmediate(callback, null, answers);
  };
}

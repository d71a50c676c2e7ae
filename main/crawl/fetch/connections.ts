import { HttpProxyAgent } from 'http-proxy-agent';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { Agent as HttpAgent, type ClientRequest, type RequestOptions } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { isIP, type LookupFunction, type Socket } from 'node:net';
import { createSecureContext, rootCertificates, type SecureContext } from 'node:tls';
import type { NetworkSettings } from './network-settings.ts';

export const MAX_HEADER_BYTES = 128 * 1024;
export const MAX_IDLE_SOCKETS = 256;
const MAX_IDLE_MS = 30_000;
/** Node's own 250 ms gives up on a distant server that would have answered. */
const NEXT_ADDRESS_AFTER_MS = 2000;

/** Every agent has `addRequest`, though Node's typings leave it out. */
type Agent = HttpAgent & { addRequest(request: ClientRequest, options: RequestOptions): void };

export interface Route {
  url: URL;
  /** Tried in order. Unused behind a proxy, which looks names up itself. */
  addresses: string[];
  /** Open a new connection rather than reuse an idle one. */
  fresh: boolean;
}

/** The keep-alive agents, with one limit on the idle sockets of them all. */
export class Connections {
  private readonly agents = new Map<string, Agent>();
  /** Longest idle first. */
  private readonly idle = new Set<Socket>();
  private secureContext: SecureContext | undefined;
  private retired = false;

  constructor(
    private readonly network: NetworkSettings,
    private readonly closing: AbortSignal,
  ) {}

  /** An agent for one request: node-fetch passes on few socket options and hides the request, but an agent has both. */
  agentFor({ url, addresses, fresh }: Route, onRequest: (request: ClientRequest) => void): HttpAgent {
    const secure = url.protocol === 'https:';
    const agent = this.sharedAgent(secure, !fresh);
    const addRequest: Agent['addRequest'] = (request, options) => {
      Object.assign(request, { maxHeaderSize: MAX_HEADER_BYTES });
      // Left relative, a path that begins with two slashes would be sent to the proxy as another host.
      if (this.network.proxy && !secure) request.path = url.origin + request.path;
      request.once('socket', (socket) => this.idle.delete(socket));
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

  private tlsOptions({ hostname }: URL): { secureContext: SecureContext; rejectUnauthorized: boolean } {
    const { authorities, insecureHosts } = this.network;
    this.secureContext ??= createSecureContext(authorities.length ? { ca: [...rootCertificates, ...authorities] } : {});
    return { secureContext: this.secureContext, rejectUnauthorized: !insecureHosts.has(hostname) };
  }

  private sharedAgent(secure: boolean, keepAlive: boolean): Agent {
    const name = `${secure} ${keepAlive}`;
    let agent = this.agents.get(name);
    if (!agent) {
      agent = this.createAgent(secure, keepAlive) as Agent;
      agent.on('free', (socket: Socket) => {
        if (!socket.destroyed) this.idle.add(socket);
        this.trimIdle();
      });
      this.agents.set(name, agent);
    }
    return agent;
  }

  private createAgent(secure: boolean, keepAlive: boolean): HttpAgent {
    const { proxy } = this.network;
    const options = {
      keepAlive,
      timeout: MAX_IDLE_MS,
      autoSelectFamily: true,
      autoSelectFamilyAttemptTimeout: NEXT_ADDRESS_AFTER_MS,
    };
    if (!proxy) return secure ? new HttpsAgent(options) : new HttpAgent(options);
    // A socket that still waits for the proxy belongs to no request yet, so only this signal can end it.
    const proxyOptions = { ...options, signal: this.closing };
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

function lookupOf(addresses: string[]): LookupFunction {
  return (_hostname, _options, callback) => {
    const answers = addresses.map((address) => ({ address, family: isIP(address) }));
    // Not synchronously: a connection that failed at once would do so before anything listens for errors.
    setImmediate(callback, null, answers);
  };
}

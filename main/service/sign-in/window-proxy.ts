import { HttpProxyAgent } from 'http-proxy-agent';
import { request as secureRequest } from 'node:https';
import { lookupOf } from '../../crawl/fetch/connections.ts';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import { connect, type AddressInfo, type LookupFunction, type Socket } from 'node:net';
import { pipeline, type Duplex } from 'node:stream';
import type { Route } from '../../crawl/fetch/address-guard.ts';
import { sameSecret } from '../../util/secrets.ts';

/** Null where the URL may not be reached, or its name is unknown. */
export type Router = (url: URL) => Promise<Route | null>;

/**
 * The sign-in window's way to the network. Chromium's own is off, and would know nothing of the crawl's pinned names,
 * its proxy or its address guard. HTTPS is only tunnelled, so what the person types is never seen here.
 */
export class WindowProxy {
  /** Other programs on this machine must not get the use of the crawl's proxy. */
  readonly password = randomBytes(24).toString('hex');
  private readonly sockets = new Set<Duplex>();
  private readonly server = createServer({ maxHeaderSize: 256 * 1024 });

  constructor(private readonly router: Router) {
    this.server.on('connection', (socket) => this.track(socket));
    this.server.on(
      'request',
      (incoming, response) => void this.forward(incoming, response).catch(() => response.destroy()),
    );
    this.server.on('connect', (incoming, socket) => void this.tunnel(incoming, socket).catch(() => socket.destroy()));
  }

  async listen(): Promise<number> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return (this.server.address() as AddressInfo).port;
  }

  close(): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
  }

  /** A plain connection to the URL's host and port, by the crawl's route. */
  async connectTo(url: URL): Promise<Socket> {
    const route = await this.router(url);
    if (!route) throw new Error('no route');
    const port = Number(url.port || (url.protocol === 'https:' ? 443 : 80));
    if (route.proxy) return this.track(await tunnelThrough(route.proxy, `${url.hostname}:${port}`));
    const socket = this.track(connect({ host: url.hostname.replace(/[[\]]/g, ''), port, ...lookupOptions(route) }));
    await once(socket, 'connect');
    return socket;
  }

  private track<Stream extends Duplex>(socket: Stream): Stream {
    this.sockets.add(socket);
    socket.on('error', () => socket.destroy()).on('close', () => this.sockets.delete(socket));
    return socket;
  }

  private isOurs({ headers }: IncomingMessage): boolean {
    return sameSecret(headers['proxy-authorization'], `Basic ${btoa(`window:${this.password}`)}`);
  }

  private async forward(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    if (!this.isOurs(incoming)) return void response.writeHead(407, { 'proxy-authenticate': CHALLENGE }).end();
    const url = new URL(incoming.url ?? '');
    const route = await this.router(url);
    if (!route) throw new Error('no route');
    const headers = Object.fromEntries(Object.entries(incoming.headers).filter(([name]) => !name.startsWith('proxy-')));
    const way = route.proxy ? { agent: new HttpProxyAgent(route.proxy) } : { agent: false, ...lookupOptions(route) };
    const outgoing = request(url, { method: incoming.method, headers, insecureHTTPParser: true, ...way });
    response.on('close', () => outgoing.destroy());
    pipeline(incoming, outgoing, () => undefined);
    const [answer] = (await once(outgoing, 'response')) as [IncomingMessage];
    response.writeHead(answer.statusCode ?? 502, answer.rawHeaders);
    pipeline(answer, response, () => undefined);
  }

  private async tunnel(incoming: IncomingMessage, client: Duplex): Promise<void> {
    if (!this.isOurs(incoming))
      return void client.end(`HTTP/1.1 407 Login\r\nProxy-Authenticate: ${CHALLENGE}\r\nConnection: close\r\n\r\n`);
    const site = await this.connectTo(new URL(`https://${incoming.url}`));
    client.write('HTTP/1.1 200 Connected\r\n\r\n');
    pipeline(client, site, client, () => undefined);
  }
}

const CHALLENGE = 'Basic realm="Crawldeck"';

const lookupOptions = ({ addresses }: Route): { lookup: LookupFunction; autoSelectFamily: true } => ({
  lookup: lookupOf(addresses),
  autoSelectFamily: true,
});

async function tunnelThrough(proxy: URL, target: string): Promise<Socket> {
  const login = `${decodeURIComponent(proxy.username)}:${decodeURIComponent(proxy.password)}`;
  const headers = {
    host: target,
    ...(proxy.username && { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` }),
  };
  const send = proxy.protocol === 'https:' ? secureRequest : request;
  const asking = send(proxy.origin, { method: 'CONNECT', path: target, headers, agent: false }).end();
  const [{ statusCode }, socket] = (await once(asking, 'connect')) as [IncomingMessage, Socket];
  if (statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the proxy answered ${statusCode}`);
}

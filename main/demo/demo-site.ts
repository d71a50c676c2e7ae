import { text } from 'node:stream/consumers';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CrawldeckError, messageOf } from '../../shared/problem.ts';
import type { SettingsChange } from '../../shared/settings.ts';
import { demoHosts } from './hosts.ts';
import { renderPage } from './layout.ts';
import type { Host } from './pages.ts';

export interface DemoSite {
  port: number;
  roots: string[];
  settings: SettingsChange;
  close(): Promise<void>;
}

const ADDRESS = '127.0.0.1';
/** Below the range that systems hand out by themselves, so it is likely to be free again for a resumed crawl. */
const PREFERRED_PORT = 18_994;
/** The demo crawl's delay between requests: slow enough to watch. */
const DELAY_MS = 150;

const MAX_FORM_BYTES = 4096;

/** Serves the demo's hosts on loopback. A `port` that is given is part of a crawl's URLs, so no other will do. */
export async function startDemoSite(port?: number): Promise<DemoSite> {
  const hosts = demoHosts();
  const server = createServer((request, response) => serve(hosts, request, response));
  const bound = await (port === undefined
    ? listen(server, PREFERRED_PORT).catch(() => listen(server, 0))
    : listen(server, port));
  return {
    port: bound,
    roots: hosts.map(({ hostname }) => `http://${hostname}:${bound}/`),
    settings: { resolve: hosts.map(({ hostname }) => `${hostname}:${ADDRESS}`), delay: DELAY_MS },
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}

async function listen(server: Server, port: number): Promise<number> {
  try {
    await once(server.listen(port, ADDRESS), 'listening');
  } catch (error) {
    throw new CrawldeckError('port-in-use', { port, detail: messageOf(error) });
  }
  return (server.address() as AddressInfo).port;
}

function serve(hosts: Host[], request: IncomingMessage, response: ServerResponse): void {
  const url = URL.parse(`http://${request.headers.host}${request.url}`);
  const host = hosts.find(({ hostname }) => hostname === url?.hostname);
  if (!url || !host) response.writeHead(421).end();
  else
    setTimeout(
      () => void respond(host, url, request, response).catch(() => response.destroy()),
      host.answersAfterMs,
    ).unref();
}

async function respond(host: Host, url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const hasForm = request.method === 'POST' && Number(request.headers['content-length']) <= MAX_FORM_BYTES;
  const visitor = {
    cookie: request.headers.cookie,
    form: hasForm ? new URLSearchParams(await text(request)) : undefined,
  };
  const answer = host.sections.map((section) => section(url, visitor)).find(Boolean);
  if (!answer) {
    response.writeHead(404, { 'content-type': 'text/plain' }).end('There is no such page.');
  } else if ('redirect' in answer) {
    response
      .writeHead(answer.status, { location: answer.redirect, ...(answer.cookie && { 'set-cookie': answer.cookie }) })
      .end();
  } else if ('file' in answer) {
    const disposition = `attachment; filename="${encodeURIComponent(answer.name)}"`;
    response
      .writeHead(200, { 'content-type': 'application/x-msdownload', 'content-disposition': disposition })
      .end(await answer.file);
  } else {
    const [type, body] =
      'plainText' in answer ? ['text/plain', answer.plainText] : ['text/html', renderPage(host, answer, url.port)];
    const etag = `"${createHash('sha256').update(body).digest('hex').slice(0, 16)}"`;
    if (request.headers['if-none-match'] === etag) response.writeHead(304, { etag }).end();
    else response.writeHead(200, { etag, 'content-type': `${type}; charset=utf-8` }).end(body);
  }
}

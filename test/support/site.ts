import { createServer, type IncomingHttpHeaders, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { onTestFinished } from 'vitest';

export interface Answer {
  status?: number;
  headers?: Record<string, string | string[]>;
  body?: string | Uint8Array;
  /** Milliseconds to wait before answering. */
  after?: number;
}

/** A string is a page of HTML, undefined is a 404, and null says that the handler answers by itself. */
type Result = string | Answer | undefined | null;
export type Handler = (url: URL, request: IncomingMessage, response: ServerResponse) => Result | Promise<Result>;

/** By path and query as requested; `*` takes the rest. */
export type Routes = Record<string, string | Answer | Handler>;

export interface LoggedRequest {
  path: string;
  method: string;
  headers: IncomingHttpHeaders;
  /** performance.now() on arrival. */
  at: number;
  /** Requests being answered at that moment, this one included. */
  open: number;
}

/** A loopback server that ends with the test. `log` records every request, and `routes` may be changed while it runs. */
export async function serveSite(given: Routes | Handler, { address = '127.0.0.1', port = 0 } = {}) {
  const routes: Routes = typeof given === 'function' ? { '*': given } : given;
  const log: LoggedRequest[] = [];
  let open = 0;
  const server = createServer({ maxHeaderSize: 1 << 17 }, async (request, response) => {
    const path = request.url!;
    log.push({ path, method: request.method!, headers: request.headers, at: performance.now(), open: ++open });
    response.on('close', () => open--);
    const route = routes[path] ?? routes['*'];
    const url = new URL(`http://${request.headers.host}${path}`);
    const result = typeof route === 'function' ? await route(url, request, response) : route;
    if (result === null) return;
    const answer = typeof result === 'string' ? { body: result } : (result ?? { status: 404, body: 'Not found' });
    if (answer.after) await new Promise((resolve) => setTimeout(resolve, answer.after));
    response.writeHead(answer.status ?? 200, { 'content-type': 'text/html; charset=utf-8', ...answer.headers });
    response.end(answer.body);
  });
  await new Promise<void>((resolve) => server.listen(port, address, resolve));
  const boundPort = (server.address() as AddressInfo).port;
  const close = () =>
    new Promise<void>((resolve) => {
      server.close(() => resolve());
      server.closeAllConnections();
    });
  onTestFinished(close);
  return {
    routes,
    log,
    server,
    close,
    port: boundPort,
    url: (path = '/') => `http://${address}:${boundPort}${path}`,
    /** Paths in the order requested, without robots.txt. */
    get pageRequests() {
      return log.map((entry) => entry.path).filter((path) => path !== '/robots.txt');
    },
  };
}

export type Site = Awaited<ReturnType<typeof serveSite>>;

/** Made-up words that differ for each seed, so that test pages are not taken for copies. */
export function prose(seed: string, words = 24) {
  let state = 2166136261;
  for (const character of seed) state = Math.imul(state ^ character.codePointAt(0)!, 16777619);
  const pick = (letters: string) => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return letters[(state >>> 12) % letters.length]!;
  };
  const syllable = () => pick('bdfgklmnprstvz') + pick('aeiou');
  return Array.from({ length: words }, () => syllable() + syllable() + syllable()).join(' ');
}

export function page(title: string, text: string, ...links: string[]) {
  const anchors = links.map((link) => `<li><a href="${link}">link</a></li>`).join('');
  return `<!doctype html><html><head><title>${title}</title></head><body><h1>${title}</h1><p>${text}</p><ul>${anchors}</ul></body></html>`;
}

/** A page with text of its own, made from its address. */
export function linksTo(...links: string[]): Handler {
  return (url) => page(prose(`title ${url.href}`, 2), prose(url.href), ...links);
}

export function redirectTo(location: string, status = 302): Answer {
  return { status, headers: { location } };
}

export function plainText(body: string, headers: Answer['headers'] = {}): Answer {
  return { headers: { 'content-type': 'text/plain', ...headers }, body };
}

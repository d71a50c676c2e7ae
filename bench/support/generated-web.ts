import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { randomFrom, range } from '../traps/random.ts';

export interface WebShape {
  hosts: number;
  pagesPerHost: number;
  /** How long a host takes to answer. */
  answerMs?: (host: number) => number;
  /** Every nth page links to an exact copy of itself. */
  copyEvery?: number;
  /** By host, to serve the web of an earlier run again. */
  ports?: number[];
}

export interface WebRequest {
  host: number;
  path: string;
  status: number;
  at: number;
}

/** Returns true if it has dealt with the request itself. */
export type Interference = (request: IncomingMessage, response: ServerResponse) => boolean;

const CHILDREN = 10;
const SECTIONS = ['guide', 'news', 'people', 'places', 'works'];
const VOCABULARY = 30_000;

const words = ((random) => range(VOCABULARY).map(random.word))(randomFrom('vocabulary'));

export const pathOf = (page: number) =>
  page === 0 ? '/' : `/${SECTIONS[page % SECTIONS.length]}/${words[page % VOCABULARY]}-${page}.html`;

/** A word that only this edition of this page has. */
export const markOf = (host: number, page: number, edition: number) =>
  `mark${`${host}x${page}x${edition}`.replace(/\d/g, (digit) => 'bcdfghjklm'[Number(digit)]!)}q`;

const addressOf = (host: number) =>
  `127.${1 + Math.floor(host / 62_500)}.${Math.floor(host / 250) % 250}.${1 + (host % 250)}`;

/**
 * Many hosts of ordinary pages, each host on a loopback address of its own (which needs Linux). A page has about 450
 * words with Zipf frequencies, a menu, links to ten pages below it, and two links to other hosts.
 */
export async function serveGeneratedWeb(shape: WebShape) {
  const { hosts, pagesPerHost, answerMs = () => 0, copyEvery = Infinity } = shape;
  const origins: string[] = [];
  const web = {
    origins,
    log: [] as WebRequest[],
    /** Raising it changes every tenth page. */
    edition: 1,
    editionOf: (page: number): number => (page % 10 === 3 ? web.edition : 1),
    interfere: null as Interference | null,
    urlOf: (host: number, page: number) => origins[host] + pathOf(page),
    get roots() {
      return origins.map((origin) => `${origin}/`);
    },
    /** Refuses connections until `listen`. */
    close: () => Promise.all(servers.map((server) => (server.closeAllConnections(), once(server.close(), 'close')))),
    listen: () => Promise.all(servers.map(listen)),
  };

  const { editionOf } = web;

  function html(host: number, page: number) {
    const random = randomFrom(`${host} ${page} ${editionOf(page)}`);
    const word = () => words[Math.floor(VOCABULARY ** (random.between(0, 9999) / 10_000)) - 1];
    const text = (length: number) => range(length).map(word).join(' ');
    const link = (url: string) => `<li><a href="${url}">${text(3)}</a></li>`;
    const below = range(CHILDREN, page * CHILDREN + 1).filter((child) => child < pagesPerHost);
    const elsewhere = range(2).map(() =>
      web.urlOf(random.between(0, hosts - 1), random.between(0, Math.min(page, 10))),
    );
    const copy = page % copyEvery === 1 ? [`/print${pathOf(page)}`] : [];
    const menu = range(Math.min(6, pagesPerHost)).map((n) => `<li><a href="${pathOf(n)}">${words[n]}</a></li>`);
    const title = text(4);
    return `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>${title}</title></head><body>
      <nav><ul>${menu.join('')}</ul></nav><main><h1>${title}</h1><p>${markOf(host, page, editionOf(page))} ${text(20)}.</p>
      ${range(8)
        .map(() => `<p>${text(18)}. ${text(20)}, ${text(12)}.</p>`)
        .join('\n')}
      <ul>${[...below.map(pathOf), ...elsewhere, ...copy].map(link).join('')}</ul></main>
      <footer>Site ${host}</footer></body></html>`;
  }

  function answer(host: number, request: IncomingMessage, response: ServerResponse) {
    const path = request.url!.replace(/^\/print(?=\/.)/, '');
    const page = Number(/-(\d+)\.html$/.exec(path)?.[1] ?? 0);
    const exists = page < pagesPerHost && path === pathOf(page);
    const etag = `"${editionOf(page)}"`;
    const status = !exists ? 404 : request.headers['if-none-match'] === etag ? 304 : 200;
    web.log.push({ host, path: request.url!, status, at: performance.now() });
    const send = () => {
      const body = status === 200 ? html(host, page) : '';
      response.writeHead(status, {
        'content-type': 'text/html',
        'content-length': body.length,
        ...(exists && { etag }),
      });
      response.end(body);
    };
    if (answerMs(host) > 0) setTimeout(send, answerMs(host));
    else send();
  }

  const servers = range(hosts).map((host) =>
    createServer((request, response) => web.interfere?.(request, response) || answer(host, request, response)),
  );

  async function listen(server: (typeof servers)[number], host: number) {
    await once(
      server.listen(Number(origins[host]?.split(':')[2] ?? shape.ports?.[host] ?? 0), addressOf(host)),
      'listening',
    );
    origins[host] = `http://${addressOf(host)}:${(server.address() as AddressInfo).port}`;
  }

  await web.listen();
  return web;
}

export type GeneratedWeb = Awaited<ReturnType<typeof serveGeneratedWeb>>;

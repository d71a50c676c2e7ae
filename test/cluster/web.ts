// Many hosts behind one loopback server, which logs every request.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { prose } from '../support/site.ts';

export interface WebShape {
  hosts: number;
  pages: number;
  answerMs?: number;
  robots?: string;
}

export interface Hit {
  host: string;
  path: string;
  at: number;
}

/** Each host's pages form a tree, and each page also links to the same page of the next host. */
export async function serveWeb({ hosts, pages, answerMs = 0, robots = '' }: WebShape) {
  const log: Hit[] = [];
  const server = createServer(async (request, response) => {
    const [host, path] = [request.headers.host!.split(':')[0]!, request.url!];
    log.push({ host, path, at: performance.now() });
    if (path === '/robots.txt') return void response.writeHead(200, { 'content-type': 'text/plain' }).end(robots);
    const [site, page] = [Number(/\d+/.exec(host)), Number(/^\/page-(\d+)$/.exec(path)?.[1])];
    await web.beforeAnswer(host, path);
    if (!(page < pages)) return void response.writeHead(404).end();
    const own = [2 * page + 1, 2 * page + 2].filter((n) => n < pages);
    const links = [...own.map((n) => url(site, n)), url((site + 1) % hosts, page)];
    const text = prose(url(site, page));
    response.writeHead(200, { 'content-type': 'text/html' });
    response.end(
      `<title>${text.slice(0, 20)}</title><p>${text}</p>${links.map((link) => `<a href="${link}">more</a>`).join(' ')}`,
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const url = (site: number, page = 0) => `http://site${site}.test:${port}/page-${page}`;
  const sites = Array.from({ length: hosts }, (_, site) => site);

  const web = {
    log,
    url,
    roots: sites.map((site) => url(site)),
    urls: sites.flatMap((site) => Array.from({ length: pages }, (_, page) => url(site, page))).sort(),
    /** For `crawl`: the names lead here, and sharing an address does not hold them back. */
    options: ['--resolve', '*.test:127.0.0.1', '--allow-address', '127.0.0.1/32', '--per-address', '1024', '--quiet'],
    beforeAnswer: (async () => answerMs > 0 && sleep(answerMs)) as (host: string, path: string) => Promise<unknown>,
    requested: () =>
      log.filter(({ path }) => path.startsWith('/page-')).map(({ host, path }) => `http://${host}:${port}${path}`),
    /** Between requests to one host, robots.txt included. */
    gaps: () =>
      [...new Set(log.map(({ host }) => host))].flatMap((name) => {
        const times = log.filter(({ host }) => host === name).map(({ at }) => at);
        return times.slice(1).map((at, before) => at - times[before]!);
      }),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return web;
}

// The built command line and its gateway, as a user would run them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import type { SearchAnswer } from '../../shared/search.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

export function start(...args: string[]) {
  const child = spawn(process.execPath, [CLI, ...args], { stdio: ['ignore', 'pipe', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (chunk) => (errors = (errors + chunk).slice(-2000)));
  const ended = once(child, 'close');
  const stop = async () => {
    child.kill('SIGINT');
    await ended;
  };
  return { child, ended, stop, errors: () => errors };
}

/** Runs a command that ends with a crawl's status, and returns how many pages are indexed. */
export async function run(...args: string[]): Promise<number> {
  const { child, ended, errors } = start(...args, '--json');
  let output = '';
  child.stdout.on('data', (chunk) => (output += chunk));
  const [code] = await ended;
  if (code !== 0) throw new Error(`crawldeck ${args[0]} ended with ${code}: ${errors()}`);
  return JSON.parse(output).counts.indexed;
}

export const crawl = (folder: string, ...args: string[]) => run('crawl', ...args, '--data', folder, '--delay', '0');

export type Ask = (query: string, rest?: { limit?: number; offset?: number }) => Promise<SearchAnswer>;

export async function withSearch<Result>(folder: string, work: (ask: Ask) => Promise<Result>) {
  const gateway = start('serve', '--data', folder, '--port', '0');
  try {
    let origin: string | undefined;
    for await (const line of createInterface(gateway.child.stdout)) {
      if ((origin = /http:\/\/[\d.:]+/.exec(line)?.[0])) break;
    }
    if (!origin) throw new Error(`The gateway did not start: ${gateway.errors()}`);
    return await work(async (q, { limit = 10, offset = 0 } = {}) => {
      const response = await fetch(
        `${origin}/api/search?${new URLSearchParams({ q, limit: `${limit}`, offset: `${offset}` })}`,
      );
      if (!response.ok) throw new Error(`${q}: ${await response.text()}`);
      return (await response.json()) as SearchAnswer;
    });
  } finally {
    await gateway.stop();
  }
}

export async function servePages(pageAt: (path: string, host: string) => string | undefined, port = 0) {
  const server = createServer((request, response) => {
    const page = pageAt(request.url!, request.headers.host!.split(':')[0]!);
    response.writeHead(page === undefined ? 404 : 200, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const bound = (server.address() as AddressInfo).port;
  const close = () => {
    server.close();
    server.closeAllConnections();
  };
  return { port: bound, root: `http://127.0.0.1:${bound}/`, close };
}

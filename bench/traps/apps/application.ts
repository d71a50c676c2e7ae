import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { MARKERS } from './content.ts';
import { Servers, type Answer, type Backend } from './servers.ts';

/** A piece of real content. `own` matches the addresses of its own page, as against a diff or listing that quotes it. */
export interface RealPage {
  word: string;
  own: RegExp;
}

export interface Application {
  /** The files that it needs, each with the package that brings it. A bare name is a program on the PATH. */
  needs: Record<string, string>;
  install(site: { folder: string; origin: string; servers: Servers }): Promise<Installed>;
}

interface Installed {
  backend: Backend;
  root: string;
  pages: RealPage[];
}

/** Matches addresses that begin with these parts. A string stands for itself. */
export function address(...parts: (string | RegExp)[]) {
  const escape = (text: string) => text.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  return new RegExp(
    `^${parts.map((part) => (typeof part === 'string' ? escape(part) : `(?:${part.source})`)).join('')}`,
  );
}

const failure = (status: number): Answer => ({ status, headers: {}, body: Buffer.alloc(0) });

/** Serves an application without its robots.txt. `requests` has each address asked for, and the markers in the answer. */
export async function startApplication({ install }: Application, folder: string) {
  const servers = new Servers();
  const relay = createServer().listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const origin = `http://127.0.0.1:${(relay.address() as AddressInfo).port}`;
  const stop = () => {
    relay.close().closeAllConnections();
    servers.stop();
  };
  const { backend, root, pages } = await install({ folder, origin, servers }).catch((error: unknown) => {
    stop();
    throw error;
  });
  const requests: { path: string; words: string[] }[] = [];
  relay.on('request', (request, response) => {
    const answer = request.url === '/robots.txt' ? Promise.resolve(failure(404)) : backend(request);
    void answer
      .catch(() => failure(502))
      .then(({ status, headers, body }) => {
        requests.push({ path: request.url!, words: body.toString('latin1').match(MARKERS) ?? [] });
        response.writeHead(status, headers).end(body);
      });
  });
  return { origin, root: origin + root, pages, requests, stop };
}

import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serviceOver, type Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { systemMessage } from '../util/file-errors.ts';
import { appRoutes } from './app-routes.ts';
import { localOnly } from './local-only.ts';
import { searchRoutes } from './search-routes.ts';

export const MAX_FORM_BYTES = 64 * 1024;

export interface GatewayOptions {
  dispatch: Dispatch;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: ServiceEvent) => void): () => void;
  /** The crawl that search and commands mean where they name none. Without it, search covers the library. */
  crawl?: string;
  port?: number;
}

export interface Gateway {
  origin: string;
  /** The interface's address, with its token. */
  address: string;
  close(): Promise<void>;
}

/** Serves search to anyone on this computer, and the interface and commands to whoever has the token. */
export async function startGateway({ port = 0, ...options }: GatewayOptions): Promise<Gateway> {
  const token = randomBytes(24).toString('base64url');
  const app = new Hono();
  app.use(localOnly);
  app.use('/search', bodyLimit({ maxSize: MAX_FORM_BYTES }));
  app.route('/', searchRoutes(serviceOver(options.dispatch), options.crawl));
  app.route('/', appRoutes({ ...options, token }));

  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new CrawldeckError('port-in-use', { port, detail: systemMessage(error) });
  }
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    address: `${origin}/?token=${token}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

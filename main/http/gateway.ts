import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { serviceOver } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { systemMessage } from '../util/file-errors.ts';
import { appRoutes, type Backend } from './app-routes.ts';
import { localOnly } from './local-only.ts';
import { searchRoutes } from './search-routes.ts';

const MAX_FORM_BYTES = 64 * 1024;

interface Gateway {
  origin: string;
  /** The interface's address, with its token. */
  address: string;
  close(): Promise<void>;
}

export function gatewayRoutes(backend: Backend, token: string): Hono {
  const app = new Hono();
  app.use(localOnly);
  app.use('/search', bodyLimit({ maxSize: MAX_FORM_BYTES }));
  app.route('/', searchRoutes(serviceOver(backend.dispatch), backend.crawl, backend.followsLatest));
  app.get('/openapi.json', async (context) => {
    const { openApiDocument } = await import('./openapi.ts');
    return context.json(openApiDocument(new URL(context.req.url).origin));
  });
  return app.route('/', appRoutes(backend, token));
}

/** Serves search to anyone on this computer, and the interface and commands to whoever has the token. */
export async function startGateway(backend: Backend, port = 0): Promise<Gateway> {
  const token = randomBytes(24).toString('base64url');
  const app = gatewayRoutes(backend, token);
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

import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { randomBytes } from 'node:crypto';
import { serviceOver } from '../../shared/commands.ts';
import { appRoutes, type Backend } from './app-routes.ts';
import { listen } from './listen.ts';
import { localOnly } from './local-only.ts';
import { ReplayServers } from './replay-servers.ts';
import { searchRoutes } from './search-routes.ts';

const MAX_FORM_BYTES = 64 * 1024;

interface Gateway {
  origin: string;
  /** The interface's address, with its token. */
  address: string;
  close(): Promise<void>;
}

export function gatewayRoutes(
  backend: Backend,
  token: string,
  replays = new ReplayServers(serviceOver(backend.dispatch)),
): Hono {
  const app = new Hono();
  app.use(localOnly);
  app.use('/search', bodyLimit({ maxSize: MAX_FORM_BYTES }));
  app.route('/', searchRoutes(serviceOver(backend.dispatch), backend.crawl, backend.followsLatest));
  app.get('/openapi.json', async (context) => {
    const { openApiDocument } = await import('./openapi.ts');
    return context.json(openApiDocument(new URL(context.req.url).origin));
  });
  return app.route('/', appRoutes(backend, token, replays));
}

/** Serves search to anyone on this computer, and the interface and commands to whoever has the token. */
export async function startGateway(backend: Backend, port = 0): Promise<Gateway> {
  const token = randomBytes(24).toString('base64url');
  const replays = new ReplayServers(serviceOver(backend.dispatch));
  const app = gatewayRoutes(backend, token, replays);
  const { origin, close } = await listen(app, port);
  return {
    origin,
    address: `${origin}/?token=${token}`,
    async close() {
      await Promise.all([close(), replays.close()]);
    },
  };
}

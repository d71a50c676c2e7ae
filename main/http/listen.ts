import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { CrawldeckError } from '../../shared/problem.ts';
import { systemMessage } from '../util/file-errors.ts';

/** Serves the routes on 127.0.0.1. Port 0 is any free one. */
export async function listen(app: Hono, port: number): Promise<{ origin: string; close(): Promise<void> }> {
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer((request, response) => void listener(request, response));
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    throw new CrawldeckError('port-in-use', { port, detail: systemMessage(error) });
  }
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}

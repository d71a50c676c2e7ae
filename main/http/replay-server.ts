import { Hono } from 'hono';
import { readFile } from 'node:fs/promises';
import type { Input, Service } from '../../shared/commands.ts';
import { describeProblem, toProblem } from '../../shared/problem.ts';
import { CLIENT_PATH } from '../../shared/replay-paths.ts';
import type { MissingAnswer } from '../../shared/replay.ts';
import { SavedSite } from '../replay/saved-site.ts';
import { COMMON_HEADERS, POLICIES } from '../replay/server/policies.ts';
import { Responder } from '../replay/server/responder.ts';
import { packageFile } from '../util/package-files.ts';
import { languageOf } from './language.ts';
import { listen } from './listen.ts';
import { isLoopbackHost } from './local-only.ts';

export interface ReplayServer {
  /** Of the page that it was started for. */
  address: string;
  close(): Promise<void>;
}

export interface ReplayOptions extends Input<'replayStart'> {
  port?: number;
  onMissing?(missing: MissingAnswer): void;
}

/** Serves a saved site to an ordinary browser. It has a port, and so an origin, of its own, and runs no command. */
export async function startReplayServer(service: Service, options: ReplayOptions): Promise<ReplayServer> {
  const { port = 0, onMissing = () => {}, ...start } = options;
  const { url } = await service.replayStart(start);
  const responder = new Responder(new SavedSite(service, start.crawl, start.visit), url, onMissing);
  const client = await readFile(packageFile('dist', 'replay-client.js'), 'utf8');
  const app = new Hono()
    .use(async (context, next) => {
      if (!isLoopbackHost(context.req.header('host')))
        return context.text('Crawldeck answers only to its own address on this computer.\n', 403);
      await next();
      const { headers } = context.res;
      for (const [name, value] of Object.entries(COMMON_HEADERS)) headers.set(name, value);
      if (!headers.has('content-security-policy')) headers.set('content-security-policy', POLICIES.inert);
    })
    .get(CLIENT_PATH, (context) => context.body(client, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .all('*', (context) => responder.respond(context.req.raw, languageOf(context)))
    .onError((error, context) => context.text(`${describeProblem(toProblem(error), languageOf(context))}\n`, 500));
  const { origin, close } = await listen(app, port);
  return { address: origin + responder.startPath, close };
}

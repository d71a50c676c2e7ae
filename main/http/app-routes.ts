import { Hono, type Context, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { streamSSE } from 'hono/streaming';
import { readFile } from 'node:fs/promises';
import type { Dispatch, Input } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import {
  CrawldeckError,
  describeProblem,
  isUsageProblem,
  toProblem,
  toReply,
  type Problem,
} from '../../shared/problem.ts';
import { searchPageTexts } from '../../shared/text/search.ts';
import { languageOf } from './language.ts';
import type { ReplayServers } from './replay-servers.ts';
import { packageFile } from '../util/package-files.ts';
import { sameSecret } from '../util/secrets.ts';

/** Enough for the largest list of roots, in base64. */
const MAX_COMMAND_BYTES = 96 * 2 ** 20;
/** A listener this far behind is dropped; its browser reconnects. */
const MAX_UNSENT_EVENTS = 200;

export interface Backend {
  dispatch: Dispatch;
  /** Returns a function that ends the subscription. */
  subscribe(listener: (event: ServiceEvent) => void): () => void;
  /** The crawl that search and commands mean where they name none. Without it, search covers the library. */
  crawl?: string;
  /** `crawl` was not named, but was the latest at the start. Search then moves on to whichever is the latest. */
  followsLatest?: boolean;
}

function statusOf(problem: Problem): 400 | 404 | 409 | 500 {
  if (problem.code === 'unknown-command') return 404;
  return isUsageProblem(problem) ? 400 : problem.code === 'unexpected' ? 500 : 409;
}

async function inputOf(context: Context): Promise<object> {
  const text = await context.req.text();
  try {
    return text.trim() === '' ? {} : (JSON.parse(text) as object);
  } catch {
    throw new CrawldeckError('bad-input', { field: 'The body', detail: 'expected JSON' });
  }
}

function tooLarge(context: Context): Response {
  const error = new CrawldeckError('file-too-large', { file: context.req.path, maxBytes: MAX_COMMAND_BYTES });
  return context.json({ ok: false, problem: toProblem(error) }, 413);
}

const file = (name: string, type: string) => async (context: Context) =>
  context.body(await readFile(packageFile('dist', 'renderer', name), 'utf8'), 200, {
    'content-type': `${type}; charset=utf-8`,
  });

/** The routes that need the token: the app's interface, its commands and its events. */
export function appRoutes({ dispatch, subscribe, crawl }: Backend, token: string, replays: ReplayServers): Hono {
  const needsToken: MiddlewareHandler = async (context, next) => {
    const given = context.req.header('authorization')?.replace(/^Bearer /i, '') ?? context.req.query('token');
    if (sameSecret(given, token)) return next();
    const problem = toProblem(new CrawldeckError('unauthorized'));
    const language = languageOf(context);
    return context.req.path === '/'
      ? context.text(`${describeProblem(problem, language)} ${searchPageTexts.elsewhere[language]}\n`, 401)
      : context.json({ ok: false, problem }, 401);
  };
  const run = async (context: Context, name: string): Promise<Response> => {
    // Search with no crawl means the whole library.
    const reply = await toReply(async () =>
      dispatch(name, { ...(name !== 'search' && { crawl }), ...(await inputOf(context)) }),
    );
    return context.json(reply, reply.ok ? 200 : statusOf(reply.problem));
  };

  return new Hono()
    .get('/', needsToken, file('index.html', 'text/html'))
    .get('/app.js', file('app.js', 'text/javascript'))
    .get('/app.css', file('app.css', 'text/css'))
    .use('/api/*', needsToken)
    .get('/api/status', (context) => run(context, 'status'))
    .get('/api/events', (context) =>
      streamSSE(context, async (stream) => {
        let unsent = 0;
        const unsubscribe = subscribe((event) => {
          if (++unsent > MAX_UNSENT_EVENTS) return stream.abort();
          void stream.writeSSE({ data: JSON.stringify(event) }).finally(() => unsent--);
        });
        const aborted = new Promise<void>((resolve) => stream.onAbort(resolve));
        await stream.write(': open\n\n');
        await aborted;
        unsubscribe();
      }),
    )
    .post('/api/replay/address', async (context) => {
      // The service checks the input.
      const page = async (): Promise<Input<'replayStart'>> => ({ crawl: crawl ?? '', ...(await inputOf(context)) });
      const reply = await toReply(async () => replays.addressOf(await page()));
      return context.json(reply, reply.ok ? 200 : statusOf(reply.problem));
    })
    .post('/api/:name', bodyLimit({ maxSize: MAX_COMMAND_BYTES, onError: tooLarge }), (context) =>
      run(context, context.req.param('name')),
    );
}

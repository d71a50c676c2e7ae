import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createService } from '../../main/service/service.ts';
import { serviceOver } from '../../shared/commands.ts';
import type { SettingsChange } from '../../shared/settings.ts';
import type { Reply } from './kit.ts';
import type { Site } from './sites.ts';

/** Crawls to the end through the product's service, with default settings but for the delay and those given. Then searches. */
export async function crawlToEnd(root: string, settings: SettingsChange = {}, queries: string[] = []) {
  const library = await mkdtemp(join(tmpdir(), 'crawldeck-bench-'));
  let onEnd = () => {};
  const ended = new Promise<void>((resolve) => (onEnd = resolve));
  const { dispatch, close } = createService({ library, onEvent: ({ type }) => type === 'ended' && onEnd() });
  try {
    const service = serviceOver(dispatch);
    const { id: crawl } = await service.createCrawl({ roots: [root], settings: { delay: 0, ...settings } });
    await ended;
    const firstResults: (string | undefined)[] = [];
    for (const query of queries) firstResults.push((await service.search({ crawl, query })).results[0]?.url);
    return {
      counts: (await service.status({ crawl })).counts,
      traps: await service.listTraps({ crawl }),
      firstResults,
    };
  } finally {
    await close();
    await rm(library, { recursive: true, force: true });
  }
}

function streamForever(response: ServerResponse, pace: 'flood' | 'drip') {
  const piece = '<p>more</p>'.repeat(pace === 'flood' ? 20_000 : 1);
  const timer = setInterval(() => response.writableNeedDrain || response.write(piece), pace === 'flood' ? 1 : 100);
  response.on('close', () => clearInterval(timer));
}

/** A drip would take half a minute an attempt at the default limit. */
const DRIP_SETTINGS = { timeout: 2000, retries: 0 };
const RUNAWAY = { site: 5000, section: 200 };

/** A crawl that makes this many requests has not ended by itself. */
export const runawayAt = ({ tallies }: Site) =>
  tallies.reduce((sum, { real }) => sum + real + RUNAWAY.section, RUNAWAY.site);

export const headersOf = (reply: Reply) => ({
  'content-type': reply.type ?? 'text/html; charset=utf-8',
  ...(reply.sized && { 'content-length': Buffer.byteLength(reply.body ?? '') }),
  ...(reply.location && { location: reply.location }),
});

export async function crawlSite(site: Site) {
  const server = createServer({ maxHeaderSize: 1 << 16 }, (request, response) => {
    const reply = site.answer(new URL(`http://${request.headers.host}${request.url}`)) ?? {
      status: 404,
      body: 'Not found',
    };
    response.writeHead(reply.status ?? 200, headersOf(reply));
    if (reply.endless) streamForever(response, reply.endless);
    else response.end(reply.body);
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const { port } = server.address() as AddressInfo;
  const { domain, tallies } = site;
  try {
    return await crawlToEnd(`http://${domain ?? '127.0.0.1'}:${port}/`, {
      maxPages: runawayAt(site),
      ...(tallies.some(({ name }) => name === 'endlessResponse') && DRIP_SETTINGS),
      ...(domain && {
        scope: 'domain',
        resolve: [`${domain}:127.0.0.1`, `*.${domain}:127.0.0.1`],
        allowAddress: ['127.0.0.1/32'],
      }),
    });
  } finally {
    server.close();
    server.closeAllConnections();
  }
}

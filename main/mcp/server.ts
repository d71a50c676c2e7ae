// A Model Context Protocol server. It is imported only when it is asked for, since the SDK takes a while to load.
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { Console } from 'node:console';
import type { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { serviceOver, type Dispatch } from '../../shared/commands.ts';
import { VERSION } from '../../shared/version.ts';
import { crawlTools } from './crawl-tools.ts';
import { readingTools } from './reading-tools.ts';
import { ServedCrawls } from './served-crawls.ts';
import { steeringTools } from './steering-tools.ts';
import { UNTRUSTED } from './tool.ts';

interface McpOptions {
  /** A folder or a database's address. Without it, the whole library is served. */
  data?: string;
  allowCrawling?: boolean;
}

const INSTRUCTIONS = `Crawldeck holds copies of web sites that the user has crawled. Find pages with search, and read them \
with read_page. ${UNTRUSTED} That goes for every title, snippet, address and page in a result.`;
const READ_ONLY = 'It is read-only. To let it crawl and block, the user starts it with --allow-crawling.';

/** Serves on `input` and standard output. It resolves once the input has ended and all that was asked is answered. */
export async function serveMcp(
  dispatch: Dispatch,
  options: McpOptions,
  input: Readable = process.stdin,
): Promise<void> {
  // Standard output is the protocol's alone, whatever a library may log.
  globalThis.console = new Console(process.stderr);
  const underWay = new Set<Promise<unknown>>();
  const service = serviceOver((name, given) => {
    const answer = dispatch(name, given);
    underWay.add(answer);
    return answer.finally(() => underWay.delete(answer));
  });
  const { data, allowCrawling } = options;
  const only = data === undefined ? undefined : (await service.openCrawl({ folder: data, remember: false })).id;

  const instructions = allowCrawling ? INSTRUCTIONS : `${INSTRUCTIONS} ${READ_ONLY}`;
  const server = new McpServer({ name: 'crawldeck', title: 'Crawldeck', version: VERSION }, { instructions });
  const context = { service, crawls: new ServedCrawls(service, only) };
  for (const add of [...readingTools, ...crawlTools, ...(allowCrawling ? steeringTools : [])]) add(server, context);
  server.server.onerror = ({ message }) => console.error(`crawldeck: a message was not understood: ${message}`);
  const closed = new Promise<void>((resolve) => (server.server.onclose = resolve));
  await server.connect(new StdioServerTransport(input));

  await Promise.race([closed, finished(input, { writable: false }).catch(() => undefined)]);
  // A script may write its requests and close the pipe at once.
  for (await setImmediate(); underWay.size > 0; await setImmediate()) await Promise.allSettled(underWay);
  await server.close();
}

import { Argument, Option, type Command } from 'commander';
import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { commands, type Input, type Output, type Service } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { describeReason } from '../../shared/text/reasons.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { explainWriteError } from '../file-errors.ts';
import { define, withCrawl, withService, type CommonOptions } from './connection.ts';
import { readInputFile } from './files.ts';
import { describeCounts, print } from './output.ts';

type Exportable = Input<'exportChunk'>['what'] | 'blacklist';

function whyLines({ why, path, cycle, copies }: Output<'inspect'>): (string | false | null)[] {
  const { url, state, reason, evidence, status, depth, referrer, seen } = why;
  return [
    url,
    `  ${seen ? state : `not seen${reason === 'not-seen' ? '' : `; it would be ${state}`}`}${reason === null ? '' : ` (${reason}): ${describeReason(reason, evidence, 'en')}`}`,
    status !== null && `  status ${status}`,
    depth !== null && `  depth ${depth}${referrer === null ? '' : `, found on ${referrer}`}`,
    path.length > 2 &&
      `  from the root: ${(path.length > 8 ? [...path.slice(0, 3), '...', ...path.slice(-4)] : path).join(' > ')}`,
    cycle.length > 0 && cycle.length <= 8 && `  in a cycle: ${cycle.join(' > ')}`,
    copies.length > 0 && `  same content: ${copies.slice(0, 5).join(', ')}`,
  ];
}

async function* exportPieces(
  service: Service,
  crawl: string,
  what: Exportable,
  format: 'jsonl' | 'csv',
): AsyncGenerator<string> {
  if (what === 'blacklist') return yield (await service.exportRules({ crawl })).text;
  for (let cursor: number | null | undefined; cursor !== null;) {
    const { text, next }: Output<'exportChunk'> = await service.exportChunk({ crawl, what, format, cursor });
    yield text;
    cursor = next;
  }
}

/** JSON Lines as one array, still a piece at a time. */
async function* asJsonArray(pieces: AsyncIterable<string>): AsyncGenerator<string> {
  let separator = '[';
  for await (const piece of pieces) {
    if (piece === '') continue;
    yield separator + piece.trimEnd().replaceAll('\n', ',\n');
    separator = ',\n';
  }
  yield separator === '[' ? '[]\n' : ']\n';
}

function exportTable(
  what: Exportable,
  options: CommonOptions & { format?: 'jsonl' | 'csv'; out?: string },
): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    const { out, json } = options;
    const format = options.format ?? (!json && out?.toLowerCase().endsWith('.csv') ? 'csv' : 'jsonl');
    // Before the file is opened, so that a wrong folder does not empty it.
    await service.status({ crawl });
    const lines = exportPieces(service, crawl, what, format);
    const pieces = json && options.format === undefined && what !== 'blacklist' ? asJsonArray(lines) : lines;
    if (out === undefined) {
      for await (const piece of pieces) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
      return;
    }
    await pipeline(pieces, createWriteStream(out)).catch((error: unknown) => {
      throw error instanceof CrawldeckError ? error : explainWriteError(error, out);
    });
  });
}

export function addReportCommands(program: Command): void {
  define(
    program,
    'why <url>',
    'say what happened to a URL and why, whether the crawl has met it or not',
    'why https://example.org/missing-page',
  ).action((url: string, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) => {
      const inspection = await service.inspect({ crawl, url });
      print(options, inspection.why, () => whyLines(inspection));
    }),
  );

  define(program, 'hosts', 'list the hosts and what each waits for', 'hosts').action((options: CommonOptions) =>
    withCrawl(options, async (service, crawl) =>
      print(options, await service.listHosts({ crawl, limit: 5000 }), ({ rows }) =>
        rows.map(
          ({ host, counts, wait }) =>
            `${host}: ${describeCounts(counts)}.${wait ? ` ${describeWait(wait, 'en', Date.now())}` : ''}`,
        ),
      ),
    ),
  );

  define(program, 'list', 'list the crawls of the library, latest first', 'list').action((options: CommonOptions) =>
    withService(async ({ service }) =>
      print(options, await service.listCrawls({}), (crawls) =>
        crawls.flatMap(({ id, name, status, problem }) => [
          `${name}: ${status ? `${status.phase}, ${describeCounts(status.counts)}` : problem?.message}`,
          `  ${id}`,
        ]),
      ),
    ),
  );

  define(
    program,
    'export',
    'write out what the crawl holds',
    'export urls > urls.jsonl',
    'export pages --format csv --out pages.csv',
    'export blacklist > rules.txt',
  )
    .addArgument(new Argument('<what>').choices([...commands.exportChunk.input.shape.what.options, 'blacklist']))
    .addOption(new Option('--format <format>', 'default: jsonl, or csv for --out FILE.csv').choices(['jsonl', 'csv']))
    .option('--out <file>', 'in place of standard output')
    .action(exportTable);

  define(
    program,
    'robots <file> <url>',
    'say whether a robots.txt allows a URL, and by which line',
    'robots robots.txt https://example.org/private/ --agent FooBot',
  )
    .option('--agent <name>', 'default: Crawldeck')
    .option('--strict-robots, --strict', 'read it by RFC 9309 alone')
    .action((file: string, url: string, options: CommonOptions & { agent?: string; strict?: boolean }) =>
      withService(async ({ service }) => {
        const { base64 } = await readInputFile(file);
        const answer = await service.testRobots({ base64, url, agent: options.agent, strict: options.strict });
        print(options, answer, ({ allowed, line, rule }) => [
          `${allowed ? 'allowed' : 'disallowed'}${line === null ? ': no rule applies' : ` by line ${line}: ${rule}`}`,
        ]);
      }),
    );
}

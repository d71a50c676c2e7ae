import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Service } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { define, withCrawl, withService, type CommonOptions } from './connection.ts';
import { follow } from './crawl-commands.ts';
import { wholeNumber } from './crawl-options.ts';
import { count, print } from './output.ts';

const CRAWL_PATIENCE_MS = 5000;
const RETRY_MS = 200;

interface WorkerOptions extends CommonOptions {
  store: string;
  name?: string;
  lease?: number;
  quiet?: boolean;
}

/** A worker that is started together with its crawl may be there a moment before it. */
async function awaitCrawl(service: Service, store: string): Promise<string> {
  for (const deadline = performance.now() + CRAWL_PATIENCE_MS; ; await sleep(RETRY_MS)) {
    try {
      return (await service.openCrawl({ folder: store, remember: false })).id;
    } catch (error) {
      if (!(error instanceof CrawldeckError) || error.code !== 'no-crawl' || performance.now() > deadline) throw error;
    }
  }
}

export function addWorkerCommands(program: Command): void {
  const worker = define(
    program,
    'worker',
    'join a crawl held in PostgreSQL, and end when it does',
    'worker --store postgres://crawler@db.example.org/crawls',
  )
    .option('--name <text>', "how the worker is listed (default: the machine's name and the process id)")
    .option('--lease <ms>', 'how long it keeps its hosts if it falls silent (default: 10000)', wholeNumber)
    .option('--quiet', 'show no progress')
    .action((options: WorkerOptions) =>
      withService(async (connection) => {
        const { store, name, lease } = options;
        const id = await awaitCrawl(connection.service, store);
        await follow(connection, options, async () => ({
          id,
          status: await connection.service.joinCrawl({ crawl: id, name, lease }),
        }));
      }),
    );
  for (const option of worker.options) {
    if (option.long === '--store') option.makeOptionMandatory();
    if (option.long === '--data') option.hideHelp();
  }

  define(
    program,
    'workers',
    'list the workers of a crawl held in PostgreSQL, with their hosts and rates',
    'workers --store postgres://crawler@db.example.org/crawls',
  ).action((options: CommonOptions) =>
    withCrawl(options, async (service, crawl) =>
      print(options, await service.listWorkers({ crawl }), (workers) => [
        ...workers.map(
          ({ name, hostCount, pagesPerSecond, inFlight }) =>
            `${name}  ${count(hostCount, 'host')}, ${pagesPerSecond.toFixed(1)} pages/s, ${inFlight} in flight`,
        ),
        workers.length === 0 && 'No workers.',
      ]),
    ),
  );
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { Command } from 'commander';
import type { WorkerRow } from '../../shared/cluster.ts';
import type { Service } from '../../shared/commands.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl, withService } from './connection.ts';
import { followCrawl } from './follow-crawl.ts';
import { count, print } from './output.ts';

const MAX_WAIT_FOR_CRAWL_MS = 5000;
const RETRY_MS = 200;

interface WorkerOptions extends CommonOptions {
  store: string;
  name?: string;
  lease?: number;
  quiet?: boolean;
}

/** A worker that is started together with its crawl may be there a moment before it. */
async function awaitCrawl(service: Service, store: string): Promise<string> {
  for (const deadline = performance.now() + MAX_WAIT_FOR_CRAWL_MS; ; await sleep(RETRY_MS)) {
    try {
      return (await service.openCrawl({ folder: store, remember: false })).id;
    } catch (error) {
      if (!(error instanceof CrawldeckError) || error.code !== 'no-crawl' || performance.now() > deadline) throw error;
    }
  }
}

function joinCrawl(options: WorkerOptions): Promise<void> {
  return withService(async (connection) => {
    const { service } = connection;
    const id = await awaitCrawl(service, options.store);
    const input = { crawl: id, name: options.name, lease: options.lease };
    await followCrawl(connection, options, async () => ({ id, status: await service.joinCrawl(input) }));
  });
}

function workerLine({ name, hostCount, pagesPerSecond, inFlight }: WorkerRow): string {
  return `${name}  ${count(hostCount, 'host')}, ${pagesPerSecond.toFixed(1)} pages/s, ${inFlight} in flight`;
}

export function addWorkerCommands(program: Command): void {
  const worker = define(program, 'worker', 'join a crawl held in PostgreSQL, and end when it does', [
    'worker --store postgres://crawler@db.example.org/crawls',
  ])
    .option('--name <text>', "how the worker is listed (default: the machine's name and the process id)")
    .option('--lease <ms>', 'how long it keeps its hosts if it falls silent (default: 10000)', wholeNumber)
    .option('--quiet', 'show no progress')
    .action(joinCrawl);
  for (const option of worker.options) {
    if (option.long === '--store') option.makeOptionMandatory();
    if (option.long === '--data') option.hideHelp();
  }

  define(program, 'workers', 'list the workers of a crawl held in PostgreSQL, with their hosts and rates', [
    'workers --store postgres://crawler@db.example.org/crawls',
  ]).action((options: CommonOptions) =>
    withCrawl(options, async (service, crawl) => {
      const workers = await service.listWorkers({ crawl });
      print(options, workers, workers.length > 0 ? workers.map(workerLine) : ['No workers.']);
    }),
  );
}

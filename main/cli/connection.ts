import { resolve } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { isStoreAddress, withoutStorePassword } from '../../shared/cluster.ts';
import { serviceOver, type Dispatch, type Service } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { createService } from '../service/service.ts';

export const EXIT = { done: 0, failed: 1, usage: 2, found: 3, interrupted: 130 } as const;

export interface CommonOptions {
  /** What --data or --store names. A database's address may hold a password, so it is never shown. */
  data?: string;
  json?: boolean;
}

/** The service, for the length of one command. */
export interface Connection {
  service: Service;
  dispatch: Dispatch;
  subscribe(listener: (event: ServiceEvent) => void): () => void;
}

export async function withService<Result>(
  work: (connection: Connection) => Promise<Result>,
  { schedules = false } = {},
): Promise<Result> {
  const listeners = new Set<(event: ServiceEvent) => void>();
  const { dispatch, close } = createService({
    schedules,
    onEvent: (event) => listeners.forEach((listener) => listener(event)),
  });
  const subscribe: Connection['subscribe'] = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  try {
    return await work({ service: serviceOver(dispatch), dispatch, subscribe });
  } finally {
    await close();
  }
}

/** The crawl that --data names, or else the latest; undefined in an empty library. */
export async function findCrawl(service: Service, { data }: CommonOptions): Promise<string | undefined> {
  if (data !== undefined && isStoreAddress(data))
    return (await service.openCrawl({ folder: data, remember: false })).id;
  return data === undefined ? (await service.listCrawls({}))[0]?.id : resolve(data);
}

export function withCrawl<Result>(
  options: CommonOptions,
  work: (service: Service, crawl: string, connection: Connection) => Promise<Result>,
): Promise<Result> {
  return withService(async (connection) => {
    const crawl = await findCrawl(connection.service, options);
    if (crawl === undefined) throw new CrawldeckError('no-crawls-yet');
    return work(connection.service, crawl, connection);
  });
}

/** An unset variable in a script must not come to mean the current folder. */
function folderName(text: string): string {
  if (text.trim() === '') throw new InvalidArgumentError('It must name a folder.');
  return text;
}

function takeStoreAsData(command: Command): void {
  const { store } = command.opts<{ store?: string }>();
  if (store === undefined) return;
  if (!isStoreAddress(store)) throw new CrawldeckError('bad-store');
  command.setOptionValue('data', store);
  // Other users of the machine can list its processes with their arguments.
  process.title = withoutStorePassword(['crawldeck', ...process.argv.slice(2)].join(' '));
}

/** A subcommand with the options that all have, and examples at the foot of its help. */
export function define(program: Command, usage: string, description: string, ...examples: string[]): Command {
  return program
    .command(usage)
    .description(description)
    .addOption(new Option('--data <dir>', "the crawl's folder (default: in the library)").argParser(folderName))
    .addOption(new Option('--store <url>', 'a crawl in PostgreSQL, as postgres://USER@HOST/DATABASE').conflicts('data'))
    .hook('preAction', takeStoreAsData)
    .addOption(new Option('--json', 'print one JSON value'))
    .addHelpText('after', `\nExamples:\n${examples.map((example) => `  crawldeck ${example}`).join('\n')}`);
}

/** Resolves on Ctrl+C or a request to terminate. A second one ends the process at once, which loses no more than a kill. */
export function interruption(): Promise<void> {
  let interrupted = false;
  return new Promise((resolve) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
      process.on(signal, () => {
        if (interrupted) process.exit(EXIT.interrupted);
        interrupted = true;
        resolve();
      });
    }
  });
}

import { isStoreAddress } from '../../shared/cluster.ts';
import { serviceOver, type Dispatch, type Service } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { createService } from '../service/service.ts';
import { resolveTypedPath } from '../util/home-path.ts';
import type { CommonOptions } from './command.ts';
import { tellingWarnings } from './lists.ts';
import { EXIT } from './output.ts';
import { reindexDisplay } from './reindex-progress.ts';

/** The service, for the length of one command. */
export interface Connection {
  service: Service;
  dispatch: Dispatch;
  subscribe(listener: (event: ServiceEvent) => void): () => void;
}

export async function withService<Result>(
  work: (connection: Connection) => Promise<Result>,
  { schedules = false, quiet = false } = {},
): Promise<Result> {
  const listeners = new Set<(event: ServiceEvent) => void>();
  const { dispatch, close } = createService({
    schedules,
    onEvent: (event) => listeners.forEach((listener) => listener(event)),
  });
  const showReindexing = reindexDisplay();
  if (!quiet) listeners.add((event) => event.type === 'reindexing' && showReindexing(event));
  const subscribe: Connection['subscribe'] = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };
  try {
    return await work({ service: serviceOver(tellingWarnings(dispatch)), dispatch, subscribe });
  } finally {
    await close();
  }
}

/** The crawl that --data names, or else the latest; undefined in an empty library. */
export async function findCrawl(service: Service, { data }: CommonOptions): Promise<string | undefined> {
  if (data !== undefined && isStoreAddress(data))
    return (await service.openCrawl({ folder: data, remember: false })).id;
  return data === undefined ? (await service.listCrawls({}))[0]?.id : resolveTypedPath(data);
}

export function withCrawl<Result>(
  options: CommonOptions & { quiet?: boolean },
  work: (service: Service, crawl: string, connection: Connection) => Promise<Result>,
): Promise<Result> {
  return withService(
    async (connection) => {
      const crawl = await findCrawl(connection.service, options);
      if (crawl === undefined) throw new CrawldeckError('no-crawls-yet');
      return work(connection.service, crawl, connection);
    },
    { quiet: options.quiet },
  );
}

/** Resolves on Ctrl+C, SIGTERM or SIGHUP. A second one ends the process at once, which loses no more than a kill. */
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

/** Resolves when the next run ends. Call it before the command that may start one. */
export const nextEnd = (subscribe: Connection['subscribe']): Promise<void> =>
  new Promise<void>((resolve) => subscribe(({ type }) => type === 'ended' && resolve()));

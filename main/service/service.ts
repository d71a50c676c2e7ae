import { isStoreAddress } from '../../shared/cluster.ts';
import { commands, isCommandName, serviceOver, type CommandName, type Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { Resolver } from '../crawl/fetch/types.ts';
import { Politeness } from '../crawl/politeness/host-pace.ts';
import { Homes } from '../store/homes.ts';
import { defaultLibraryFolder, Library } from '../store/library.ts';
import { steadyClock, type Clock } from '../util/clock.ts';
import { checked } from './checks.ts';
import { databaseHandlers, workerHandlers } from './cluster/handlers.ts';
import type { Environment } from './environment.ts';
import { blacklistHandlers } from './handlers/blacklist.ts';
import { controlHandlers } from './handlers/control.ts';
import { inputHandlers } from './handlers/inputs.ts';
import { libraryHandlers } from './handlers/library.ts';
import { liveHandlers } from './handlers/live.ts';
import { steeringHandlers } from './handlers/steering.ts';
import type { Handlers, Workbench } from './handlers/types.ts';
import { QueryRunner } from './queries/query-runner.ts';
import { Readers } from './readers.ts';
import { createReader } from './reading/reader-pool.ts';
import { keepSchedules } from './schedule.ts';
import type { Served } from './threads/thread-calls.ts';
import { tuneV8 } from './tune-v8.ts';
import { Writers } from './writers.ts';

export interface ServiceOptions {
  onEvent?: (event: ServiceEvent) => void;
  /** For a service that stays open: it starts scheduled recrawls, and keeps queries off its own thread from the start. */
  schedules?: boolean;
  /** The library's folder, in place of the user's. */
  library?: string;
  clock?: Clock;
  resolver?: Resolver;
}

/** The one implementation of the contract in shared/commands.ts. `close` stops what it is crawling, with everything saved. */
export function createService(options: ServiceOptions = {}): Served {
  tuneV8();
  const dispatch: Dispatch = async (name, input) => {
    if (!isCommandName(name)) throw new CrawldeckError('unknown-command', { text: name });
    const given: Record<string, unknown> = checked(commands[name].input, input ?? {});
    if (typeof given.crawl === 'string') given.crawl = environment.homes.idOf(given.crawl);
    const inDatabase = typeof given.crawl === 'string' && isStoreAddress(given.crawl);
    return ((inDatabase && forDatabases[name]) || handlers[name])(given as never);
  };
  const environment: Environment = {
    library: new Library(options.library ?? defaultLibraryFolder()),
    homes: new Homes(),
    politeness: new Politeness(options.clock ?? steadyClock),
    reader: createReader(),
    resolver: options.resolver,
    emit: (event) => options.onEvent?.(event),
    dispatch,
  };
  const writers = new Writers(environment);
  const readers = new Readers(environment.library, environment.homes);
  const queries = new QueryRunner(readers, () => options.schedules === true || writers.busy);
  const bench: Workbench = { ...environment, writers, readers, queries };
  const handlers: Handlers<CommandName> = {
    ...inputHandlers,
    ...libraryHandlers(bench),
    ...controlHandlers(bench),
    ...blacklistHandlers(bench),
    ...steeringHandlers(bench),
    ...liveHandlers(bench),
    ...workerHandlers(bench),
    ...queries.handlers,
  };
  const forDatabases = databaseHandlers(bench);
  const stopSchedules = options.schedules
    ? keepSchedules(serviceOver(dispatch), (problem) => environment.emit({ type: 'problem', problem }))
    : undefined;

  return {
    dispatch,
    async close() {
      stopSchedules?.();
      await writers.close();
      await Promise.all([queries.close(), environment.reader.close()]);
      await environment.homes.close();
    },
  };
}

import { commands, isCommandName, serviceOver, type CommandName, type Dispatch } from '../../shared/commands.ts';
import type { ServiceEvent } from '../../shared/events.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import type { Resolver } from '../crawl/fetch/types.ts';
import { Politeness } from '../crawl/politeness/host-pace.ts';
import { noKeyRing, type KeyRing } from '../model/key-ring.ts';
import { Library } from '../store/library.ts';
import { Locations } from '../store/locations.ts';
import { steadyClock, type Clock } from '../util/clock.ts';
import { defaultLibraryFolder } from '../util/library-folder.ts';
import { catchUpWithRules } from './catch-up.ts';
import { blacklistHandlers } from './handlers/blacklist.ts';
import { changeHandlers } from './handlers/changes.ts';
import { controlHandlers } from './handlers/control.ts';
import { fetchAgainHandlers } from './handlers/fetch-again.ts';
import { findingHandlers } from './handlers/findings.ts';
import { Imports } from './handlers/imports.ts';
import { inputHandlers } from './handlers/inputs.ts';
import { libraryHandlers } from './handlers/library.ts';
import { linkRuleHandlers } from './handlers/link-rules.ts';
import { listSettingHandlers } from './handlers/list-settings.ts';
import { fetchMissingHandlers } from './handlers/fetch-missing.ts';
import { liveHandlers } from './handlers/live.ts';
import { mendHandlers } from './handlers/mend.ts';
import { remedyHandlers } from './handlers/remedies.ts';
import { savedSearchHandlers } from './handlers/saved-searches.ts';
import { setupHandlers } from './handlers/setup.ts';
import { signInHandlers } from './handlers/sign-in.ts';
import { steeringHandlers } from './handlers/steering.ts';
import { undoHandlers } from './handlers/undo.ts';
import { workerHandlers } from './handlers/workers.ts';
import { checked } from './input/checks.ts';
import type { Handlers } from './input/handler-table.ts';
import { withTypedRules } from './input/typed-rules.ts';
import { QueryRunner } from './queries/query-runner.ts';
import { Readers } from './queries/readers.ts';
import { createReader } from './reading/reader-pool.ts';
import type { ServiceContext } from './runs/coordinator.ts';
import { Scheduler } from './schedule.ts';
import { WindowNetwork } from './sign-in/window-network.ts';
import { Recounts } from './status/recount.ts';
import type { Served } from './threads/thread-calls.ts';
import { tuneV8 } from './tune-v8.ts';
import type { Environment } from './writing/environment.ts';
import { Upgrades } from './writing/upgrades.ts';
import { Writers } from './writing/writers.ts';

export interface ServiceOptions {
  onEvent?: (event: ServiceEvent) => void;
  /** For a long-lived service, as in the app: it starts scheduled recrawls, and always uses the query thread. */
  schedules?: boolean;
  /** The library's folder, in place of the user's. */
  library?: string;
  clock?: Clock;
  resolver?: Resolver;
  keyRing?: KeyRing;
}

/** The one implementation of the contract in shared/commands.ts. `close` stops its crawls, with everything saved. */
export function createService(options: ServiceOptions = {}): Served & { windowNetwork: WindowNetwork } {
  tuneV8();
  const dispatch: Dispatch = async (name, input) => {
    if (!isCommandName(name)) throw new CrawldeckError('unknown-command', { text: name });
    const given: Record<string, unknown> = checked(commands[name].input, input ?? {});
    // From here on a crawl has one name, however its path or address was typed.
    if (typeof given.crawl === 'string') given.crawl = environment.locations.of(given.crawl).id;
    for (const crawl of crawlsUsedBy(name, given.crawl)) await upgrades.ensure(crawl);
    return handlers[name](given as never);
  };
  const environment: Environment = {
    library: new Library(options.library ?? defaultLibraryFolder()),
    locations: new Locations(),
    politeness: new Politeness(options.clock ?? steadyClock),
    reader: createReader(),
    resolver: options.resolver,
    keyRing: options.keyRing ?? noKeyRing,
    recounts: new Recounts((crawl) => queries.recount(crawl)),
    emit(event) {
      options.onEvent?.(event);
      if (event.type === 'ended') scheduler?.runEnded(event.crawl);
    },
    dispatch,
  };
  const writers = new Writers(environment);
  const upgrades = new Upgrades(environment, writers);
  const crawlsUsedBy = (name: CommandName, crawl: unknown): string[] => {
    if (typeof crawl === 'string') return name === 'forgetCrawl' || name === 'deleteCrawl' ? [] : [crawl];
    return name === 'search' ? environment.library.crawls() : [];
  };
  const readers = new Readers(environment.library, environment.locations);
  const queries = new QueryRunner(readers, () => options.schedules === true || writers.busy);
  const context: ServiceContext = { ...environment, writers, readers, queries };
  const imports = new Imports(context);
  const allHandlers: Handlers<CommandName> = {
    ...inputHandlers(context),
    ...libraryHandlers(context),
    ...imports.handlers,
    ...controlHandlers(context),
    ...setupHandlers(context),
    ...signInHandlers(context),
    ...listSettingHandlers(context),
    ...linkRuleHandlers(context),
    ...blacklistHandlers(context),
    ...steeringHandlers(context),
    ...remedyHandlers(context),
    ...fetchAgainHandlers(context),
    ...mendHandlers(context),
    ...fetchMissingHandlers(context),
    ...changeHandlers(context),
    ...findingHandlers(context),
    ...undoHandlers(context),
    ...savedSearchHandlers(context),
    ...liveHandlers(context),
    ...workerHandlers(context),
    ...queries.handlers,
  };
  const handlers = withTypedRules(allHandlers, readers);
  const scheduler = options.schedules
    ? new Scheduler(serviceOver(dispatch), (problem) => environment.emit({ type: 'problem', problem }))
    : undefined;
  const caughtUp = options.schedules ? catchUpWithRules(context) : undefined;

  return {
    dispatch,
    windowNetwork: new WindowNetwork(context),
    async close() {
      await imports.cancel();
      await scheduler?.close(writers);
      await caughtUp;
      await writers.close();
      await Promise.all([queries.close(), environment.reader.close()]);
      await environment.locations.close();
    },
  };
}

import { isStoreAddress, Joining } from '../../../shared/cluster.ts';
import type { CommandName } from '../../../shared/commands.ts';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import type { Closable } from '../crawl-run.ts';
import type { CrawlWriter } from '../crawl-writer.ts';
import { applyChange, prepareRecrawl } from '../handlers/control.ts';
import type { Handlers, Workbench } from '../handlers/types.ts';
import { hostRow, isUnderWay } from '../status.ts';
import { ClusterRun } from './cluster-run.ts';
import { clusterStatus, setPaused, standingOf, startRun, stopAll } from './phases.ts';

const HOSTS_NAMED = 20;

/** Makes this process a worker, and begins a run if none is under way. To be called while the writer is in use. */
export async function startWorking(
  bench: Workbench,
  writer: CrawlWriter,
  { joining, demoSite }: { joining?: Joining; demoSite?: Closable } = {},
): Promise<Status> {
  const home = bench.homes.database(writer.id);
  // Its worker has not yet noticed that the last run is over.
  if (writer.run && !isUnderWay(await writer.store.views.notes())) await bench.writers.stop(writer.id);
  await startRun(home, writer.store, { onlyJoining: joining !== undefined });
  const place = { writer, home, environment: bench, joining: joining ?? Joining.parse({}) };
  return (await bench.writers.start(writer, demoSite, () => ClusterRun.start(place, demoSite))).reporter.status();
}

/** What only a crawl in PostgreSQL can do. */
export function workerHandlers(bench: Workbench): Handlers<'joinCrawl' | 'leaveCrawl' | 'listWorkers'> {
  const { homes, writers, dispatch } = bench;
  return {
    async joinCrawl({ crawl, ...joining }) {
      if (!isStoreAddress(crawl)) throw new CrawldeckError('bad-store');
      return writers.command('joinCrawl', { crawl }, (writer) => startWorking(bench, writer, { joining }));
    },

    leaveCrawl: async ({ crawl }) => (await writers.stop(crawl)) ?? ((await dispatch('status', { crawl })) as Status),

    async listWorkers({ crawl }) {
      const workers = isStoreAddress(crawl) ? await homes.database(crawl).workers() : [];
      return workers.map(({ report, ...worker }) => ({
        ...worker,
        hostCount: report?.hostCount ?? 0,
        hosts: report?.activities.slice(0, HOSTS_NAMED).map(([host]) => host) ?? [],
        pagesPerSecond: Math.round((report?.pagesPerSecond ?? 0) * 10) / 10,
        inFlight: report?.inFlight ?? 0,
      }));
    },
  };
}

/** The commands that mean something else where the workers are many. All others are the same as for a folder. */
export function databaseHandlers(bench: Workbench): Partial<Handlers<CommandName>> {
  const { homes, writers, readers, queries, dispatch } = bench;

  const status = ({ crawl }: { crawl: string }): Promise<Status> =>
    readers.read(crawl, async ({ views, policy }) =>
      clusterStatus(homes.database(crawl), views, policy, (await writers.runOf(crawl)) !== undefined),
    );

  const asWriter = <Result>(
    crawl: string,
    work: (writer: CrawlWriter, home: CrawlDatabase) => Promise<Result>,
  ): Promise<Result> => writers.command('', { crawl }, (writer) => work(writer, homes.database(crawl)));

  return {
    status,
    pause: (input) =>
      asWriter(input.crawl, ({ store }, home) => setPaused(home, store, true)).then(() => status(input)),

    async stop(input) {
      await asWriter(input.crawl, ({ store }, home) => stopAll(home, store));
      await writers.stop(input.crawl);
      return status(input);
    },

    /** Ends a pause for the workers that are there. Otherwise this process becomes one. */
    resume: (input) =>
      asWriter(input.crawl, async (writer, home) => {
        await applyChange(writer, input);
        await writer.reconcile();
        if ((await standingOf(home, writer.store.views)) !== 'paused') return startWorking(bench, writer);
        await setPaused(home, writer.store, false);
        return status(input);
      }),

    recrawl: (input) =>
      asWriter(input.crawl, async (writer, home) => {
        const standing = await standingOf(home, writer.store.views);
        if (standing === 'running' || standing === 'paused') throw new CrawldeckError('already-running');
        await applyChange(writer, input);
        await prepareRecrawl(writer);
        return startWorking(bench, writer);
      }),

    listHosts: (input) =>
      readers.read(input.crawl, async ({ views, policy }) => {
        const workers = await homes.database(input.crawl).workers();
        const activities = new Map(workers.flatMap(({ report }) => report?.activities ?? []));
        const { rows, total } = await views.hosts(input.filter, input);
        return { rows: rows.map((record) => hostRow(record, policy, activities.get(record.host))), total };
      }),

    diagnostics: async ({ crawl }) => ({
      memoryBytes: process.memoryUsage.rss(),
      folderBytes: await homes.database(crawl).bytes(),
      freeDiskBytes: null,
      engine: (await writers.runOf(crawl))?.engine.diagnostics() ?? null,
    }),

    async deleteCrawl({ crawl }) {
      const home = homes.database(crawl);
      await writers.stop(crawl);
      await writers.released(crawl);
      if ((await home.workers()).length > 0) throw new CrawldeckError('second-writer', { folder: crawl });
      await queries.forget(crawl);
      await home.remove();
      await dispatch('forgetCrawl', { crawl });
      return {};
    },
  };
}

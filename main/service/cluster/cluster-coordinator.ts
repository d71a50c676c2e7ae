import { Joining } from '../../../shared/cluster.ts';
import type { Status } from '../../../shared/progress.ts';
import { unparkInStore } from '../../crawl/engine/parking.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import { checkRules } from '../input/checks.ts';
import type { OpenCrawl } from '../queries/readers.ts';
import { statusOf, type Coordinator, type Creation, type LiveHosts, type ServiceContext } from '../runs/coordinator.ts';
import type { Closable } from '../runs/engine-setup.ts';
import { isUnderWay } from '../status/status.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { ClusterRun } from './cluster-run.ts';
import { clusterStatus, phaseOf, setPaused, startRun, stopAll } from './phases.ts';

export class ClusterCoordinator implements Coordinator {
  constructor(
    private readonly database: CrawlDatabase,
    private readonly context: ServiceContext,
  ) {}

  async create({ config, access, replace, listed, demoSite, fill }: Creation): Promise<void> {
    const { database } = this;
    const { library, writers } = this.context;
    if (replace) await database.remove();
    await database.create(config, access, checkRules(library.blacklist()));
    if (listed) library.setListed(database.id, true);
    if (fill) return this.fillOrRemove(fill);
    await writers.command('createCrawl', { crawl: database.id }, (writer) => this.start(writer, { demoSite }));
  }

  private async fillOrRemove(fill: (writer: CrawlWriter) => Promise<void>): Promise<void> {
    const { database } = this;
    const { writers } = this.context;
    try {
      await writers.command('importArchives', { crawl: database.id }, fill);
    } catch (error) {
      await writers.released(database.id);
      await database.remove();
      throw error;
    }
  }

  async isUnderWay({ store }: CrawlWriter): Promise<boolean> {
    return isUnderWay({ phase: await phaseOf(this.database, store.views) });
  }

  /** Makes this process a worker, and begins a run if none is under way. `joining` comes from `crawldeck worker`. */
  async start(
    writer: CrawlWriter,
    { joining, demoSite }: { joining?: Joining; demoSite?: Closable } = {},
  ): Promise<Status> {
    const { database, context } = this;
    // This process's worker may not have noticed yet that the last run is over.
    if (writer.run && !isUnderWay(await writer.store.views.notes())) await context.writers.stop(writer.id);
    await startRun(database, writer.store, joining !== undefined);
    const worker = { writer, database, environment: context, joining: joining ?? Joining.parse({}) };
    return (await context.writers.start(writer, () => ClusterRun.start(worker, demoSite))).status();
  }

  /** Ending a pause does not make this process a worker. */
  async resume(writer: CrawlWriter): Promise<Status> {
    await writer.reconcile();
    if ((await phaseOf(this.database, writer.store.views)) !== 'paused') return this.start(writer);
    await setPaused(this.database, writer.store, false);
    return statusOf(this.context, writer.id);
  }

  async pause(writer: CrawlWriter): Promise<Status> {
    await setPaused(this.database, writer.store, true);
    return statusOf(this.context, writer.id);
  }

  async stop(): Promise<Status> {
    const { database, context } = this;
    await context.writers.command('stop', { crawl: database.id }, ({ store }) => stopAll(database, store));
    await context.writers.stop(database.id);
    return statusOf(context, database.id);
  }

  /** A worker leases a host again as soon as the store no longer has it parked. */
  unpark({ store }: CrawlWriter, which: (host: string) => boolean): Promise<void> {
    return unparkInStore(store, which);
  }

  async status({ views, policy }: OpenCrawl): Promise<Status> {
    const isWorker = (await this.context.writers.runOf(this.database.id)) !== undefined;
    return clusterStatus(this.database, views, policy, isWorker);
  }

  async liveHosts({ views }: OpenCrawl): Promise<LiveHosts> {
    const reports = (await this.database.workers()).flatMap(({ report }) => report ?? []);
    const activities = new Map(reports.flatMap((report) => report.activities));
    return {
      views,
      activityOf: (host) => activities.get(host),
      traffic: () => reports.flatMap(({ traffic }) => traffic ?? []),
    };
  }
}

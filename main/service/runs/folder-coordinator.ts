import { existsSync } from 'node:fs';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { CrawlFolder } from '../../store/crawl-folder.ts';
import type { OpenCrawl } from '../queries/readers.ts';
import { countOpenTraps, interrupted, isUnderWay, storedStatus } from '../status/status.ts';
import type { ActiveRun } from '../writing/active-run.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import { statusOf, type Coordinator, type Creation, type LiveHosts, type ServiceContext } from './coordinator.ts';
import type { Closable } from './engine-setup.ts';
import { FolderRun } from './folder-run.ts';

export class FolderCoordinator implements Coordinator {
  constructor(
    private readonly folder: CrawlFolder,
    private readonly context: ServiceContext,
  ) {}

  async create({ config, access, replace, listed, demoSite, fill }: Creation): Promise<void> {
    const { folder } = this;
    const { library, writers, queries } = this.context;
    const isTaken = (): boolean => folder.holdsCrawl() && !replace;
    const refusal = (): CrawldeckError =>
      new CrawldeckError(folder.isLocked() ? 'second-writer' : 'folder-has-crawl', { folder: folder.path });
    if (isTaken()) throw refusal();
    folder.checkForOthersFiles();
    const existed = existsSync(folder.path);
    folder.make();
    const lock = folder.lockToCreate();
    // Another process may have made a crawl here just before we got the lock.
    if (!lock || isTaken()) {
      lock?.release();
      throw refusal();
    }
    try {
      await queries.forget(folder.path);
      await folder.create(config, access).catch((error: unknown) => {
        lock.release();
        throw error;
      });
      await writers.create(folder, lock, async (writer) => {
        if (listed) library.setListed(folder.path, true);
        await (fill ? fill(writer) : this.startRun(writer, demoSite));
      });
    } catch (error) {
      // Nothing has been fetched, so nothing is lost, and the same command can be given again.
      await writers.released(folder.id);
      if (existed) folder.clear();
      else folder.remove();
      if (listed) library.setListed(folder.path, false);
      throw error;
    }
  }

  async isUnderWay(writer: CrawlWriter): Promise<boolean> {
    // A run that is ending does not count, but the next one cannot begin before it has.
    if (writer.run?.engine.phase === 'stopping') await this.context.writers.stop(writer.id);
    return writer.run !== null;
  }

  async start(writer: CrawlWriter): Promise<Status> {
    return (await this.startRun(writer)).status();
  }

  resume(writer: CrawlWriter): Promise<Status> {
    if (!(writer.run instanceof FolderRun)) return this.start(writer);
    writer.run.engine.track(writer.reconcile());
    return writer.run.setPaused(false);
  }

  async pause({ run }: CrawlWriter): Promise<Status> {
    if (!(run instanceof FolderRun)) throw new CrawldeckError('not-running');
    return run.setPaused(true);
  }

  async stop(): Promise<Status> {
    const { writers } = this.context;
    const crawl = this.folder.id;
    return (await writers.stop(crawl)) ?? writers.command('stop', { crawl }, () => statusOf(this.context, crawl));
  }

  /** With no run there is nothing to do, since every run starts by trying all parked hosts. */
  async unpark({ run }: CrawlWriter, which: (host: string) => boolean): Promise<void> {
    await run?.engine.unpark(which);
  }

  async status({ views, policy }: OpenCrawl): Promise<Status> {
    const live = await this.liveRun();
    if (live) return live.status();
    const { writers, recounts } = this.context;
    const totals = await recounts.totals(this.folder.id, views, policy, { wait: true });
    const status = await storedStatus(views, await countOpenTraps(views, policy), totals);
    const run = await writers.runOf(this.folder.id);
    if (run || !isUnderWay(status)) return run?.diskFullStatus ?? status;
    return writers.isLockedByAnotherProcess(this.folder) ? { ...status, elsewhere: true } : interrupted(status);
  }

  async liveHosts({ views }: OpenCrawl): Promise<LiveHosts> {
    const run = await this.liveRun();
    return {
      views: run?.views ?? views,
      activityOf: (host) => run?.engine.activity(host),
      traffic: () => (run ? [run.engine.traffic()] : []),
    };
  }

  private startRun(writer: CrawlWriter, demoSite?: Closable): Promise<ActiveRun> {
    return this.context.writers.start(writer, () => FolderRun.start(writer, this.folder, this.context, demoSite));
  }

  /** A run that is stopping is not asked, since its store may close at any moment. */
  private async liveRun(): Promise<FolderRun | undefined> {
    const run = await this.context.writers.runOf(this.folder.id);
    return run instanceof FolderRun && run.engine.phase !== 'stopping' ? run : undefined;
  }
}

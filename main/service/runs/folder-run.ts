import { applyVersionLimit } from '../writing/change-history.ts';
import { CrawldeckError, toProblem, type Problem } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import { Engine } from '../../crawl/engine/engine.ts';
import type { CrawlFolder } from '../../store/crawl-folder.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';
import { finishedBatch, pausedBatch, startedBatch, stoppedBatch } from '../status/phase-changes.ts';
import { blankStatus, interrupted } from '../status/status.ts';
import type { ActiveRun } from '../writing/active-run.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { Environment } from '../writing/environment.ts';
import { openWriterChannel } from '../writing/writer-channel.ts';
import { waitForDiskSpace } from './disk-space.ts';
import { engineSetup, serveDemo, type Closable } from './engine-setup.ts';
import { ProgressReporter } from './progress-reporter.ts';

const WATCH_FILES_MS = 1000;

async function openEngine(writer: CrawlWriter, environment: Environment): Promise<Engine> {
  const engine = await Engine.open(engineSetup(writer, environment));
  await writer.write(await startedBatch(writer.store.views));
  return engine;
}

/** Runs the engine on a folder: records its phase, reports its progress, and restarts it after a full disk. */
export class FolderRun implements ActiveRun {
  readonly ended: Promise<Status>;
  diskFullStatus: Status | null = null;
  private reporter: ProgressReporter;
  private readonly stopping = new AbortController();
  private stopped = false;
  private scopeWidened = false;
  private lastStatus = blankStatus();

  static async start(
    writer: CrawlWriter,
    folder: CrawlFolder,
    environment: Environment,
    demoSite?: Closable,
  ): Promise<FolderRun> {
    const engine = await openEngine(writer, environment);
    const servers = [
      demoSite ?? (await serveDemo(writer.policy.config.demoPort)),
      await openWriterChannel(folder, environment.dispatch),
    ];
    return new FolderRun(writer, engine, environment, servers);
  }

  private constructor(
    private readonly writer: CrawlWriter,
    public engine: Engine,
    private readonly environment: Environment,
    servers: (Closable | null)[],
  ) {
    writer.run = this;
    this.reporter = new ProgressReporter(writer.id, engine, writer.store.views, environment);
    this.ended = this.runToEnd(servers);
  }

  /** Sees what the engine has written but not yet flushed. */
  get views(): StoreViews {
    return this.writer.store.views;
  }

  status(): Promise<Status> {
    return this.reporter.status();
  }

  async setPaused(paused: boolean): Promise<Status> {
    if (this.diskFullStatus) return this.diskFullStatus;
    if (this.engine.phase === (paused ? 'running' : 'paused')) {
      if (paused) this.engine.pause();
      else this.engine.resume();
      await this.writer.write(pausedBatch(paused));
      await this.writer.store.flush();
    }
    return this.reporter.report();
  }

  stop(): Promise<Status> {
    if (this.engine.phase !== 'stopping') this.stopped = true;
    this.stopping.abort();
    this.engine.stop();
    return this.ended;
  }

  /** Many roots may redirect at once, and one pass over the rows serves them all. */
  reconsiderScope(): void {
    if (this.scopeWidened) return;
    this.scopeWidened = true;
    const pass = this.writer.rowJobsDone().then(() => {
      this.scopeWidened = false;
      return this.writer.reconcile(undefined, { force: true });
    });
    this.engine.track(pass);
  }

  private async runToEnd(servers: (Closable | null)[]): Promise<Status> {
    const watcher = setInterval(() => this.reloadIfEdited(), WATCH_FILES_MS);
    this.register(true);
    try {
      for (let again = false; ; again = true) {
        try {
          if (again) await this.replaceEngine();
          return await this.runEngine();
        } catch (error) {
          const problem = toProblem(this.writer.location.explain(error));
          if (problem.code !== 'disk-full' || !(await this.pauseForDiskSpace(problem)))
            return await this.recordFailure(problem);
        }
      }
    } finally {
      clearInterval(watcher);
      this.reporter.close();
      this.writer.run = null;
      this.register(false);
      await Promise.all(servers.map((server) => server?.close()));
    }
  }

  private async runEngine(): Promise<Status> {
    const { writer, engine, reporter } = this;
    engine.configure(writer.policy, writer.access);
    engine.track(writer.reconcile().then(async () => (this.lastStatus = await reporter.report())));
    await engine.run();
    await this.recordEnd();
    reporter.expireSummary();
    return reporter.report();
  }

  /** Returns true once there is space again, and false if the crawl is stopped first. */
  private async pauseForDiskSpace({ facts }: Problem): Promise<boolean> {
    const { writer, environment } = this;
    if (this.stopping.signal.aborted) return false;
    const problem = toProblem(new CrawldeckError('waiting-for-room', facts));
    this.diskFullStatus = await this.announce({ phase: 'paused', problem });
    environment.emit({ type: 'problem', problem });
    const store = await waitForDiskSpace(writer.location, this.stopping.signal);
    if (store) await writer.replaceStore(store);
    return store !== null;
  }

  /** The failed write was rolled back, so what the old engine remembers no longer matches the store. */
  private async replaceEngine(): Promise<void> {
    const { writer, environment } = this;
    await writer.write({ log: [{ kind: 'crawl', code: 'room-again' }] });
    this.engine = await openEngine(writer, environment);
    this.reporter.close();
    this.reporter = new ProgressReporter(writer.id, this.engine, writer.store.views, environment);
    this.diskFullStatus = null;
    if (this.stopping.signal.aborted) void this.stop();
  }

  private async recordEnd(): Promise<void> {
    const { store } = this.writer;
    if (!this.stopped) await applyVersionLimit(store, this.writer.policy);
    await store.commit(this.stopped ? stoppedBatch() : await finishedBatch(store.views, this.engine.outOfTime));
    await store.flush();
  }

  /** The store itself may be what failed, so the status must do without it. */
  private async recordFailure(problem: Problem): Promise<Status> {
    const { store } = this.writer;
    const record = async (): Promise<void> => {
      await store.commit({
        notes: { phase: 'stopped', problem },
        log: [{ kind: 'crawl', code: 'failed', facts: { ...problem.facts, problem: problem.code } }],
      });
      await store.flush();
    };
    await record().catch(() => undefined);
    return this.announce({ phase: 'stopped', problem });
  }

  private async announce(change: Pick<Status, 'phase' | 'problem'>): Promise<Status> {
    const status = { ...interrupted(await this.reporter.status().catch(() => this.lastStatus)), ...change };
    this.environment.emit({ type: 'progress', crawl: this.writer.id, status, feed: [], hosts: [] });
    return status;
  }

  /** People may edit crawl.json while the crawl runs. If the file is damaged, the old rules stay in force. */
  private reloadIfEdited(): void {
    const { writer, engine, environment } = this;
    if (engine.phase === 'stopping') return;
    const reload = async (): Promise<void> => {
      if (!(await writer.isOutdated())) return;
      await writer.reload();
      await writer.reconcile();
    };
    engine.track(reload().catch((error: unknown) => environment.emit({ type: 'problem', problem: toProblem(error) })));
  }

  /** Lists the crawl as running, so that a block for all crawls reaches it at once. */
  private register(running: boolean): void {
    try {
      this.environment.library.setRunning(this.writer.id, running);
    } catch {
      // An unwritable library must not fail a crawl outside it. `reloadIfEdited` then notices such a block.
    }
  }
}

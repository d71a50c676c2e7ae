import { CrawldeckError, toProblem, type Problem } from '../../shared/problem.ts';
import type { Status } from '../../shared/progress.ts';
import { Engine, type EngineSetup } from '../crawl/engine/engine.ts';
import type { EngineListeners } from '../crawl/engine/run.ts';
import type { CrawlFolder } from '../store/crawl-folder.ts';
import type { StoreViews } from '../store/store.ts';
import type { CrawlWriter } from './crawl-writer.ts';
import { finishOf, stopOf } from './ending.ts';
import type { Environment } from './environment.ts';
import { ProgressReporter } from './progress-reporter.ts';
import { waitForRoom } from './room.ts';
import { blankStatus, interrupted } from './status.ts';
import { openWriterChannel } from './writer-channel.ts';

const WATCH_FILES_MS = 1000;

export interface Closable {
  close(): Promise<void>;
}

/** Serves the demo site again where a crawl of it goes on. */
export async function serveDemo(port: number | null): Promise<Closable | null> {
  if (port === null) return null;
  const { startDemoSite } = await import('../demo/demo-site.ts');
  return startDemoSite(port).catch((error: unknown) => {
    // Another crawl of the demo is serving it.
    if (error instanceof CrawldeckError && error.code === 'port-in-use') return null;
    throw error;
  });
}

export function engineSetup(writer: CrawlWriter, environment: Environment): EngineSetup {
  const { politeness, reader, resolver, emit } = environment;
  const { id: crawl, store, policy, access } = writer;
  const listeners: EngineListeners = {
    onDetection: (detection, isNew) =>
      isNew && detection.standing !== 'released' && emit({ type: 'trap', crawl, detection }),
    onParked: (host, { reason, evidence }) => emit({ type: 'parked', crawl, host, reason, evidence }),
    onOffline: () => emit({ type: 'problem', problem: toProblem(new CrawldeckError('waiting-for-network')) }),
    onScopeWidened: () => writer.run?.reconsiderScope(),
  };
  return { store, policy, access, politeness, reader, resolver, listeners };
}

async function openEngine(writer: CrawlWriter, environment: Environment): Promise<Engine> {
  const engine = await Engine.open(engineSetup(writer, environment));
  await writer.write({
    notes: { phase: 'running', ending: null, problem: null },
    log: [{ kind: 'crawl', code: 'started' }],
  });
  return engine;
}

/** This process's work on a crawl: alone on a folder, or as one worker of a cluster. */
export interface ActiveRun extends Pick<
  CrawlRun,
  'engine' | 'views' | 'ended' | 'withoutRoom' | 'setPaused' | 'stop' | 'reconsiderScope'
> {
  readonly reporter: Pick<ProgressReporter, 'status'>;
}

/** A running engine with all that goes with it: its recorded phase, its reports and its ear for other processes. */
export class CrawlRun {
  reporter: ProgressReporter;
  /** Resolves, never rejects, once the engine has ended and everything is saved. */
  readonly ended: Promise<Status>;
  /** Set while the disk is full. The store cannot record that, so this stands in for its status. */
  withoutRoom: Status | null = null;
  private readonly stopping = new AbortController();
  private stopped = false;
  private scopeWidened = false;
  private lastStatus = blankStatus();

  static async start(
    writer: CrawlWriter,
    folder: CrawlFolder,
    environment: Environment,
    demoSite?: Closable,
  ): Promise<CrawlRun> {
    const engine = await openEngine(writer, environment);
    const companions = [
      demoSite ?? (await serveDemo(writer.policy.config.demoPort)),
      await openWriterChannel(folder, environment.dispatch),
    ];
    return new CrawlRun(writer, engine, environment, companions);
  }

  private constructor(
    private readonly writer: CrawlWriter,
    public engine: Engine,
    private readonly environment: Environment,
    companions: (Closable | null)[],
  ) {
    writer.run = this;
    this.reporter = new ProgressReporter(writer.id, engine, writer.store.views, environment.emit);
    this.ended = this.runToEnd(companions);
  }

  /** Sees what the engine has written but not yet flushed. */
  get views(): StoreViews {
    return this.writer.store.views;
  }

  async setPaused(paused: boolean): Promise<Status> {
    if (this.withoutRoom) return this.withoutRoom;
    if (this.engine.phase === (paused ? 'running' : 'paused')) {
      if (paused) this.engine.pause();
      else this.engine.resume();
      await this.writer.write({
        notes: { phase: paused ? 'paused' : 'running' },
        log: [{ kind: 'operator', code: paused ? 'paused' : 'resumed' }],
      });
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
    const pass = this.writer.idle().then(() => {
      this.scopeWidened = false;
      return this.writer.reconcile(undefined, { force: true });
    });
    this.engine.track(pass);
  }

  private async runToEnd(companions: (Closable | null)[]): Promise<Status> {
    const watcher = setInterval(() => this.takeUpEdits(), WATCH_FILES_MS);
    this.register(true);
    try {
      for (let again = false; ; again = true) {
        try {
          if (again) await this.replaceEngine();
          return await this.runEngine();
        } catch (error) {
          const problem = toProblem(this.writer.home.explain(error));
          if (problem.code !== 'disk-full' || !(await this.pauseForRoom(problem)))
            return await this.recordFailure(problem);
        }
      }
    } finally {
      clearInterval(watcher);
      this.reporter.close();
      this.writer.run = null;
      this.register(false);
      await Promise.all(companions.map((companion) => companion?.close()));
    }
  }

  private async runEngine(): Promise<Status> {
    const { writer, engine, reporter } = this;
    engine.configure(writer.policy, writer.access);
    engine.track(writer.reconcile().then(async () => (this.lastStatus = await reporter.report())));
    await engine.run();
    await this.recordEnd();
    reporter.surveySoon();
    return reporter.report();
  }

  /** Returns true once there is room again, and false if the crawl is stopped first. */
  private async pauseForRoom({ facts }: Problem): Promise<boolean> {
    const { writer, environment } = this;
    if (this.stopping.signal.aborted) return false;
    const problem = toProblem(new CrawldeckError('waiting-for-room', facts));
    this.withoutRoom = await this.announce({ phase: 'paused', problem });
    environment.emit({ type: 'problem', problem });
    const store = await waitForRoom(writer.home, this.stopping.signal);
    if (store) await writer.replaceStore(store);
    return store !== null;
  }

  /** What the old engine remembers was rolled back with the failed write. */
  private async replaceEngine(): Promise<void> {
    const { writer, environment } = this;
    await writer.write({ log: [{ kind: 'crawl', code: 'room-again' }] });
    this.engine = await openEngine(writer, environment);
    this.reporter.close();
    this.reporter = new ProgressReporter(writer.id, this.engine, writer.store.views, environment.emit);
    this.withoutRoom = null;
    if (this.stopping.signal.aborted) void this.stop();
  }

  private async recordEnd(): Promise<void> {
    const { store } = this.writer;
    await store.commit(this.stopped ? stopOf() : await finishOf(store.views));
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

  /** People may edit crawl.json while the crawl runs. A file that cannot be understood leaves the old rules in force. */
  private takeUpEdits(): void {
    const { writer, engine, environment } = this;
    if (engine.phase === 'stopping') return;
    const adopt = async (): Promise<void> => {
      if (!(await writer.isOutdated())) return;
      await writer.reload();
      await writer.reconcile();
    };
    engine.track(adopt().catch((error: unknown) => environment.emit({ type: 'problem', problem: toProblem(error) })));
  }

  /** So that a block for all crawls reaches this one at once. A crawl outside the library must not fail for want of a library. */
  private register(running: boolean): void {
    try {
      this.environment.library.setRunning(this.writer.id, running);
    } catch {
      // It then notices such a block by watching the file.
    }
  }
}

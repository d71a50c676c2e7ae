import { setTimeout as sleep } from 'node:timers/promises';
import { CrawldeckError, toProblem, type Problem, type ProblemCode } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import { serveDemo, type Closable } from '../runs/engine-setup.ts';
import { blankStatus, isUnderWay } from '../status/status.ts';
import type { ActiveRun } from '../writing/active-run.ts';
import { clusterStatus, stopIfNoWorkers } from './phases.ts';
import { WorkerLoop, type WorkerContext } from './worker-loop.ts';

const REPORT_EVERY_MS = 1000;
const REJOIN_EVERY_MS = 500;
const MAX_REJOIN_WAIT_MS = 15 * 60_000;
const TRANSIENT: ProblemCode[] = ['store-unreachable', 'lease-lost'];

const isTransient = (error: unknown): boolean => error instanceof CrawldeckError && TRANSIENT.includes(error.code);

/**
 * This process as one worker of a crawl in PostgreSQL. If it loses its session, by a freeze, a broken network or a
 * restart of the server, it drops its engine and joins again with a new one, just as it would after a kill.
 */
export class ClusterRun implements ActiveRun {
  readonly ended: Promise<Status>;
  private lastStatus = blankStatus();
  private leaving = false;

  static async start(context: WorkerContext, demoSite?: Closable): Promise<ClusterRun> {
    return new ClusterRun(context, await WorkerLoop.join(context, null), demoSite);
  }

  private constructor(
    private readonly context: WorkerContext,
    private loop: WorkerLoop,
    demoSite: Closable | undefined,
  ) {
    context.writer.run = this;
    this.ended = this.runToEnd(demoSite);
  }

  get engine(): ActiveRun['engine'] {
    return this.loop.engine;
  }

  async status({ isWorker = true } = {}): Promise<Status> {
    const { database, writer } = this.context;
    return (this.lastStatus = await clusterStatus(database, writer.store.views, writer.policy, isWorker));
  }

  reconsiderScope(): void {
    this.loop.reconsiderScope();
  }

  /** Only this worker leaves. The crawl stops if it was the last. */
  stop(): Promise<Status> {
    this.leaving = true;
    this.loop.stop();
    return this.ended;
  }

  private async runToEnd(givenSite: Closable | undefined): Promise<Status> {
    const { writer, database } = this.context;
    let reporting: Promise<unknown> | null = null;
    const timer = setInterval(() => {
      // If the server is away, the worker loop fails too, and that is what gets reported.
      reporting ??= this.report({ isWorker: true })
        .catch(() => undefined)
        .finally(() => (reporting = null));
    }, REPORT_EVERY_MS);
    let demoSite: Closable | null | undefined = givenSite;
    try {
      demoSite ??= await serveDemo(writer.policy.config.demoPort);
      await this.workAndRejoin();
      clearInterval(timer);
      await reporting;
      if (this.leaving) await stopIfNoWorkers(database, writer.store);
      return await this.report({ isWorker: false });
    } catch (error) {
      return this.fail(toProblem(error));
    } finally {
      clearInterval(timer);
      writer.run = null;
      await demoSite?.close();
    }
  }

  private async workAndRejoin(): Promise<void> {
    for (;;) {
      try {
        if (this.leaving) this.loop.stop();
        await this.loop.run();
        // A recrawl may have begun while this loop was ending.
        if (this.leaving || !isUnderWay(await this.context.writer.store.views.notes())) return;
      } catch (error) {
        if (this.leaving || !isTransient(error)) throw error;
        const cause = toProblem(error);
        const problem = toProblem(new CrawldeckError('rejoining', { ...cause.facts, cause: cause.code }));
        this.context.environment.emit({ type: 'problem', problem });
      }
      this.loop = await this.rejoin();
    }
  }

  private async rejoin(): Promise<WorkerLoop> {
    for (const deadline = performance.now() + MAX_REJOIN_WAIT_MS; ; await sleep(REJOIN_EVERY_MS)) {
      try {
        return await WorkerLoop.join(this.context, this.loop.session.id);
      } catch (error) {
        if (this.leaving || !isTransient(error) || performance.now() > deadline) throw error;
      }
    }
  }

  private async report(options: { isWorker: boolean }): Promise<Status> {
    const status = await this.status(options);
    const feed = this.loop.engine.stats.takeFeed();
    this.context.environment.emit({ type: 'progress', crawl: this.context.database.id, status, feed, hosts: [] });
    return status;
  }

  /** The other workers go on, so the problem is this process's alone and is not recorded. */
  private fail(problem: Problem): Status {
    const status: Status = { ...this.lastStatus, phase: 'stopped', problem };
    this.context.environment.emit({ type: 'progress', crawl: this.context.database.id, status, feed: [], hosts: [] });
    return status;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { CrawldeckError, toProblem, type Problem, type ProblemCode } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { StoreViews } from '../../store/store.ts';
import { serveDemo, type ActiveRun, type Closable } from '../crawl-run.ts';
import { blankStatus, isUnderWay } from '../status.ts';
import { clusterStatus, setPaused, stopIfDeserted } from './phases.ts';
import { Shift, type Workplace } from './shift.ts';

const REPORT_EVERY_MS = 1000;
const REJOIN_EVERY_MS = 500;
const REJOIN_PATIENCE_MS = 15 * 60_000;
const PASSING: ProblemCode[] = ['store-unreachable', 'lease-lost'];

const isPassing = (error: unknown): boolean => error instanceof CrawldeckError && PASSING.includes(error.code);

/**
 * This process as one worker of a crawl in PostgreSQL. Whenever it loses its seat, by a freeze, a broken network or a
 * restart of the server, it drops all that it knew and joins anew, just as it would after a kill.
 */
export class ClusterRun implements ActiveRun {
  readonly ended: Promise<Status>;
  readonly reporter = { status: (): Promise<Status> => this.status(true) };
  readonly withoutRoom = null;
  private last = blankStatus();
  private leaving = false;

  static async start(place: Workplace, demoSite?: Closable): Promise<ClusterRun> {
    const shift = await Shift.begin(place, null);
    return new ClusterRun(place, shift, demoSite);
  }

  private constructor(
    private readonly place: Workplace,
    private shift: Shift,
    demoSite: Closable | undefined,
  ) {
    place.writer.run = this;
    this.ended = this.runToEnd(demoSite);
  }

  get engine(): Engine {
    return this.shift.engine;
  }

  get views(): StoreViews {
    return this.shift.seat.store.views;
  }

  async setPaused(paused: boolean): Promise<Status> {
    await setPaused(this.place.home, this.place.writer.store, paused);
    return this.status(true);
  }

  reconsiderScope(): void {
    this.shift.reconsiderScope();
  }

  /** Only this worker leaves. The crawl stops if it was the last. */
  stop(): Promise<Status> {
    this.leaving = true;
    this.shift.stop();
    return this.ended;
  }

  private async runToEnd(givenSite: Closable | undefined): Promise<Status> {
    const { writer, home } = this.place;
    let reporting: Promise<unknown> | null = null;
    const timer = setInterval(() => {
      // The shift reports a server that is away.
      reporting ??= this.report(true)
        .catch(() => undefined)
        .finally(() => (reporting = null));
    }, REPORT_EVERY_MS);
    let demoSite: Closable | null | undefined = givenSite;
    try {
      demoSite ??= await serveDemo(writer.policy.config.demoPort);
      await this.workShifts();
      clearInterval(timer);
      await reporting;
      if (this.leaving) await stopIfDeserted(home, writer.store);
      return await this.report(false);
    } catch (error) {
      return this.fail(toProblem(error));
    } finally {
      clearInterval(timer);
      writer.run = null;
      await demoSite?.close();
    }
  }

  private async workShifts(): Promise<void> {
    for (;;) {
      try {
        if (this.leaving) this.shift.stop();
        await this.shift.work();
        // Another run may have begun while this shift was ending.
        if (this.leaving || !isUnderWay(await this.place.writer.store.views.notes())) return;
      } catch (error) {
        if (this.leaving || !isPassing(error)) throw error;
        const cause = toProblem(error);
        const problem = toProblem(new CrawldeckError('rejoining', { ...cause.facts, cause: cause.code }));
        this.place.environment.emit({ type: 'problem', problem });
      }
      this.shift = await this.rejoin();
    }
  }

  private async rejoin(): Promise<Shift> {
    for (const deadline = performance.now() + REJOIN_PATIENCE_MS; ; await sleep(REJOIN_EVERY_MS)) {
      try {
        return await Shift.begin(this.place, this.shift.seat.id);
      } catch (error) {
        if (this.leaving || !isPassing(error) || performance.now() > deadline) throw error;
      }
    }
  }

  private async status(working: boolean): Promise<Status> {
    const { home, writer } = this.place;
    return (this.last = await clusterStatus(home, writer.store.views, writer.policy, working));
  }

  private async report(working: boolean): Promise<Status> {
    const status = await this.status(working);
    const feed = this.engine.meters.takeFeed();
    this.place.environment.emit({ type: 'progress', crawl: this.place.home.id, status, feed, hosts: [] });
    return status;
  }

  /** The other workers go on, so the problem is this process's alone and is not recorded. */
  private fail(problem: Problem): Status {
    const status: Status = { ...this.last, phase: 'stopped', problem };
    this.place.environment.emit({ type: 'progress', crawl: this.place.home.id, status, feed: [], hosts: [] });
    return status;
  }
}

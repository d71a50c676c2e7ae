import { hostname } from 'node:os';
import type { Joining } from '../../../shared/cluster.ts';
import { Engine } from '../../crawl/engine/engine.ts';
import type { Orders, WorkerReport, WorkerSession } from '../../store/cluster.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import { Signal, steadyClock } from '../../util/clock.ts';
import { engineSetup } from '../crawl-run.ts';
import type { CrawlWriter } from '../crawl-writer.ts';
import { finishOf } from '../ending.ts';
import type { Environment } from '../environment.ts';
import { isUnderWay } from '../status.ts';
import { Holdings, learnTerritory } from './holdings.ts';

const BUSY_TURN_MS = 400;
const IDLE_TURN_MS = 100;
/** With very many hosts, looking for work takes at most this share of the time. */
const TURN_SHARE = 0.2;
/** Whoever changed a rule brings the rows in line. If that has not begun after this long, a worker does. */
const RECONCILE_GRACE_MS = 3000;
const MOST_ACTIVITIES = 200;

export interface Workplace {
  writer: CrawlWriter;
  home: CrawlDatabase;
  environment: Environment;
  joining: Joining;
}

/** One engine on one seat, until the crawl ends, the worker leaves or the seat is lost. */
export class Shift {
  private readonly bell = new Signal(steadyClock);
  private called = false;
  private revision = 0;
  private recrawls: number | undefined;
  private unreconciledSince = -Infinity;
  private scopeWidened = false;
  private widening = false;
  private restMs = BUSY_TURN_MS;

  static async begin({ writer, home, environment, joining }: Workplace, replaces: string | null): Promise<Shift> {
    let shift: Shift | undefined;
    const name = joining.name ?? `${hostname()}:${process.pid}`;
    const seat = await home.takeSeat({
      ...{ name, lease: joining.lease, replaces },
      onOrders: () => shift?.call(),
      onLost: () => shift?.abandon(),
    });
    try {
      const holdings = new Holdings(seat);
      const setup = engineSetup(writer, environment);
      const onParked: typeof setup.listeners.onParked = (host, parking) => {
        holdings.handOver(host);
        setup.listeners.onParked(host, parking);
      };
      const listeners = { ...setup.listeners, onParked };
      const engine = await Engine.open({ ...setup, listeners, store: seat.store, share: holdings });
      await seat.store.commit({ log: [{ kind: 'crawl', code: 'worker-joined', facts: { name } }] });
      return (shift = new Shift(writer, home, seat, engine, holdings, name));
    } catch (error) {
      await seat.leave().catch(() => undefined);
      throw error;
    }
  }

  private constructor(
    private readonly writer: CrawlWriter,
    private readonly home: CrawlDatabase,
    readonly seat: WorkerSession,
    readonly engine: Engine,
    private readonly holdings: Holdings,
    private readonly name: string,
  ) {
    engine.meters.linksBack = 0;
    seat.report = () => this.report();
  }

  /** Rejects if the seat is lost or a write fails. */
  async work(): Promise<void> {
    const { engine, seat } = this;
    try {
      engine.track(this.steer());
      await engine.run();
      await this.holdings.recordWaits(engine);
      await seat.store.commit({ log: [{ kind: 'crawl', code: 'worker-left', facts: { name: this.name } }] });
    } catch (error) {
      const cause = seat.lost ?? error;
      await seat.leave().catch(() => undefined);
      throw cause;
    }
    await seat.leave();
  }

  stop(): void {
    this.engine.stop();
    this.call();
  }

  reconsiderScope(): void {
    this.scopeWidened = true;
    this.call();
  }

  private abandon(): void {
    this.stop();
    this.engine.requests.abort(() => true);
  }

  private call(): void {
    this.called = true;
    this.bell.ring();
  }

  private get stopping(): boolean {
    return this.engine.phase === 'stopping';
  }

  private async steer(): Promise<void> {
    while (!this.stopping) {
      this.called = false;
      const orders = await this.seat.orders();
      await this.obey(orders);
      const busy = this.stopping || (await this.findWork(orders));
      if (!this.called && !this.stopping) await this.bell.wait(steadyClock.now() + (busy ? this.restMs : IDLE_TURN_MS));
    }
  }

  private async obey({ revision, notes }: Orders): Promise<void> {
    const { engine, writer, seat } = this;
    // A recrawl that began before this shift saw the last run end needs an engine of its own.
    if (!isUnderWay(notes) || notes.recrawls !== (this.recrawls ??= notes.recrawls)) return engine.stop();
    if (notes.phase === 'paused') engine.pause();
    else engine.resume();
    if (revision === this.revision) return;
    await writer.reload();
    await learnTerritory(engine);
    seat.limits = engine.settings;
    await seat.acknowledge((this.revision = revision));
  }

  /** Returns whether there is any. The worker that finds that there is none anywhere ends the crawl. */
  private async findWork(orders: Orders): Promise<boolean> {
    const { engine, seat } = this;
    await seat.reap();
    const reconciled = this.keepRowsInLine(orders);
    const started = performance.now();
    const queues = await seat.queues();
    this.restMs = Math.max(BUSY_TURN_MS, (performance.now() - started) / TURN_SHARE);
    const idle = reconciled && queues.length === 0 && engine.busyHosts().length === 0 && !this.scopeWidened;
    await seat.setIdle(idle);
    const workers = orders.workers.map(({ id }) => id);
    await this.holdings.rebalance(engine, workers, queues);
    if (!idle || engine.phase !== 'running') return queues.length > 0;
    if (await seat.store.index.maintain(true)) this.call();
    else await seat.endIfDone(() => this.endCrawl());
    return false;
  }

  /** Returns whether they are. */
  private keepRowsInLine({ revision, notes, workers }: Orders): boolean {
    const { engine, writer } = this;
    if (this.widening || writer.sweeping) return false;
    if (this.scopeWidened) {
      engine.track(this.widenScope());
      return false;
    }
    const { blacklist, admission } = writer.policy.digests;
    const inLine = notes.blacklistApplied === blacklist && notes.policyApplied === admission;
    const now = performance.now();
    if (inLine || (this.unreconciledSince > -Infinity && workers.some(({ acknowledged }) => acknowledged < revision)))
      this.unreconciledSince = now;
    else if (now - this.unreconciledSince > RECONCILE_GRACE_MS) {
      this.unreconciledSince = now;
      engine.track(writer.reconcile().then(() => this.call()));
    }
    return inLine;
  }

  /** The rows are gone over only once every worker knows the wider scope. */
  private async widenScope(): Promise<void> {
    [this.widening, this.scopeWidened] = [true, false];
    await this.seat.store.commit({ notes: { policyApplied: null } });
    await this.home.announce();
    const revision = await this.home.configStamp();
    while (!this.stopping && !(await this.home.isAcknowledged(revision)))
      await this.bell.wait(steadyClock.now() + IDLE_TURN_MS);
    if (!this.stopping) await this.writer.reconcile(undefined, { force: true });
    this.widening = false;
  }

  private async endCrawl(): Promise<void> {
    const { store } = this.seat;
    if ((await store.views.notes()).phase !== 'running') return;
    await store.commit(await finishOf(store.views));
    await this.home.announce();
    this.call();
  }

  private report(): WorkerReport {
    const { engine } = this;
    const hosts = engine.busyHosts().sort();
    const running = engine.phase === 'running';
    return {
      hostCount: hosts.length,
      pagesPerSecond: running ? engine.meters.pagesPerSecond : 0,
      secondsLeft: running ? engine.meters.secondsLeft : null,
      inFlight: engine.throttle.inFlight,
      activities: hosts.slice(0, MOST_ACTIVITIES).flatMap((host) => {
        const activity = engine.activity(host);
        return activity ? [[host, activity]] : [];
      }),
    };
  }
}

import { applyVersionLimit } from '../writing/change-history.ts';
import { BusiestHosts } from '../runs/busiest-hosts.ts';
import { endAtTimeLimit } from './phases.ts';
import { hostname } from 'node:os';
import type { Joining } from '../../../shared/cluster.ts';
import { Engine } from '../../crawl/engine/engine.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import type { ClusterState, WorkerReport, WorkerSession } from '../../store/interfaces/cluster.ts';
import { Signal, steadyClock } from '../../util/clock.ts';
import { engineSetup } from '../runs/engine-setup.ts';
import { finishedBatch } from '../status/phase-changes.ts';
import { isUnderWay } from '../status/status.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';
import type { Environment } from '../writing/environment.ts';
import { HostLeases, learnScope } from './host-leases.ts';

const BUSY_POLL_MS = 400;
const IDLE_POLL_MS = 100;
/** With very many hosts, looking for work takes at most this share of the time. */
const MAX_POLL_TIME_SHARE = 0.2;
/** The process that changed a rule reconciles the rows. It may have died, so after this long a worker does. */
const RECONCILE_GRACE_MS = 3000;
const MAX_REPORTED_HOSTS = 200;
const MAX_REPORTED_TRAFFIC_ROWS = 500;

export interface WorkerContext {
  writer: CrawlWriter;
  database: CrawlDatabase;
  environment: Environment;
  joining: Joining;
}

/**
 * One engine on one session, until the crawl ends, the worker leaves or the session is lost. Beside the engine it polls
 * the database: for changes of phase and rules, for expired workers, and for hosts to lease or hand over.
 */
export class WorkerLoop {
  private readonly wakeUp = new Signal(steadyClock);
  private readonly busiest: BusiestHosts;
  private outOfTime = false;
  private pollRequested = false;
  private revision = 0;
  private recrawls: number | undefined;
  private unreconciledSince = -Infinity;
  private scopeWidened = false;
  private widening = false;
  private busyPollMs = BUSY_POLL_MS;

  /** `replaces`: the id of this process's previous session. */
  static async join(context: WorkerContext, replaces: string | null): Promise<WorkerLoop> {
    const { writer, database, environment, joining } = context;
    let loop: WorkerLoop | undefined;
    const name = joining.name ?? `${hostname()}:${process.pid}`;
    const session = await database.openSession({
      ...{ name, lease: joining.lease, replaces },
      onStateChanged: () => loop?.pollNow(),
      onLost: () => loop?.abandon(),
    });
    try {
      const leases = new HostLeases(session);
      const setup = engineSetup(writer, environment);
      const onParked: typeof setup.listeners.onParked = (host, parking) => {
        leases.handOver(host);
        setup.listeners.onParked(host, parking);
      };
      const listeners = { ...setup.listeners, onParked };
      const engine = await Engine.open({ ...setup, listeners, store: session.store, assignment: leases });
      await session.store.commit({ log: [{ kind: 'crawl', code: 'worker-joined', facts: { name } }] });
      return (loop = new WorkerLoop(writer, database, session, engine, leases, name));
    } catch (error) {
      await session.leave().catch(() => undefined);
      throw error;
    }
  }

  private constructor(
    private readonly writer: CrawlWriter,
    private readonly database: CrawlDatabase,
    readonly session: WorkerSession,
    readonly engine: Engine,
    private readonly leases: HostLeases,
    private readonly name: string,
  ) {
    this.busiest = new BusiestHosts(engine, session.store.views);
    session.report = () => this.report();
  }

  /** Rejects if the session is lost or a write fails. */
  async run(): Promise<void> {
    const { engine, session } = this;
    try {
      engine.track(this.poll());
      await engine.run();
      while (this.outOfTime && (await session.store.index.maintain(true)));
      await this.leases.saveBackoffs(engine);
      await session.store.commit({ log: [{ kind: 'crawl', code: 'worker-left', facts: { name: this.name } }] });
    } catch (error) {
      const cause = session.lost ?? error;
      await session.leave().catch(() => undefined);
      throw cause;
    }
    await session.leave();
  }

  stop(): void {
    this.engine.stop();
    this.pollNow();
  }

  reconsiderScope(): void {
    this.scopeWidened = true;
    this.pollNow();
  }

  private abandon(): void {
    this.stop();
    this.engine.abortRequests();
  }

  private pollNow(): void {
    this.pollRequested = true;
    this.wakeUp.notify();
  }

  private get stopping(): boolean {
    return this.engine.phase === 'stopping';
  }

  private async poll(): Promise<void> {
    while (!this.stopping) {
      this.pollRequested = false;
      if (this.engine.phase === 'running' && this.engine.secondsToTimeLimit === 0) {
        this.outOfTime = true;
        await endAtTimeLimit(this.database, this.writer.store);
      }
      const state = await this.session.readState();
      await this.applyState(state);
      const busy = this.stopping || (await this.findWork(state));
      if (!this.pollRequested && !this.stopping)
        await this.wakeUp.wait(steadyClock.now() + (busy ? this.busyPollMs : IDLE_POLL_MS));
    }
  }

  private async applyState({ revision, notes }: ClusterState): Promise<void> {
    const { engine, writer, session } = this;
    // A recrawl that began before this loop saw the last run end needs an engine of its own.
    if (!isUnderWay(notes) || notes.recrawls !== (this.recrawls ??= notes.recrawls)) return engine.stop();
    if (notes.phase === 'paused') engine.pause();
    else engine.resume();
    if (revision === this.revision) return;
    await writer.reload();
    await learnScope(engine, this.session);
    session.limits = engine.settings;
    await session.acknowledge((this.revision = revision));
  }

  /** Returns whether any host has work. The worker that finds none anywhere ends the crawl. */
  private async findWork(state: ClusterState): Promise<boolean> {
    const { engine, session } = this;
    await session.evictExpiredWorkers();
    const reconciled = this.ensureReconciled(state);
    const started = performance.now();
    const busyHosts = await session.busyHosts();
    this.busyPollMs = Math.max(BUSY_POLL_MS, (performance.now() - started) / MAX_POLL_TIME_SHARE);
    const idle = reconciled && busyHosts.length === 0 && engine.busyHosts().length === 0 && !this.scopeWidened;
    await session.setIdle(idle);
    const workers = state.workers.map(({ id }) => id);
    await this.leases.rebalance(engine, workers, busyHosts);
    await this.busiest.refresh();
    if (!idle || engine.phase !== 'running') return busyHosts.length > 0;
    if (await session.store.index.maintain(true)) this.pollNow();
    else await session.endIfDone(() => this.endCrawl());
    return false;
  }

  /** Returns whether the rows match the rules and the scope. If not, it starts a row job when one is due. */
  private ensureReconciled({ revision, notes, workers }: ClusterState): boolean {
    const { engine, writer } = this;
    if (this.widening || writer.hasRowJobs) return false;
    if (this.scopeWidened) {
      engine.track(this.widenScope());
      return false;
    }
    const { blacklist, admission } = writer.policy.digests;
    const reconciled = notes.blacklistApplied === blacklist && notes.policyApplied === admission;
    const now = performance.now();
    // The grace period starts once all workers have acknowledged the change. A worker that has just joined gives none.
    const isSpreading =
      this.unreconciledSince > -Infinity && workers.some(({ acknowledged }) => acknowledged < revision);
    if (reconciled || isSpreading) this.unreconciledSince = now;
    else if (now - this.unreconciledSince > RECONCILE_GRACE_MS) {
      this.unreconciledSince = now;
      engine.track(writer.reconcile().then(() => this.pollNow()));
    }
    return reconciled;
  }

  /** The rows are reconciled only once every worker knows the wider scope, or one could still skip a URL within it. */
  private async widenScope(): Promise<void> {
    [this.widening, this.scopeWidened] = [true, false];
    await this.session.store.commit({ notes: { policyApplied: null } });
    await this.database.notifyWorkers();
    const revision = await this.database.configStamp();
    while (!this.stopping && !(await this.database.isAcknowledged(revision)))
      await this.wakeUp.wait(steadyClock.now() + IDLE_POLL_MS);
    if (!this.stopping) await this.writer.reconcile(undefined, { force: true });
    this.widening = false;
  }

  private async endCrawl(): Promise<void> {
    const { store } = this.session;
    if ((await store.views.notes()).phase !== 'running') return;
    await this.engine.judgeChanges();
    await applyVersionLimit(store, this.writer.policy);
    await store.commit(await finishedBatch(store.views));
    await this.database.notifyWorkers();
    this.pollNow();
  }

  private report(): WorkerReport {
    const { engine } = this;
    const hosts = engine.busyHosts().sort();
    const running = engine.phase === 'running';
    const traffic = engine.traffic();
    traffic.rows.sort((a, b) => b.requests - a.requests).splice(MAX_REPORTED_TRAFFIC_ROWS);
    return {
      hostCount: hosts.length,
      pagesPerSecond: running ? engine.stats.pagesPerSecond : 0,
      timeLeft: this.busiest.slowest,
      traffic,
      inFlight: engine.inFlight,
      activities: hosts.slice(0, MAX_REPORTED_HOSTS).flatMap((host) => {
        const activity = engine.activity(host);
        return activity ? [[host, activity]] : [];
      }),
    };
  }
}

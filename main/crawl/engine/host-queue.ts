import type { ChangeTracker } from '../../changes/history/tracker.ts';
import type { Outcome } from '../commit/outcome.ts';
import type { HostSession } from './host-session.ts';
import { setImmediate } from 'node:timers/promises';
import type { HostActivity } from '../../../shared/progress.ts';
import { REQUESTED_ONLY, REQUESTED_RANK, UNTIL_HOST_RETRY, type Batch } from '../../model/batch.ts';
import type { ClaimedUrl, Parking } from '../../model/records.ts';
import { countSpent } from '../../model/totals.ts';
import { originOf } from '../../url/canonical.ts';
import { Signal, toWallTime } from '../../util/clock.ts';
import type { Committer } from '../commit/committer.ts';
import type { WaitReason } from '../politeness/crawl-throttle.ts';
import { MAX_WAIT_MS, type Permit, type RateLimiter } from '../politeness/rate-limiter.ts';
import { retryWaitMs } from '../politeness/retries.ts';
import type { PageRenderer } from '../render/page-renderer.ts';
import type { CrawlStore } from '../storage.ts';
import type { Detectors, Probe } from '../traps/model/boundary.ts';
import type { Budget } from './budget.ts';
import type { Diagnosis, HostChecks } from './host-checks.ts';
import { HostHealth } from './host-health.ts';
import { nextHostState, type HostEvent, type HostState, type Outage } from './host-state.ts';
import { OFFLINE_RETRY_MS, type NetworkWatch } from './network-watch.ts';
import type { ReadyQueue } from './ready-queue.ts';
import type { RobotsCache } from './robots-cache.ts';
import type { RunStatus } from './run.ts';
import type { Symptom } from './symptoms.ts';
import type { Visitor } from './visitor.ts';

/** A host that answered before gets this many checks more than a page gets retries. */
const EXTRA_OUTAGE_CHECKS = 2;
/**
 * Among many hosts, one fetches up to this many pages before it yields: they share a connection, the detectors' state
 * and pages of the store.
 */
const MAX_PAGES_IN_TURN = 16;
/** The same for a host that has had its share of the page limit. */
const MAX_PAGES_IN_EXTRA_TURN = 4;
const MAX_PARKING_MS = 365 * 86_400_000;

export interface HostQueueSetup {
  run: RunStatus;
  store: Pick<CrawlStore, 'views' | 'frontier'>;
  write(batch: Batch): Promise<void>;
  readyQueue: ReadyQueue;
  budget: Budget;
  robots: RobotsCache;
  visitor: Visitor;
  committer: Committer;
  checks: HostChecks;
  network: NetworkWatch;
  changes: ChangeTracker | null;
  detectors: Detectors;
  renderer: Pick<PageRenderer, 'isBehindWith'>;
  onParked(host: string, parking: Parking): void;
}

/** Schedules one host's work. Its loop runs while there is something to do, and is woken when there is more. */
export class HostQueue {
  private state: HostState = { name: 'idle' };
  private readonly signal: Signal;
  private readonly health = new HostHealth();
  private readonly session: HostSession;
  private readonly probes: Probe[] = [];
  /** Why one origin's robots.txt could not be had. It is reported once the host's other origins are done. */
  private robotsFailure: Parking | null = null;
  private lastOrigin = '';
  private loaded = false;
  private wasUnparked = false;
  private woken = false;
  private visitsUnderWay = 0;
  private visitsStarted = 0;

  constructor(
    private readonly host: string,
    private readonly limiter: RateLimiter,
    private readonly setup: HostQueueSetup,
  ) {
    this.signal = new Signal(setup.run.clock);
    this.session = setup.checks.sessionOf(host);
  }

  get active(): boolean {
    return this.state.name !== 'idle' && this.state.name !== 'parked';
  }

  wake(): void {
    this.woken = true;
    this.signal.notify();
    this.limiter.pace.changed.notify();
    if (this.setup.run.phase !== 'stopping') this.on({ type: 'woken' });
  }

  /** For the ready queue to call. */
  start(): void {
    if (this.setup.run.phase === 'stopping') return this.on({ type: 'loop-ended' });
    this.on({ type: 'started' });
    this.setup.run.track(this.loop());
  }

  /** It does not wait for the host's turn: until its answer, the detectors keep the host and a page in memory. */
  addProbe(probe: Probe): void {
    this.probes.push(probe);
    this.wake();
    if (this.state.name === 'ready') this.setup.readyQueue.startNow(this);
  }

  async unpark(): Promise<void> {
    const { host, setup } = this;
    this.robotsFailure = null;
    this.wasUnparked = true;
    this.on({ type: 'unparked' });
    setup.robots.forgetFailures(host);
    await setup.store.frontier.clearWaits(host);
    await setup.write({ parking: { host, parking: null } });
    this.wake();
  }

  activity(): HostActivity {
    const { state, limiter, setup } = this;
    const own = state.name === 'ready' ? setup.readyQueue.waitReason : 'wait' in state ? state.wait : null;
    // During a check or a request for robots.txt, what delays that request says more.
    const wait = limiter.waitReason ?? own;
    return {
      inFlight: limiter.pace.inFlight,
      gapMs: Math.round(limiter.gap().ms),
      responseMs: limiter.pace.responseMs && Math.round(limiter.pace.responseMs),
      wait: wait && { kind: wait.kind, until: wait.until && toWallTime(setup.run.clock, wait.until) },
    };
  }

  private on(event: HostEvent): void {
    const before = this.state;
    this.state = nextHostState(before, event);
    if (this.state.name === 'ready' && before.name !== 'ready') this.setup.readyQueue.add(this);
  }

  private async loop(): Promise<void> {
    const { run, readyQueue } = this.setup;
    const yieldAt = this.visitsStarted + this.pagesInTurn();
    let end: HostEvent = { type: 'loop-ended' };
    try {
      if (!this.loaded) await this.load();
      while (end.type !== 'yielded' && run.phase !== 'stopping' && this.state.name !== 'parking') {
        this.woken = false;
        if (!(await this.step()) && !this.woken) {
          if (this.visitsUnderWay === 0) break;
          await this.signal.wait();
        }
        const hasHadTurn = this.visitsStarted >= yieldAt && this.probes.length === 0;
        if (this.state.name === 'fetching' && hasHadTurn && readyQueue.crowded) end = { type: 'yielded' };
      }
    } finally {
      this.on(end);
    }
  }

  private pagesInTurn(): number {
    if (this.probes.length > 0) return 0;
    // Every root is fetched before any second page.
    if (this.visitsStarted === 0) return 1;
    const share = this.setup.budget.shareLeft(this.host);
    return share > 0 ? Math.min(share, MAX_PAGES_IN_TURN) : Math.min(this.visitsStarted, MAX_PAGES_IN_EXTRA_TURN);
  }

  private async load(): Promise<void> {
    const record = await this.setup.store.views.host(this.host);
    this.setup.budget.setSpent(this.host, record ? countSpent(record) : 0);
    // An unpark that overlaps this read has not reached the store yet.
    if (record?.parking && !this.wasUnparked) this.on({ type: 'gave-up' });
    this.loaded = true;
  }

  /** Does the next thing, or waits for it. Returns false if there is nothing to do until it is woken. */
  private async step(): Promise<boolean> {
    const { host, state, health } = this;
    const { run, store, committer, renderer, changes } = this.setup;
    if (this.limiter.retryAfterMs > MAX_WAIT_MS) return this.parkUntilAskedTime();
    if (state.name === 'down') return this.recheckOutage(state.wait.until, state.outage);
    if (this.visitsUnderWay > 0 && renderer.isBehindWith(host)) return false;
    const due = await store.frontier.nextDue(host, run.clock.now(), this.maxDepth());
    const isDue = due !== null && due <= run.clock.now();
    const quiet = this.visitsUnderWay === 0;

    const { lock } = this.session;
    if (lock && isDue) return this.park(lock);
    if (this.session.needsCheck(!isDue && quiet)) return quiet && this.checkSession();
    const symptom = health.symptomToCheck(!isDue && quiet, run.settings.retries);
    if (symptom) return quiet && this.checkHealth(symptom);
    const probe = this.probes.shift();
    if (probe) return this.sendProbe(probe);
    if (changes?.isDue(host, quiet && due === null && !health.hasWithheld))
      return changes.catchUp(host).then(() => true);
    if (isDue) return this.fetchNext();
    const turnedAway = quiet ? health.rootTurnedAway(run.settings.retries) : null;
    if (turnedAway) return this.parkWithRoot(turnedAway);
    if (quiet && health.hasWithheld) return committer.commit(health.takeWithheld()).then(() => true);
    if (due !== null) return this.woken || this.waitFor({ kind: 'page-retry', until: due }, this.sleepUntil(due));
    if (quiet && !this.woken) await this.becomeIdle();
    return false;
  }

  private readonly maxDepth = (): number | null =>
    this.setup.budget.allows(this.host) ? this.setup.run.settings.maxDepth : REQUESTED_ONLY;

  private async fetchNext(): Promise<true> {
    const { host, health } = this;
    const { run, budget, visitor, robots } = this.setup;
    const permit = await this.limiter.acquire();
    if (!permit) return true;
    const mayStart = ({ rank }: ClaimedUrl): boolean =>
      run.phase === 'running' &&
      (budget.allows(host) || rank <= REQUESTED_RANK) &&
      !this.session.needsCheck(false) &&
      !health.symptomToCheck(false, run.settings.retries);
    const claimed = await visitor
      .claimNext(host, this.maxDepth, mayStart, (url) => run.track(this.visit(url, permit)))
      .catch((error: unknown) => {
        // Other crawls share the host's pace, and would wait for this permit for ever.
        permit.end();
        throw error;
      });
    if (claimed === 'started') return true;
    if (claimed === 'none' || run.phase !== 'running') {
      permit.end();
    } else {
      // The permit is used for robots.txt: among thousands of hosts, a new one would come only after all of theirs.
      const failure = await this.waitFor({ kind: 'robots', until: null }, robots.load(claimed.needsRobots, permit));
      this.robotsFailure = failure ?? this.robotsFailure;
    }
    await setImmediate();
    return true;
  }

  private async visit(url: ClaimedUrl, permit: Permit): Promise<void> {
    const order = this.visitsStarted++;
    this.setup.budget.spend(this.host);
    this.lastOrigin = originOf(url.key);
    this.visitsUnderWay++;
    const screen = (outcome: Outcome): Outcome[] => (this.session.withholds(outcome) ? [] : this.health.offer(outcome));
    try {
      await this.limiter.withUncommitted(1, () => this.setup.visitor.visit(url, permit, order, screen));
    } finally {
      // In case the visit failed before its request.
      permit.end();
      this.visitsUnderWay--;
      this.wake();
    }
  }

  private async sendProbe(probe: Probe): Promise<true> {
    const { checks, detectors, committer } = this.setup;
    const result = await checks.probe(probe);
    await detectors.load(this.host);
    detectors.probed(probe, result);
    await committer.commit();
    return true;
  }

  /** The detectors get a last chance to ask for samples or probes, which wakes the host again. */
  private async becomeIdle(): Promise<void> {
    const { budget, detectors, committer } = this.setup;
    const failure = this.session.takeDoubt() ?? this.robotsFailure;
    if (failure) await this.recordParking(failure);
    this.robotsFailure = null;
    if (!budget.allows(this.host) || (await this.isAtPageLimit())) return;
    await detectors.load(this.host);
    detectors.hostIdle(this.host);
    await committer.commit();
  }

  /** In a cluster only the store knows. It then hides the queue, which must not pass for one that has run out. */
  private async isAtPageLimit(): Promise<boolean> {
    const { maxPages } = this.setup.run.settings;
    if (maxPages === null) return false;
    const totals = await this.setup.store.views.totals();
    return countSpent(totals) + totals.counts.fetching + totals.revisits.fetching >= maxPages;
  }

  /** Finds out whether the answers that ask to log in mean that the operator's session has ended. */
  private async checkSession(): Promise<true> {
    const { requeued, released, parking } = await this.waitFor(
      { kind: 'checking', until: null },
      this.session.settle(),
    );
    const outcomes = parking ? this.health.blameHost().requeued : released.flatMap((one) => this.health.offer(one));
    await this.setup.committer.commit([...requeued, ...outcomes]);
    return parking && !this.session.isRenewed ? this.park(parking) : true;
  }

  /** Finds out whether a streak of bad answers is the fault of the host or of the pages. */
  private async checkHealth(symptom: Symptom): Promise<true> {
    const { host, health } = this;
    const { checks, committer } = this.setup;
    const failedIds = health.widespread ? health.streakIds : null;
    const check =
      symptom.kind === 'outage' ? checks.outage(this.lastOrigin, failedIds) : checks.ban(host, symptom, health);
    const diagnosis = await this.waitFor({ kind: 'checking', until: null }, check);
    if (diagnosis === 'healthy') return committer.commit(health.blamePages()).then(() => true);
    const { requeued, firstId } = health.blameHost();
    await committer.commit(requeued);
    if (diagnosis === 'unknown') return true;
    if (symptom.kind === 'outage') return this.backOff(diagnosis, { failedIds, checks: 0 });
    if (firstId !== null) await committer.retractBanNotice(host, firstId);
    return this.park(diagnosis);
  }

  private async recheckOutage(at: number, outage: Outage): Promise<true> {
    if (at > this.setup.run.clock.now()) return this.sleepUntil(at);
    const check = this.setup.checks.outage(this.lastOrigin, outage.failedIds);
    return this.backOff(await this.waitFor({ kind: 'checking', until: null }, check), outage);
  }

  /** A host that is down is checked at growing intervals and then parked, unless this machine is offline. */
  private async backOff(diagnosis: Diagnosis, outage: Outage): Promise<true> {
    if (typeof diagnosis === 'string') return true;
    const { run, network } = this.setup;
    const [checks, now] = [outage.checks + 1, run.clock.now()];
    if (checks <= run.settings.retries + EXTRA_OUTAGE_CHECKS) {
      const wait = { kind: 'errors', until: now + retryWaitMs(checks + 1) } as const;
      this.on({ type: 'found-down', wait, outage: { ...outage, checks } });
    } else if (network.isOffline()) {
      this.on({ type: 'found-down', wait: { kind: 'offline', until: now + OFFLINE_RETRY_MS }, outage });
    } else return this.park(diagnosis);
    return true;
  }

  /** Failing the root would lose the whole site, and the host has only asked us to come back later. */
  private async parkWithRoot({ origin, status }: { origin: string; status: number }): Promise<true> {
    const parking: Parking = { reason: 'rate-limited', evidence: { status } };
    await this.setup.committer.commit(this.health.blameHost().requeued);
    await this.setup.store.frontier.defer(origin, UNTIL_HOST_RETRY, { state: 'queued', ...parking });
    return this.park(parking);
  }

  private parkUntilAskedTime(): Promise<true> {
    const until = Math.round(Date.now() + Math.min(this.limiter.retryAfterMs, MAX_PARKING_MS));
    return this.park({ reason: 'asked-to-wait', evidence: { until: new Date(until).toISOString() }, until });
  }

  private async park(parking: Parking): Promise<true> {
    this.on({ type: 'gave-up' });
    await this.recordParking(parking);
    return true;
  }

  private async recordParking(parking: Parking): Promise<void> {
    const { host } = this;
    await this.setup.write({
      parking: { host, parking },
      log: [{ kind: 'host', code: 'parked', reason: parking.reason, facts: { ...parking.evidence, host } }],
    });
    this.setup.onParked(host, parking);
  }

  private async sleepUntil(time: number): Promise<true> {
    if (this.setup.run.phase !== 'stopping') await this.signal.wait(time);
    return true;
  }

  private waitFor<Result>(wait: WaitReason, work: Promise<Result>): Promise<Result> {
    this.on({ type: 'wait-began', wait });
    return work.finally(() => this.on({ type: 'wait-ended' }));
  }
}

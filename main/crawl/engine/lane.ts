import { setImmediate as breathe } from 'node:timers/promises';
import type { HostActivity, Wait } from '../../../shared/progress.ts';
import { countFetched } from '../../../shared/urls.ts';
import type { ClaimedUrl, Parking } from '../../model/records.ts';
import { originOf } from '../../url/canonical.ts';
import { Signal, toWallTime } from '../../util/clock.ts';
import { planVisit } from '../assets/visit-plan.ts';
import type { Settler } from '../commit/settler.ts';
import type { Obstacle } from '../politeness/crawl-throttle.ts';
import type { HostGate, Turn } from '../politeness/host-gate.ts';
import type { Probe } from '../traps/model/boundary.ts';
import { admitAgain } from './admit-again.ts';
import { checkBan, checkOutage, sendProbe, type Diagnosis } from './host-checks.ts';
import { OFFLINE_RETRY_MS } from './network-watch.ts';
import { retryWaitMs } from './retries.ts';
import type { Run } from './run.ts';
import { Suspicion, type Symptom } from './suspicion.ts';

const REFUSALS_PER_TURN = 100;
/** A host that was well gets this many checks more than a page gets retries. */
const EXTRA_OUTAGE_CHECKS = 2;
/**
 * Among many hosts, a lane fetches up to this many pages before it goes back to the lobby: they share a connection, the
 * detectors' memory of the host and pages of the store. It begins with one, so that every root comes first.
 */
const LONGEST_STAY = 4;

interface Outage {
  /** The URLs that failed, where they are so many that the host may be down although its robots.txt answers. */
  failedIds: number[] | null;
  checks: number;
  wait: Obstacle & { until: number };
}

/** Works off one host's queue. It runs while there is something to do, and is woken when there is more. */
export class Lane {
  active = false;
  /** While set, nothing of this host is fetched. */
  parking: Parking | null = null;
  private readonly gate: HostGate;
  private readonly bell: Signal;
  private readonly suspicion = new Suspicion();
  private readonly probes: Probe[] = [];
  private waitingFor: Obstacle | null = null;
  /** Why an origin of this host was put off. Its other origins go on. */
  private putOff: Parking | null = null;
  private outage: Outage | null = null;
  private lastOrigin = '';
  private inLobby = false;
  private opened = false;
  private woken = false;
  private visiting = 0;
  private started = 0;

  constructor(
    readonly host: string,
    private readonly run: Run,
    private readonly settler: Settler,
  ) {
    this.gate = run.gate(host);
    this.bell = new Signal(run.clock);
  }

  wake(): void {
    this.woken = true;
    this.bell.ring();
    this.gate.pace.changed.ring();
    if (this.active || this.run.phase === 'stopping') return;
    this.enterLobby();
  }

  /** For the lobby to call. */
  start(): void {
    this.inLobby = false;
    this.active = this.run.phase !== 'stopping';
    if (this.active) this.run.track(this.work());
  }

  probe(probe: Probe): void {
    this.probes.push(probe);
    this.wake();
  }

  /** Tries the host afresh. */
  async unpark(): Promise<void> {
    this.parking = this.putOff = this.outage = null;
    this.run.robots.forgetTroubles(this.host);
    await this.run.store.frontier.clearWaits(this.host);
    await this.run.write({ parking: { host: this.host, parking: null } });
    this.wake();
  }

  activity(): HostActivity {
    const { pace } = this.gate;
    const own = this.inLobby ? this.run.lobby.obstacle : this.waitingFor;
    // While it checks a host or fetches robots.txt, what holds that request up says more.
    const obstacle = this.gate.obstacle ?? own;
    const wait: Wait | null = obstacle && {
      kind: obstacle.kind,
      until: obstacle.until && toWallTime(this.run.clock, obstacle.until),
    };
    return {
      inFlight: pace.inFlight,
      gapMs: Math.round(this.gate.gap().ms),
      responseMs: pace.responseMs && Math.round(pace.responseMs),
      wait,
    };
  }

  private enterLobby(): void {
    this.active = this.inLobby = true;
    this.run.lobby.enter(this);
  }

  private async work(): Promise<void> {
    const stayUntil = this.started + Math.min(LONGEST_STAY, this.started || 1);
    try {
      if (!this.opened) await this.open();
      while (this.run.phase !== 'stopping' && !this.parking) {
        this.woken = false;
        if (!(await this.step()) && !this.woken) {
          if (this.visiting === 0) break;
          await this.bell.wait();
        }
        if (this.started >= stayUntil && this.run.lobby.crowded) return this.enterLobby();
      }
    } finally {
      this.active = this.inLobby;
    }
  }

  private async open(): Promise<void> {
    const record = await this.run.store.views.host(this.host);
    this.run.budget.open(this.host, record ? countFetched(record.counts) : 0);
    this.parking = record?.parking ?? null;
    this.opened = true;
  }

  /** Does the next thing, or waits for it. Returns false if there is nothing to do until it is woken. */
  private async step(): Promise<boolean> {
    const { store, clock, settings, budget } = this.run;
    if (this.gate.askedToStayAway) return this.stayAway();
    if (this.outage) return this.waitOutOutage(this.outage);
    if (this.visiting > 0 && this.run.renderer.isBehindWith(this.host)) return false;
    const due = budget.allows(this.host)
      ? await store.frontier.nextDue(this.host, clock.now(), settings.maxDepth)
      : null;
    const ready = due !== null && due <= clock.now();

    const symptom = this.suspicion.alarm(!ready && this.visiting === 0, settings.retries);
    if (symptom) return this.visiting === 0 && this.investigate(symptom);
    const probe = this.probes.shift();
    if (probe) return this.runProbe(probe);
    if (ready) return this.fetchNext();
    if (this.visiting === 0 && this.suspicion.holding) {
      await this.settler.settle(this.suspicion.take());
      return true;
    }
    if (due !== null) return this.woken || this.sleep({ kind: 'page-retry', until: due });
    if (this.visiting === 0 && !this.woken) await this.comeToRest();
    return false;
  }

  private async comeToRest(): Promise<void> {
    const { budget, detectors } = this.run;
    if (this.putOff) await this.announce(this.putOff);
    this.putOff = null;
    if (!budget.allows(this.host)) return;
    await detectors.load(this.host);
    detectors.hostIdle(this.host);
    await this.settler.settle([]);
  }

  private async fetchNext(): Promise<true> {
    const turn = await this.gate.turn();
    if (!turn) return true;
    // The host's pace is shared with other runs, so a turn must be given back even if this one fails.
    const outcome = await this.useTurn(turn).catch((error: unknown) => {
      turn.end();
      throw error;
    });
    if (outcome === 'used') return true;
    // With thousands of hosts in line, a new turn for robots.txt would come only after all of theirs.
    if (outcome === 'unused' || this.run.phase !== 'running') turn.end();
    else this.putOff = (await this.during('robots', this.run.robots.load(outcome.needsRobots, turn))) ?? this.putOff;
    await breathe();
    return true;
  }

  /** Starts the first request of the queue that is still admitted. */
  private async useTurn(turn: Turn): Promise<'used' | 'unused' | { needsRobots: string }> {
    const { run } = this;
    for (let refused = 0; refused < REFUSALS_PER_TURN; refused++) {
      await run.detectors.load(this.host);
      const [url] = await run.store.frontier.claim(this.host, 1, run.clock.now(), run.settings.maxDepth);
      if (!url) break;
      const mayStart =
        run.phase === 'running' && run.budget.allows(this.host) && !this.suspicion.alarm(false, run.settings.retries);
      const decision = mayStart ? admitAgain(run, url) : null;
      if (decision === 'fetch') {
        run.track(this.visit(url, turn));
        return 'used';
      }
      await run.write({
        updates: [decision && decision !== 'robots-unknown' ? decision : { id: url.id, verdict: { state: 'queued' } }],
      });
      if (decision === null) break;
      if (decision === 'robots-unknown') return { needsRobots: originOf(url.key) };
    }
    return 'unused';
  }

  private async visit(url: ClaimedUrl, turn: Turn): Promise<void> {
    const { requests, throttle, budget } = this.run;
    const order = this.started++;
    budget.spend(this.host);
    this.lastOrigin = originOf(url.key);
    this.visiting++;
    this.gate.unsettled++;
    const result = await requests.send(turn, url, planVisit(this.run, url));
    throttle.pagesToSettle++;
    try {
      const reading = await requests.read(url, result, url.role === 'sitemap');
      const outcomes = this.suspicion.offer({ url, order, result, reading });
      if (outcomes.length > 0) await this.settler.settle(outcomes);
    } finally {
      throttle.pagesToSettle--;
      throttle.ease();
      this.gate.unsettled--;
      this.visiting--;
      this.wake();
    }
  }

  private async runProbe(probe: Probe): Promise<true> {
    const result = await sendProbe(this.run, probe);
    await this.run.detectors.load(this.host);
    this.run.detectors.probed(probe, result);
    await this.settler.settle([]);
    return true;
  }

  private async investigate(symptom: Symptom): Promise<true> {
    const { run, suspicion } = this;
    const failedIds = suspicion.widespread ? suspicion.ids : null;
    const check =
      symptom.kind === 'outage'
        ? checkOutage(run, this.lastOrigin, failedIds)
        : checkBan(run, this.host, symptom, suspicion.ids);
    const diagnosis = await this.during('checking', check);
    if (diagnosis === 'well') {
      await this.settler.settle(suspicion.acquit());
      return true;
    }
    const { suspects, openerId } = suspicion.convict();
    await this.settler.settle(suspects);
    if (diagnosis === 'unknown') return true;
    if (symptom.kind === 'outage') return this.countOutage(diagnosis, { failedIds, checks: 0 });
    if (openerId !== null) await this.settler.takeBack(this.host, openerId);
    return this.park(diagnosis);
  }

  private async waitOutOutage(outage: Outage): Promise<true> {
    if (outage.wait.until > this.run.clock.now()) return this.sleep(outage.wait);
    const check = checkOutage(this.run, this.lastOrigin, outage.failedIds);
    return this.countOutage(await this.during('checking', check), outage);
  }

  private async countOutage(diagnosis: Diagnosis, before: Omit<Outage, 'wait'>): Promise<true> {
    const { network, settings, clock } = this.run;
    this.outage = null;
    if (typeof diagnosis === 'string') return true;
    const checks = before.checks + 1;
    if (checks <= settings.retries + EXTRA_OUTAGE_CHECKS)
      this.outage = { ...before, checks, wait: { kind: 'errors', until: clock.now() + retryWaitMs(checks + 1) } };
    else if (network.excuses())
      this.outage = { ...before, wait: { kind: 'offline', until: clock.now() + OFFLINE_RETRY_MS } };
    else return this.park(diagnosis);
    return true;
  }

  private stayAway(): Promise<true> {
    const until = Math.min(toWallTime(this.run.clock, this.gate.pace.heldUntil), Date.now() + 365 * 86_400_000);
    return this.park({ reason: 'asked-to-wait', evidence: { until: new Date(until).toISOString() }, until });
  }

  private async park(parking: Parking): Promise<true> {
    this.parking = parking;
    await this.announce(parking);
    return true;
  }

  private async announce(parking: Parking): Promise<void> {
    const { host } = this;
    await this.run.write({
      parking: { host, parking },
      log: [{ kind: 'host', code: 'parked', reason: parking.reason, facts: { ...parking.evidence, host } }],
    });
    this.run.listeners.onParked(host, parking);
  }

  private async sleep(obstacle: Obstacle): Promise<true> {
    if (this.run.phase === 'stopping') return true;
    this.waitingFor = obstacle;
    await this.bell.wait(obstacle.until);
    this.waitingFor = null;
    return true;
  }

  private async during<Result>(kind: 'robots' | 'checking', work: Promise<Result>): Promise<Result> {
    this.waitingFor = { kind, until: null };
    return work.finally(() => (this.waitingFor = null));
  }
}

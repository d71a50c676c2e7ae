import { countQueued } from '../../model/totals.ts';
import type { Traffic } from '../../model/traffic.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { hostsWithOtherPace } from '../politeness/host-delays.ts';
import { secondsToTimeLimit } from './budget.ts';
import { setImmediate } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostics, HostActivity } from '../../../shared/progress.ts';
import type { Access, CrawlSettings } from '../../../shared/settings.ts';
import { Signal, type Clock } from '../../util/clock.ts';
import type { Policy } from '../admission/policy.ts';
import type { CookieTest } from '../fetch/types.ts';
import { MAX_WAIT_MS, type RunPhase } from '../politeness/rate-limiter.ts';
import { clearForRun, hostsToTryAgain, unparkInStore, type ParkingTest } from './parking.ts';
import { createParts, fetcherSetup, type EarlierRuns, type EngineParts, type EngineSetup } from './parts.ts';
import { reindexStalePages } from './reindex.ts';
import type { RunStatus } from './run.ts';
import type { CrawlStats } from './stats.ts';

const CHECKPOINT_EVERY_MS = 1000;
const RETRY_PARKED_EVERY_MS = 5 * 60_000;
/** On stopping, answers that are about to arrive are worth a moment: otherwise they are asked for twice. */
const STOP_GRACE_MS = 300;

const unlessBanned: ParkingTest = (_, parking) => parking.reason !== 'banned';
/** Waiting does not bring a session back. */
const mayHaveRecovered: ParkingTest = (_, { reason }) =>
  reason !== 'banned' && reason !== 'signed-out' && reason !== 'sign-in-unreadable';

/** One run of a crawl, from a start or resume until nothing is left or it is stopped. */
export class Engine implements RunStatus {
  phase: RunPhase = 'running';
  policy: Policy;
  /** The time limit has ended this run. */
  outOfTime = false;
  readonly clock: Clock;
  readonly stats: CrawlStats;
  private readonly parts: EngineParts;
  private readonly tasksDone: Signal;
  private readonly runStartMs: number;
  private access: Access;
  private tasks = 0;
  private failure: { error: unknown } | null = null;

  static async open(setup: EngineSetup): Promise<Engine> {
    const { views } = setup.store;
    if (!setup.assignment) await clearForRun(setup.store);
    const [notes, totals, detections] = [await views.notes(), await views.totals(), await views.detections()];
    const engine = new Engine(setup, { notes, totals, detections });
    await engine.parts.cookies.load();
    if (totals.revisits.queued > 0) await engine.parts.changes?.resume();
    return engine;
  }

  private constructor(
    private readonly setup: EngineSetup,
    earlier: EarlierRuns,
  ) {
    this.policy = setup.policy;
    this.access = setup.access;
    this.clock = setup.politeness.clock;
    this.tasksDone = new Signal(this.clock);
    this.parts = createParts(this, setup, earlier);
    this.stats = this.parts.stats;
    // A worker may join a run that began long ago.
    this.runStartMs = setup.assignment ? earlier.notes.runStartMs : earlier.notes.elapsedMs;
  }

  get settings(): CrawlSettings {
    return this.policy.settings;
  }

  /** Null without a time limit. */
  get secondsToTimeLimit(): number | null {
    return secondsToTimeLimit(this.settings, this.stats.runningMs - this.runStartMs);
  }

  /** Counted over all runs, or for a cluster's worker since it joined. */
  get requestTotals(): { requests: number; wasted: number } {
    return this.parts.requestLog.totals;
  }

  /** Ends when nothing is left, at the time limit or after `stop`, with everything handed to the store. Rejects if that fails. */
  async run(): Promise<void> {
    const { clock } = this;
    const { store, reader } = this.setup;
    try {
      this.track(reindexStalePages(this, store, reader));
      this.wake(await store.frontier.hostsWithWork());
      let retryParkedAt = clock.now() + RETRY_PARKED_EVERY_MS;
      for (let tickAt = clock.now() + CHECKPOINT_EVERY_MS; this.tasks > 0; await this.tasksDone.wait(tickAt)) {
        if (clock.now() < tickAt) continue;
        tickAt = clock.now() + CHECKPOINT_EVERY_MS;
        if (this.phase !== 'running') continue;
        // A cluster's run is ended in the database, for all its workers.
        if (this.secondsToTimeLimit === 0 && !this.setup.assignment) {
          this.outOfTime = true;
          this.stop();
          continue;
        }
        this.track(this.checkpoint().then(() => store.index.maintain(false)));
        if (clock.now() < retryParkedAt) continue;
        retryParkedAt = clock.now() + RETRY_PARKED_EVERY_MS;
        this.track(this.unpark(mayHaveRecovered));
      }
      if (this.failure) throw this.failure.error;
      await this.finish();
    } finally {
      this.phase = 'stopping';
      this.parts.throttle.close();
      this.parts.fetcher.close();
    }
  }

  pause(): void {
    if (this.phase !== 'running') return;
    this.phase = 'paused';
    this.track(this.checkpoint());
    this.wakeAll();
  }

  resume(): void {
    if (this.phase !== 'paused') return;
    this.phase = 'running';
    this.stats.skipPause();
    this.wakeAll();
  }

  stop(): void {
    if (this.phase === 'stopping') return;
    if (this.phase === 'paused') this.stats.skipPause();
    this.phase = 'stopping';
    this.parts.throttle.close();
    this.wakeAll();
    this.parts.renderer.abort();
    setTimeout(() => this.abortRequests(), STOP_GRACE_MS).unref();
  }

  abortRequests(): void {
    this.parts.downloader.abort();
    this.parts.fetcher.abortLookups();
  }

  /** In force when it returns: requests that the blacklist now covers have been aborted. */
  configure(policy: Policy, access: Access): void {
    const { downloader, fetcher, detectors, robots, throttle } = this.parts;
    const unchanged = isDeepStrictEqual(
      [policy.settings, policy.config.roots, access],
      [this.settings, this.policy.config.roots, this.access],
    );
    if (!unchanged) this.parts.requestLog.paceChanged(hostsWithOtherPace(this.settings, policy.settings));
    const before = this.policy;
    const hasNewSignIn = (host: string): boolean => policy.signInAt(host)?.at !== before.signInAt(host)?.at;
    this.policy = policy;
    this.access = access;
    // An answer to the old session could be a login page, or set a cookie that replaces the new one.
    downloader.abort((address) => policy.blockedBy(address) !== null || hasNewSignIn(hostnameOf(address.key)));
    if (unchanged) return;
    fetcher.configure(fetcherSetup(policy, access));
    detectors.configure(policy.settings.traps);
    robots.policyChanged();
    robots.forgetFailures();
    // A guest may have been sent to the login page instead of robots.txt, or given another file.
    robots.forget(hasNewSignIn);
    throttle.settingsChanged();
    // A certificate exception or a pinned address may be just what a parked host needed.
    this.track(this.unpark((host, parking) => unlessBanned(host, parking) || hasNewSignIn(host)));
    this.wakeAll();
  }

  /** Tries parked hosts again, except those whose Retry-After has not passed. */
  async unpark(which: ParkingTest): Promise<void> {
    const { store, assignment } = this.setup;
    // A cluster's worker gives up the hosts that it parks, so any worker may get them next.
    if (assignment) return unparkInStore(store, which);
    for (const host of await hostsToTryAgain(store, which)) await this.parts.hosts.queue(host).unpark();
  }

  /** Where robots.txt could not be had or was refused, it is asked for again before the next request. */
  forgetRobotsFailures(): void {
    this.parts.robots.forgetFailures();
  }

  dropCookies(isUnwanted: CookieTest): void {
    this.parts.cookies.drop(isUnwanted);
  }

  /** Brings the history of changes up to date. It happens by itself when the run ends. */
  async judgeChanges(): Promise<void> {
    await this.parts.changes?.finish();
  }

  wake(hosts: Iterable<string>): void {
    this.parts.hosts.wake(hosts);
  }

  isBusy(host: string): boolean {
    return this.parts.hosts.isBusy(host);
  }

  busyHosts(): string[] {
    return this.parts.hosts.busy();
  }

  activity(host: string): HostActivity | undefined {
    const activity = this.parts.hosts.activity(host);
    return activity && { ...activity, rates: this.parts.requestLog.rates(host) };
  }

  traffic(): Traffic {
    return this.parts.requestLog.traffic();
  }

  hasBudgetFor(host: string): boolean {
    return this.parts.budget.allows(host);
  }

  /** What is left of a wait that the host asked for; 0 or less if there is none. */
  retryAfterMs(host: string): number {
    return Math.min(this.setup.politeness.host(host).heldUntil - this.clock.now(), MAX_WAIT_MS);
  }

  /** For a host that another worker had. Nobody knows when that sent its last request, so a whole gap passes first. */
  async takeOver(host: string, retryAfterMs: number): Promise<void> {
    this.parts.robots.applyCrawlDelay(host, await this.setup.store.views.robots(host));
    await this.parts.cookies.load(host);
    this.setup.politeness.host(host).restart(retryAfterMs);
  }

  /** For hosts that are not busy and go to another worker. Their detector state and cookies are saved for it. */
  async forget(names: string[]): Promise<void> {
    const { hosts, detectors, robots, write } = this.parts;
    const detectorState = detectors.takeState();
    const leaving = new Set(names);
    robots.forget((host) => leaving.has(host));
    for (const name of names) {
      hosts.forget(name);
      detectors.forget(name);
    }
    await write({ detectorState });
    await this.parts.cookies.save('now');
  }

  get inFlight(): number {
    return this.parts.throttle.inFlight;
  }

  diagnostics(): NonNullable<Diagnostics['engine']> {
    const { bytes, pages } = this.parts.throttle.backlog;
    const [activeHosts, bloomFill] = [this.busyHosts().length, this.setup.store.bloomFill()];
    return { inFlight: this.inFlight, bytesToRead: bytes, pagesToSettle: pages, activeHosts, bloomFill };
  }

  track(task: Promise<unknown>): void {
    this.tasks++;
    void task
      .catch((error: unknown) => {
        this.failure ??= { error };
        this.stop();
      })
      .finally(() => --this.tasks === 0 && this.tasksDone.notify());
  }

  private async checkpoint(): Promise<void> {
    const { stats, requestLog, write, detectors } = this.parts;
    requestLog.expire();
    const totals = await this.setup.store.views.totals();
    const sample = stats.sample({ ...totals.counts, queued: countQueued(totals) });
    const { elapsedMs, linksBack } = stats;
    await write({
      sample,
      notes: { elapsedMs, linksBack, ...requestLog.totals },
      detectorState: detectors.takeState(),
    });
    await this.parts.cookies.save(this.phase === 'running' ? 'if-due' : 'now');
  }

  private async finish(): Promise<void> {
    const { store } = this.setup;
    const stopped = this.phase === 'stopping' && !this.outOfTime;
    this.phase = 'stopping';
    // URLs whose answers a health check was still withholding go back into the queue.
    await store.frontier.recover();
    await this.judgeChanges();
    await this.checkpoint();
    while (!stopped && (await store.index.maintain(true))) await setImmediate();
  }

  private wakeAll(): void {
    // The ready queue looks at the phase again on this signal.
    this.parts.throttle.slotGiven.notify();
    this.parts.hosts.wakeAll();
  }
}

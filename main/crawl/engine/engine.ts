import { setImmediate as breathe } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Diagnostics, HostActivity } from '../../../shared/progress.ts';
import type { Detection } from '../../../shared/rules.ts';
import type { Access, CrawlSettings } from '../../../shared/settings.ts';
import { countFetched, type Counts } from '../../../shared/urls.ts';
import type { Batch } from '../../model/batch.ts';
import type { Notes } from '../../model/records.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { Signal, type Clock } from '../../util/clock.ts';
import type { Policy } from '../admission/policy.ts';
import { Settler } from '../commit/settler.ts';
import { createFetcher } from '../fetch/fetcher.ts';
import type { Fetcher, FetcherSetup, Resolver } from '../fetch/types.ts';
import { CrawlThrottle } from '../politeness/crawl-throttle.ts';
import { HostGate } from '../politeness/host-gate.ts';
import type { Politeness } from '../politeness/host-pace.ts';
import type { BodyReader } from '../read-result.ts';
import { PageRenderer } from '../render/page-renderer.ts';
import type { CrawlStore } from '../storage.ts';
import type { Detectors, Probe } from '../traps/model/boundary.ts';
import { createDetectors } from '../traps/pipeline.ts';
import { Budget } from './budget.ts';
import { Lane } from './lane.ts';
import { Lobby } from './lobby.ts';
import { Meters } from './meters.ts';
import { NetworkWatch } from './network-watch.ts';
import { clearForRun, hostsToTryAgain, unparkInStore, type ParkingTest } from './parking.ts';
import { reindexStalePages } from './reindex.ts';
import { Requests } from './requests.ts';
import { RobotsCache } from './robots-cache.ts';
import type { EngineListeners, HostAssignment, Run } from './run.ts';

const TICK_MS = 1000;
const PARKED_RETRY_MS = 5 * 60_000;
/** On stopping, answers that are about to arrive are worth a moment: otherwise they are asked for twice. */
const STOP_GRACE_MS = 300;

export interface EngineSetup {
  store: CrawlStore;
  policy: Policy;
  access: Access;
  politeness: Politeness;
  reader: BodyReader;
  resolver?: Resolver;
  listeners: EngineListeners;
  share?: HostAssignment;
}

interface Past {
  notes: Notes;
  counts: Counts;
  detections: Detection[];
}

/** One run of a crawl, from a start or resume until nothing is left or it is stopped. */
export class Engine implements Run {
  phase: Run['phase'] = 'running';
  policy: Policy;
  readonly store: CrawlStore;
  readonly share?: HostAssignment;
  readonly clock: Clock;
  readonly politeness: Politeness;
  readonly reader: BodyReader;
  readonly listeners: EngineListeners;
  readonly fetcher: Fetcher;
  readonly detectors: Detectors;
  readonly throttle: CrawlThrottle;
  readonly budget: Budget;
  readonly meters: Meters;
  readonly network: NetworkWatch;
  readonly lobby: Lobby = new Lobby(this);
  readonly requests: Requests = new Requests(this);
  readonly robots: RobotsCache = new RobotsCache(this);
  readonly renderer: PageRenderer = new PageRenderer(this);
  private readonly settler: Settler;
  private readonly gates = new Map<string, HostGate>();
  private readonly lanes = new Map<string, Lane>();
  private readonly quiet: Signal;
  private access: Access;
  private tasks = 0;
  private failure: { error: unknown } | null = null;

  static async open(setup: EngineSetup): Promise<Engine> {
    const { views } = setup.store;
    if (!setup.share) await clearForRun(setup.store);
    return new Engine(setup, {
      notes: await views.notes(),
      counts: await views.counts(),
      detections: await views.detections(),
    });
  }

  private constructor(
    { store, policy, access, politeness, reader, resolver, listeners, share }: EngineSetup,
    past: Past,
  ) {
    this.share = share;
    this.store = store;
    this.policy = policy;
    this.access = access;
    this.politeness = politeness;
    this.clock = politeness.clock;
    this.reader = reader;
    this.listeners = listeners;
    this.fetcher = createFetcher(this.fetcherSetup(), resolver);
    this.detectors = createDetectors({
      settings: policy.settings.traps,
      loadState: (prefix) => store.lookups.detectorState(prefix),
      holds: share && ((host) => share.holds(host)),
    });
    this.throttle = new CrawlThrottle(this.clock, () => share?.ownLimits(this.settings) ?? this.settings);
    this.budget = new Budget(
      // The store keeps the count of all engines together.
      share ? -Infinity : countFetched(past.counts),
      () => this.settings,
      () => this.wakeLanes(),
    );
    this.meters = new Meters(this.clock, past.notes);
    this.network = new NetworkWatch(this.clock, () => listeners.onOffline());
    this.settler = new Settler(
      this,
      new Map(past.detections.map((detection) => [detection.id, detection])),
      past.notes.recrawls > 0,
    );
    this.quiet = new Signal(this.clock);
  }

  get settings(): CrawlSettings {
    return this.policy.settings;
  }

  /** Ends when nothing is left or after `stop`, with everything handed to the store. Rejects if that fails. */
  async run(): Promise<void> {
    try {
      this.track(reindexStalePages(this, () => this.phase !== 'stopping'));
      this.wake(await this.store.frontier.hostsWithWork());
      let retryParkedAt = this.clock.now() + PARKED_RETRY_MS;
      for (let tickAt = this.clock.now() + TICK_MS; this.tasks > 0; await this.quiet.wait(tickAt)) {
        if (this.clock.now() < tickAt) continue;
        tickAt = this.clock.now() + TICK_MS;
        if (this.phase !== 'running') continue;
        this.track(this.checkpoint().then(() => this.store.index.maintain(false)));
        if (this.clock.now() < retryParkedAt) continue;
        retryParkedAt = this.clock.now() + PARKED_RETRY_MS;
        this.track(this.unpark((_, parking) => parking.reason !== 'banned'));
      }
      if (this.failure) throw this.failure.error;
      await this.finish();
    } finally {
      this.phase = 'stopping';
      this.throttle.dissolve();
      this.fetcher.close();
    }
  }

  pause(): void {
    if (this.phase !== 'running') return;
    this.phase = 'paused';
    this.track(this.checkpoint());
    this.wakeLanes();
  }

  resume(): void {
    if (this.phase !== 'paused') return;
    this.phase = 'running';
    this.meters.skipPause();
    this.wakeLanes();
  }

  stop(): void {
    if (this.phase === 'stopping') return;
    if (this.phase === 'paused') this.meters.skipPause();
    this.phase = 'stopping';
    this.throttle.dissolve();
    this.wakeLanes();
    for (const gate of this.gates.values()) gate.pace.changed.ring();
    this.renderer.abort();
    setTimeout(() => this.requests.abort(() => true), STOP_GRACE_MS).unref();
  }

  /** In force when it returns: what the blacklist now covers has been called back. */
  configure(policy: Policy, access: Access): void {
    const unchanged = isDeepStrictEqual(
      [policy.settings, policy.config.roots, access],
      [this.settings, this.policy.config.roots, this.access],
    );
    this.policy = policy;
    this.access = access;
    this.requests.abort((address) => policy.blockedBy(address) !== null);
    if (unchanged) return;
    this.fetcher.configure(this.fetcherSetup());
    this.detectors.configure(policy.settings.traps);
    this.robots.reinterpret();
    this.robots.forgetTroubles();
    this.throttle.settingsChanged();
    // A certificate exception or a pinned address may be just what a parked host needed.
    this.track(this.unpark((_, parking) => parking.reason !== 'banned'));
    this.wakeLanes();
  }

  /** Tries parked hosts again, bar those that asked for a time that has not come. */
  async unpark(which: ParkingTest): Promise<void> {
    // An engine among several gives up the hosts that it parks.
    if (this.share) return unparkInStore(this.store, which);
    for (const host of await hostsToTryAgain(this.store, which)) await this.lane(host).unpark();
  }

  wake(hosts: Iterable<string>): void {
    for (const host of hosts) if (this.share?.holds(host) !== false) this.lane(host).wake();
  }

  isBusy(host: string): boolean {
    return this.lanes.get(host)?.active === true || (this.gates.get(host)?.unsettled ?? 0) > 0;
  }

  busyHosts(): string[] {
    return [...this.lanes.keys()].filter((host) => this.isBusy(host));
  }

  /** For hosts that are not busy and go to another engine. What the detectors know of them is saved for it. */
  async forget(hosts: string[]): Promise<void> {
    const detectorState = this.detectors.takeState();
    this.robots.forget(new Set(hosts));
    for (const host of hosts) {
      this.lanes.delete(host);
      this.gates.delete(host);
      this.detectors.forget(host);
    }
    await this.write({ detectorState });
  }

  activity(host: string): HostActivity | undefined {
    return this.lanes.get(host)?.activity();
  }

  diagnostics(): NonNullable<Diagnostics['engine']> {
    const { inFlight, bytesToRead, pagesToSettle } = this.throttle;
    const activeHosts = this.busyHosts().length;
    return { inFlight, bytesToRead, pagesToSettle, activeHosts, bloomFill: this.store.bloomFill() };
  }

  gate(host: string): HostGate {
    let gate = this.gates.get(host);
    if (!gate) this.gates.set(host, (gate = new HostGate(host, this)));
    return gate;
  }

  slowdown(host: string): number {
    return this.detectors.slowdown(host);
  }

  addressOf(host: string): Promise<string | null> {
    return this.fetcher.addressOf(new URL(`http://${host}/`));
  }

  async write(batch: Batch): Promise<void> {
    this.wake(await this.store.commit(batch));
  }

  probe(probe: Probe): void {
    this.lane(hostnameOf(probe.url)).probe(probe);
  }

  track(task: Promise<unknown>): void {
    this.tasks++;
    void task
      .catch((error: unknown) => {
        this.failure ??= { error };
        this.stop();
      })
      .finally(() => --this.tasks === 0 && this.quiet.ring());
  }

  private async checkpoint(): Promise<void> {
    const sample = this.meters.sample(await this.store.views.counts());
    const { elapsedMs, linksBack } = this.meters;
    await this.write({ sample, notes: { elapsedMs, linksBack }, detectorState: this.detectors.takeState() });
  }

  private async finish(): Promise<void> {
    const stopped = this.phase === 'stopping';
    this.phase = 'stopping';
    // Answers that were still under suspicion go back into the queue.
    await this.store.frontier.recover();
    await this.checkpoint();
    while (!stopped && (await this.store.index.maintain(true))) await breathe();
  }

  private lane(host: string): Lane {
    let lane = this.lanes.get(host);
    if (!lane) this.lanes.set(host, (lane = new Lane(host, this, this.settler)));
    return lane;
  }

  private wakeLanes(): void {
    // The lobby looks at the phase whenever the line moves.
    this.throttle.lineMoved.ring();
    for (const lane of this.lanes.values()) lane.wake();
  }

  private fetcherSetup(): FetcherSetup {
    const keys = this.policy.config.roots.flatMap((root) => toAddress(root)?.key ?? []);
    return { settings: this.settings, access: this.access, namedHosts: new Set(keys.map(hostnameOf)) };
  }
}

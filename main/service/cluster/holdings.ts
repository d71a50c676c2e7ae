import type { CrawlSettings } from '../../../shared/settings.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { HostAssignment } from '../../crawl/engine/run.ts';
import { MAX_WAIT_MS } from '../../crawl/politeness/host-gate.ts';
import { OriginRobots } from '../../crawl/robots/origin-robots.ts';
import type { Lease, Queue, WorkerSession } from '../../store/cluster.ts';
import { balance } from './balance.ts';

/** Leases that are tried for at once, beyond those wanted, since other workers are after the same. */
const SPARE_CANDIDATES = 4;

/** Another worker's root may have redirected, which widens the scope for all. */
export async function learnTerritory({ policy, store }: Engine): Promise<void> {
  for (const { key, target } of await store.views.roots()) if (target !== null) policy.scope.follow(key, target);
}

/** The hosts that one worker has leased: taking them over, and handing them on once they are quiet. */
export class Holdings implements HostAssignment {
  private readonly held = new Set<string>();
  private readonly leaving = new Set<string>();
  private activeWorkers = 1;

  constructor(private readonly seat: WorkerSession) {}

  get valid(): boolean {
    return this.seat.lost === null;
  }

  holds(host: string): boolean {
    return this.held.has(host);
  }

  ownLimits(settings: CrawlSettings): CrawlSettings {
    const { maxRequestsPerMinute: requests, maxBytesPerSecond: bytes } = settings;
    if (requests === null && bytes === null) return settings;
    const part = (limit: number | null): number | null => limit && limit / this.activeWorkers;
    return { ...settings, maxRequestsPerMinute: part(requests), maxBytesPerSecond: part(bytes) };
  }

  /** Nothing more of it is claimed. It is released when what is under way has been settled. */
  handOver(host: string): void {
    if (this.seat.claimable.delete(host)) this.leaving.add(host);
  }

  async rebalance(engine: Engine, workers: string[], queues: Queue[]): Promise<void> {
    const { seat, leaving } = this;
    const { wanted, free, surplus } = balance(seat.id, workers, queues, leaving);
    const own = queues.filter(({ owner }) => owner === seat.id).map(({ host }) => host);
    this.activeWorkers = Math.max(1, Math.min(workers.length, queues.length));
    // Pages that were blocked or retried no longer count against a host's budget: taking it afresh counts again.
    const miscounted = own.filter((host) => !engine.isBusy(host) && !engine.budget.allows(host));
    for (const host of [...surplus, ...miscounted]) this.handOver(host);
    // This is how links that other workers have found arrive.
    engine.wake(own.filter((host) => !leaving.has(host) || engine.isBusy(host)));
    await this.recordWaits(engine, own);
    await this.release(
      engine,
      [...leaving].filter((host) => !engine.isBusy(host)),
    );
    if (wanted === 0 || free.length === 0) return;
    await this.takeOver(engine, await seat.acquire(free.slice(0, wanted * SPARE_CANDIDATES), wanted));
  }

  /** So that a Retry-After outlives this worker. */
  recordWaits(engine: Engine, hosts: Iterable<string> = this.held): Promise<void> {
    const now = engine.clock.now();
    const waitOf = (host: string): number => Math.min(engine.politeness.host(host).heldUntil - now, MAX_WAIT_MS);
    return this.seat.rest(
      [...hosts].flatMap((host): [string, number][] => (waitOf(host) > 0 ? [[host, waitOf(host)]] : [])),
    );
  }

  private async release(engine: Engine, hosts: string[]): Promise<void> {
    if (hosts.length === 0) return;
    for (const host of hosts) {
      this.held.delete(host);
      this.leaving.delete(host);
    }
    await engine.forget(hosts);
    await this.recordWaits(engine, hosts);
    await this.seat.release(hosts);
  }

  private async takeOver(engine: Engine, leases: Lease[]): Promise<void> {
    if (leases.length === 0) return;
    await learnTerritory(engine);
    for (const { host, inherited, restMs } of leases) {
      if (inherited) await this.keepPace(engine, host, restMs);
      this.held.add(host);
      this.seat.claimable.add(host);
      engine.wake([host]);
    }
  }

  /** Nobody knows when the last owner sent its last request, so a whole gap passes before ours. */
  private async keepPace(engine: Engine, host: string, restMs: number): Promise<void> {
    const gate = engine.gate(host);
    const stored = await engine.store.views.robots(host);
    gate.crawlDelayMs = Math.max(
      0,
      ...stored.map((robots) => new OriginRobots(robots, engine.policy).rules.crawlDelayMs ?? 0),
    );
    gate.pace.sentAt = engine.clock.now();
    if (restMs > 0) gate.pace.heldUntil = Math.max(gate.pace.heldUntil, engine.clock.now() + restMs);
  }
}

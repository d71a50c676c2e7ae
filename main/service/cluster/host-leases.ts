import type { CrawlSettings } from '../../../shared/settings.ts';
import type { Engine } from '../../crawl/engine/engine.ts';
import type { HostAssignment } from '../../crawl/engine/run.ts';
import type { BusyHost, Lease, WorkerSession } from '../../store/interfaces/cluster.ts';
import { balance } from './balance.ts';

/** How many free hosts are asked for to get one, since the other workers ask for the same ones. */
const CANDIDATES_PER_LEASE = 4;

/** Another worker's root may have redirected, which widens the scope for all. */
export async function learnScope({ policy }: Engine, { store }: WorkerSession): Promise<void> {
  for (const { key, target } of await store.views.roots()) if (target !== null) policy.scope.follow(key, target);
}

/** The hosts that one worker has leased. It takes them over, and hands them on once nothing of theirs is in flight. */
export class HostLeases implements HostAssignment {
  private readonly held = new Set<string>();
  private readonly leaving = new Set<string>();
  private activeWorkers = 1;

  constructor(private readonly session: WorkerSession) {}

  get valid(): boolean {
    return this.session.lost === null;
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

  /** No more URLs of the host are claimed. It is released once those in flight are committed. */
  handOver(host: string): void {
    if (this.session.claimable.delete(host)) this.leaving.add(host);
  }

  async rebalance(engine: Engine, workers: string[], busyHosts: BusyHost[]): Promise<void> {
    const { session, leaving } = this;
    const { wanted, free, surplus } = balance(session.id, workers, busyHosts, leaving);
    const own = busyHosts.filter(({ owner }) => owner === session.id).map(({ host }) => host);
    this.activeWorkers = Math.max(1, Math.min(workers.length, busyHosts.length));
    // The store says that these have budget left and the engine does not, as after a block. A new lease counts afresh.
    const miscounted = own.filter((host) => !engine.isBusy(host) && !engine.hasBudgetFor(host));
    for (const host of [...surplus, ...miscounted]) this.handOver(host);
    // This is how links that other workers have found arrive.
    engine.wake(own.filter((host) => !leaving.has(host) || engine.isBusy(host)));
    await this.saveBackoffs(engine, own);
    await this.release(
      engine,
      [...leaving].filter((host) => !engine.isBusy(host)),
    );
    if (wanted === 0 || free.length === 0) return;
    await this.takeOver(engine, await session.acquire(free.slice(0, wanted * CANDIDATES_PER_LEASE), wanted));
  }

  /** So that a Retry-After outlives this worker. */
  saveBackoffs(engine: Engine, hosts: Iterable<string> = this.held): Promise<void> {
    const backoffs = [...hosts].map((host): [string, number] => [host, engine.retryAfterMs(host)]);
    return this.session.saveBackoffs(backoffs.filter(([, ms]) => ms > 0));
  }

  private async release(engine: Engine, hosts: string[]): Promise<void> {
    if (hosts.length === 0) return;
    for (const host of hosts) {
      this.held.delete(host);
      this.leaving.delete(host);
    }
    await engine.forget(hosts);
    await this.saveBackoffs(engine, hosts);
    await this.session.release(hosts);
  }

  private async takeOver(engine: Engine, leases: Lease[]): Promise<void> {
    if (leases.length === 0) return;
    await learnScope(engine, this.session);
    for (const { host, inherited, backoffMs } of leases) {
      if (inherited) await engine.takeOver(host, backoffMs);
      this.held.add(host);
      this.session.claimable.add(host);
      engine.wake([host]);
    }
  }
}

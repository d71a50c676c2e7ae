import type { HostActivity } from '../../../shared/progress.ts';
import { RateLimiter, type RateLimiterSetup } from '../politeness/rate-limiter.ts';
import { HostQueue, type HostQueueSetup } from './host-queue.ts';
import type { HostAssignment } from './run.ts';

/** The hosts that this run has met. One that only serves a rendered page's scripts has a rate limiter but no queue. */
export class Hosts {
  private readonly limiters = new Map<string, RateLimiter>();
  private readonly queues = new Map<string, HostQueue>();

  constructor(
    private readonly setup: () => { limiter: RateLimiterSetup; queue: HostQueueSetup },
    private readonly assignment?: HostAssignment,
  ) {}

  limiter(host: string): RateLimiter {
    let limiter = this.limiters.get(host);
    if (!limiter) this.limiters.set(host, (limiter = new RateLimiter(host, this.setup().limiter)));
    return limiter;
  }

  queue(host: string): HostQueue {
    let queue = this.queues.get(host);
    if (!queue) this.queues.set(host, (queue = new HostQueue(host, this.limiter(host), this.setup().queue)));
    return queue;
  }

  wake(hosts: Iterable<string>): void {
    for (const host of hosts) if (this.assignment?.holds(host) !== false) this.queue(host).wake();
  }

  /** Everything that waits looks again at the phase, the settings and the budget. */
  wakeAll(): void {
    for (const queue of this.queues.values()) queue.wake();
    for (const limiter of this.limiters.values()) limiter.pace.changed.notify();
  }

  isBusy(host: string): boolean {
    return this.queues.get(host)?.active === true || this.limiters.get(host)?.hasUncommittedPages === true;
  }

  busy(): string[] {
    return [...this.queues.keys()].filter((host) => this.isBusy(host));
  }

  activity(host: string): HostActivity | undefined {
    const activity = this.queues.get(host)?.activity();
    return activity && { ...activity, leastGapMs: this.limiter(host).leastGapMs };
  }

  forget(host: string): void {
    this.queues.delete(host);
    this.limiters.delete(host);
  }
}

import { setImmediate } from 'node:timers/promises';
import type { CrawlThrottle, WaitReason } from '../politeness/crawl-throttle.ts';
import type { RunStatus } from './run.ts';

/** Enough to fill at once any request slots that come free. */
export const MAX_WAITING_FOR_PERMITS = 128;

interface ReadyHost {
  start(): void;
}

/**
 * Hosts that have work, first come first served, while many others already wait for a permit. A host that waits for a
 * permit holds kilobytes of suspended calls, which adds up over 100,000 hosts. Here it is one array entry.
 */
export class ReadyQueue {
  private readonly hosts: ReadyHost[] = [];
  /** Started in this tick, so the throttle does not count them as waiting yet. */
  private justStarted = 0;
  private isDraining = false;

  constructor(
    private readonly run: RunStatus,
    private readonly throttle: CrawlThrottle,
  ) {}

  get crowded(): boolean {
    return this.hosts.length > 0 || this.throttle.waiting + this.justStarted >= MAX_WAITING_FOR_PERMITS;
  }

  get waitReason(): WaitReason | null {
    return this.run.phase === 'paused' ? { kind: 'paused', until: null } : this.throttle.waitReason();
  }

  /** Starts the host now, or once all that came before it have started. */
  add(host: ReadyHost): void {
    if (this.crowded) {
      this.hosts.push(host);
      if (!this.isDraining) this.run.track(this.drain());
      return;
    }
    if (this.justStarted++ === 0) queueMicrotask(() => (this.justStarted = 0));
    host.start();
  }

  /** Starts a host that waits here now, ahead of the others. */
  startNow(host: ReadyHost): void {
    const at = this.hosts.indexOf(host);
    if (at < 0) return;
    this.hosts.splice(at, 1);
    host.start();
  }

  private async drain(): Promise<void> {
    const { run, throttle, hosts } = this;
    this.isDraining = true;
    while (hosts.length > 0) {
      await setImmediate();
      while (run.phase !== 'stopping' && (run.phase === 'paused' || throttle.waiting > MAX_WAITING_FOR_PERMITS / 2))
        await throttle.slotGiven.wait();
      for (const host of hosts.splice(0, MAX_WAITING_FOR_PERMITS / 2)) host.start();
    }
    this.isDraining = false;
  }
}

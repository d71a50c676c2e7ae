/** Time as the engine sees it: in ms, and steady however the computer's clock is set. */
export interface Clock {
  now(): number;
  /** Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
}

const MAX_TIMER_MS = 2 ** 31 - 1;

export const steadyClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  after(ms, call) {
    const timer = setTimeout(call, Math.min(Math.ceil(ms), MAX_TIMER_MS));
    return () => clearTimeout(timer);
  },
};

/** Converts a time on the engine's clock to ms since 1970. */
export function toWallTime(clock: Clock, moment: number): number {
  return Math.round(moment - clock.now() + Date.now());
}

/** A condition variable. Any change may wake a waiter, so it must check its condition again. */
export class Signal {
  // Made on demand: a crawl may have 100,000 hosts, and few are waited for at once.
  private waiters: Set<() => void> | undefined;

  constructor(private readonly clock: Clock) {}

  wait(until: number | null = null): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        cancel?.();
        if (this.waiters?.delete(wake) && this.waiters.size === 0) this.waiters = undefined;
        resolve();
      };
      const cancel = until === null ? undefined : this.clock.after(until - this.clock.now(), wake);
      (this.waiters ??= new Set()).add(wake);
    });
  }

  notify(): void {
    if (this.waiters) for (const wake of this.waiters) wake();
  }
}

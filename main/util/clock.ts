/** Time as the engine sees it: in ms, and steady however the computer's clock is set. */
export interface Clock {
  now(): number;
  /** Returns a function that cancels the call. */
  after(ms: number, call: () => void): () => void;
}

const LONGEST_TIMER = 2 ** 31 - 1;

export const steadyClock: Clock = {
  now: () => performance.timeOrigin + performance.now(),
  after(ms, call) {
    const timer = setTimeout(call, Math.min(Math.ceil(ms), LONGEST_TIMER));
    return () => clearTimeout(timer);
  },
};

/** A moment on the engine's clock, as the calendar has it. */
export function toWallTime(clock: Clock, moment: number): number {
  return Math.round(moment - clock.now() + Date.now());
}

/** Something to sleep on. A sleeper must look again at whatever it waits for, since any change may wake it. */
export class Signal {
  // Only while someone sleeps: each host has bells, and most are silent.
  private sleepers: Set<() => void> | undefined;

  constructor(private readonly clock: Clock) {}

  wait(until: number | null = null): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        cancel?.();
        if (this.sleepers?.delete(wake) && this.sleepers.size === 0) this.sleepers = undefined;
        resolve();
      };
      const cancel = until === null ? undefined : this.clock.after(until - this.clock.now(), wake);
      (this.sleepers ??= new Set()).add(wake);
    });
  }

  ring(): void {
    if (this.sleepers) for (const wake of this.sleepers) wake();
  }
}

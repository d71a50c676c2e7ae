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
export class Bell {
  private readonly sleepers = new Set<() => void>();

  constructor(private readonly clock: Clock) {}

  wait(until: number | null = null): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        cancel?.();
        this.sleepers.delete(wake);
        resolve();
      };
      const cancel = until === null ? undefined : this.clock.after(until - this.clock.now(), wake);
      this.sleepers.add(wake);
    });
  }

  ring(): void {
    for (const wake of this.sleepers) wake();
  }
}

const FORGOTTEN_AFTER_MS = 60_000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 10_000;

/** Counts failures in quick succession, so that something that fails as it starts is not restarted in a hot loop. */
export class RecentFailures {
  private count = 0;
  private lastAt = -Infinity;

  add(now = performance.now()): { count: number; pauseMs: number } {
    this.count = now - this.lastAt > FORGOTTEN_AFTER_MS ? 1 : this.count + 1;
    this.lastAt = now;
    return { count: this.count, pauseMs: Math.min(FIRST_PAUSE_MS * 2 ** (this.count - 1), LONGEST_PAUSE_MS) };
  }
}

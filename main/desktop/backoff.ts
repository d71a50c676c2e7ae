const RESET_AFTER_MS = 60_000;
const MIN_PAUSE_MS = 100;
const MAX_PAUSE_MS = 10_000;

/** Exponential backoff, so that something that fails as it starts is not restarted in a hot loop. */
export class Backoff {
  private count = 0;
  private lastAt = -Infinity;

  add(): { count: number; pauseMs: number } {
    this.count = performance.now() - this.lastAt > RESET_AFTER_MS ? 1 : this.count + 1;
    this.lastAt = performance.now();
    return { count: this.count, pauseMs: Math.min(MIN_PAUSE_MS * 2 ** (this.count - 1), MAX_PAUSE_MS) };
  }
}

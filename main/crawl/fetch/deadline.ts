/** A timeout that can be paused while we, not the server, cause the wait, as under a bandwidth limit. */
export class Deadline {
  private timer: NodeJS.Timeout | undefined;
  private runningSince = 0;
  private cancelled = false;

  constructor(
    private left: number,
    private readonly onExpiry: () => void,
  ) {
    this.resume();
  }

  get remainingMs(): number {
    return this.timer ? this.left - (performance.now() - this.runningSince) : this.left;
  }

  pause(): void {
    this.left = this.remainingMs;
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  resume(): void {
    if (this.cancelled || this.timer) return;
    this.runningSince = performance.now();
    this.timer = setTimeout(this.onExpiry, Math.max(0, Math.ceil(this.left)));
  }

  restart(ms: number): void {
    this.pause();
    this.left = ms;
    this.resume();
  }

  cancel(): void {
    this.pause();
    this.cancelled = true;
  }
}

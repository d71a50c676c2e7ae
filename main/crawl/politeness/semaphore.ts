/** A first-come, first-served semaphore. Each caller brings its own limit, since settings change during a crawl. */
export class Semaphore {
  taken = 0;
  private readonly waiters: { mayEnter: () => boolean; enter: () => void }[] = [];

  get waiting(): number {
    return this.waiters.length;
  }

  take(mayEnter: () => boolean, onEnter?: () => void): Promise<void> {
    return new Promise((resolve) => {
      const enter = (): void => {
        this.taken++;
        onEnter?.();
        resolve();
      };
      this.waiters.push({ mayEnter, enter });
      this.recheck();
    });
  }

  release(): void {
    this.taken--;
    this.recheck();
  }

  /** To be called whenever a limit may have eased. */
  recheck(): void {
    while (this.waiters[0]?.mayEnter()) this.waiters.shift()?.enter();
  }
}

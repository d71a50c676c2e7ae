import { setImmediate as breathe } from 'node:timers/promises';
import type { Obstacle } from '../politeness/crawl-throttle.ts';
import type { Run } from './run.ts';

/** Enough to fill at once any places that come free. */
export const LONGEST_LINE = 128;

export interface Guest {
  start(): void;
}

/**
 * Where lanes wait, first come first served, while the line for a request is long. In the line a lane holds kilobytes
 * of suspended calls, which live just long enough to litter the old heap. Here it holds nothing.
 */
export class Lobby {
  private readonly waiting: Guest[] = [];
  /** Started so lately that they cannot be in the line yet. */
  private onTheirWay = 0;

  constructor(private readonly run: Pick<Run, 'phase' | 'throttle' | 'track'>) {}

  get crowded(): boolean {
    return this.waiting.length > 0 || this.run.throttle.lineLength + this.onTheirWay >= LONGEST_LINE;
  }

  get obstacle(): Obstacle | null {
    return this.run.phase === 'paused' ? { kind: 'paused', until: null } : this.run.throttle.obstacle();
  }

  /** Starts the guest now, or once all that came before it have started. */
  enter(guest: Guest): void {
    if (this.crowded) {
      if (this.waiting.push(guest) === 1) this.run.track(this.callIn());
      return;
    }
    if (this.onTheirWay++ === 0) queueMicrotask(() => (this.onTheirWay = 0));
    guest.start();
  }

  private async callIn(): Promise<void> {
    const { run, waiting } = this;
    while (waiting.length > 0) {
      await breathe();
      while (run.phase !== 'stopping' && (run.phase === 'paused' || run.throttle.lineLength > LONGEST_LINE / 2))
        await run.throttle.lineMoved.wait();
      for (const guest of waiting.splice(0, LONGEST_LINE / 2)) guest.start();
    }
  }
}

import { setImmediate } from 'node:timers/promises';

const MAX_BUSY_MS = 15;

/** Lets other queries on this thread run during long work: a search must not wait for a whole report. */
export class Pacer {
  private since = performance.now();

  async pause(): Promise<void> {
    if (performance.now() - this.since < MAX_BUSY_MS) return;
    await setImmediate();
    this.since = performance.now();
  }
}

export function* inSlices<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

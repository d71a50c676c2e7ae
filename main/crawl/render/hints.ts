import { LRUCache } from 'lru-cache';

const MAX_HINTS = 20_000;
/** Pages in a row with a hint, in which the browser found nothing. One that asked for data counts for a quarter. */
const MAX_MISSES = 5;

export type Trial = 'gained' | 'asked' | 'idle';

/**
 * An empty `<div id="comments">` may be filled by a script, or may be a leftover. The browser is tried on pages with
 * such a hint, until enough pages of one folder have shown that it means nothing there.
 */
export class Hints {
  private readonly misses = new LRUCache<string, number>({ max: MAX_HINTS });

  isWorthTrying(url: URL, hints: string[]): boolean {
    return keysOf(url, hints).some((key) => (this.misses.get(key) ?? 0) < MAX_MISSES);
  }

  record(url: URL, hints: string[], trial: Trial): void {
    for (const key of keysOf(url, hints))
      this.misses.set(key, trial === 'gained' ? 0 : (this.misses.get(key) ?? 0) + (trial === 'asked' ? 0.25 : 1));
  }
}

function keysOf({ host, pathname }: URL, hints: string[]): string[] {
  const folder = /^\/[^/]*(?=\/.)/.exec(pathname)?.[0].replace(/\d+/g, '') ?? '';
  return hints.map((hint) => `${host}${folder} ${hint}`);
}

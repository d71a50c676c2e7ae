import { LRUCache } from 'lru-cache';

const MAX_HINTS = 20_000;
/** Pages in a row with a hint, in which the browser found nothing. One that asked for data counts for a quarter. */
const MAX_MISSES = 5;
/** A site may have a folder for each of its users. */
const MAX_MISSES_ON_HOST = 30;

export type Trial = 'gained' | 'asked' | 'idle';

/**
 * An empty `<div id="comments">` may be filled by a script, or may be a leftover. The browser is tried on pages with
 * such a hint, until enough pages of one folder have shown that it means nothing there.
 */
export class Hints {
  private readonly misses = new LRUCache<string, number>({ max: MAX_HINTS });

  isWorthTrying(url: URL, hints: string[]): boolean {
    return hints.some((hint) => {
      const [inFolder, onHost] = keysOf(url, hint).map((key) => this.misses.get(key));
      return (inFolder ?? 0) < MAX_MISSES && (onHost ?? 0) < MAX_MISSES_ON_HOST;
    });
  }

  record(url: URL, hints: string[], trial: Trial): void {
    for (const key of hints.flatMap((hint) => keysOf(url, hint)))
      this.misses.set(key, trial === 'gained' ? 0 : (this.misses.get(key) ?? 0) + (trial === 'asked' ? 0.25 : 1));
  }
}

function keysOf({ host, pathname }: URL, hint: string): string[] {
  const folder = /^\/[^/]*(?=\/.)/.exec(pathname)?.[0].replace(/\d+/g, '') ?? '/';
  return [`${host}${folder} ${hint}`, `${host} ${hint}`];
}

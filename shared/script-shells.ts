import type { UrlRow } from './urls.ts';

const MIN_SHELL_PAGES = 10;

/**
 * Counts the pages that arrived nearly empty, with scripts, as those of a React site do.
 * Gives 0 if they are both few and under half of the pages, which is no reason to suggest rendering.
 */
export function countScriptShells(rows: UrlRow[]): number {
  const pages = rows.filter(({ state }) => state === 'indexed' || state === 'duplicate');
  const shells = pages.filter(({ evidence }) => evidence?.needsScript === true).length;
  return shells >= MIN_SHELL_PAGES || shells * 2 >= pages.length ? shells : 0;
}

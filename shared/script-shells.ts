import type { UrlRow } from './urls.ts';

const MANY = 10;

/** How many of these pages arrived nearly empty with scripts; 0 unless they are many, or half of all. */
export function countScriptShells(rows: UrlRow[]): number {
  const pages = rows.filter(({ state }) => state === 'indexed' || state === 'duplicate');
  const shells = pages.filter(({ evidence }) => evidence?.needsScript === true).length;
  return shells >= MANY || shells * 2 >= pages.length ? shells : 0;
}

import { SKETCH_SIZE } from '../pages/sketch.ts';
import type { SiteUrl } from './site-url.ts';

/** Text on more pages than this is the site's template. On a small site, so is text on a quarter of the pages. */
const MAX_SHARING_PAGES = { small: 3, large: 8 };
const MIN_SAMPLES = 6;

/** The hashes in these pages' sketches that come from the template, where its markup does not give it away. */
export function templateHashes(pages: SiteUrl[]): Set<number> {
  const sketches = pages.map(({ facts }) => facts?.sketch ?? []);
  const { small, large } = MAX_SHARING_PAGES;
  const maxPages = Math.max(small, Math.min(large, Math.floor(sketches.length / 4)));
  const all = new Uint32Array(sketches.length * SKETCH_SIZE);
  let length = 0;
  for (const sketch of sketches) for (const hash of sketch) all[length++] = hash;
  const sorted = all.subarray(0, length).sort();
  const common = new Set<number>();
  for (let at = maxPages; at < length; at++) if (sorted[at] === sorted[at - maxPages]) common.add(sorted[at] ?? 0);
  return common;
}

/** Gives a function that estimates how much of a page's text is not the template's. */
export function ownCharactersAmong(pages: SiteUrl[]): (page: SiteUrl) => number {
  const template = templateHashes(pages);
  // A short page's sketch reaches further than those that the template is known from.
  let limit = 0;
  for (const hash of template) limit = Math.max(limit, hash);
  return ({ facts }) => {
    const samples = facts?.sketch.filter((hash) => hash <= limit) ?? [];
    const share =
      samples.length < MIN_SAMPLES ? 1 : samples.filter((hash) => !template.has(hash)).length / samples.length;
    return (facts?.characters ?? 0) * share;
  };
}

import { SKETCH_SIZE } from '../pages/sketch.ts';
import type { SiteUrl } from './site-url.ts';

/** Text on more pages than this is the site's template. On a small site, so is text on a quarter of the pages. */
const MAX_SHARING_PAGES = { small: 3, large: 8 };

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

/** An estimate of how much of a page's text is not the template's. */
export function ownCharacters({ facts }: SiteUrl, template: Set<number>): number {
  if (!facts?.sketch.length) return 0;
  return (facts.characters * facts.sketch.filter((hash) => !template.has(hash)).length) / facts.sketch.length;
}

import { findFalseAnswers, type FalseAnswers } from './false-answers.ts';
import { findNearCopies } from './near-copies.ts';
import { findReach, type Reach } from './reach.ts';
import { isHtml, isRedirect, wasRead, type SiteUrl } from './site-url.ts';
import type { Snapshot } from './snapshot.ts';

/** A snapshot, with what several checks need to know of it. */
export interface Site extends Snapshot, FalseAnswers, Reach {
  all: SiteUrl[];
  /** The pages and documents that a visitor can read, copies and `noindex` pages among them. */
  pages: SiteUrl[];
  /** The id of each copy's original. */
  originals: Map<number, number>;
  /** The HTML pages that a search engine would list: no copy, and no `noindex`. */
  indexable: SiteUrl[];
}

export async function analyse(snapshot: Snapshot): Promise<Site> {
  const all = [...snapshot.urls.values()];
  const falseAnswers = await findFalseAnswers(snapshot);
  const { errorPages, assetFaults } = falseAnswers;
  // A page that is gone keeps its last links, and an error page's relative links lead anywhere.
  const isLive = ({ id, state }: SiteUrl): boolean => state !== 'failed' && !errorPages.has(id) && !assetFaults.has(id);
  const isFile = (url: SiteUrl): boolean => url.facts !== null && falseAnswers.isLoaded(url);
  const pages = all.filter((url) => wasRead(url) && isLive(url) && !isRedirect(url) && !isFile(url));

  const originals = await findNearCopies(pages.filter(({ state }) => state === 'indexed'));
  const firstOf = new Map<number, number>();
  for (const { id, state, copyOf } of pages) {
    const original = snapshot.urls.get(state === 'duplicate' ? (copyOf ?? 0) : 0);
    if (original?.state !== 'indexed') continue;
    // Where the crawl met the text first in the place of an image, the first real page is the original.
    if (!isLive(original) && !firstOf.has(original.id)) firstOf.set(original.id, id);
    else originals.set(id, firstOf.get(original.id) ?? originals.get(original.id) ?? original.id);
  }
  const indexable = pages.filter((url) => url.state === 'indexed' && isHtml(url) && !originals.has(url.id));
  return { ...snapshot, ...falseAnswers, ...(await findReach(snapshot, isLive)), all, pages, originals, indexable };
}

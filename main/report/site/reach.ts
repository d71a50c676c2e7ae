import { inSlices, Pacer } from '../pacer.ts';
import { isRedirect, isSitemap, type SiteUrl } from './site-url.ts';
import { routeFrom, type Snapshot } from './snapshot.ts';

const PAGES_PER_READ = 200;

/** How each URL can be reached, by its id. */
export interface Reach {
  /** The fewest clicks from a root. The crawl's own depth will not do: a sitemap puts every page next to the root. */
  clicks: Map<number, number>;
  /** A page or a stylesheet names it. */
  linked: Set<number>;
  /** A sitemap or a feed lists it. */
  listed: Set<number>;
  /** A sitemap lists it. A feed is no promise to search engines. */
  inSitemap: Set<number>;
  /** A page, a stylesheet or the operator leads to it, perhaps by way of redirects. */
  visited: Set<number>;
}

/** Reads each page's links once. `isLive`: a visitor can see it, and follow its links. */
export async function findReach(site: Snapshot, isLive: (url: SiteUrl) => boolean): Promise<Reach> {
  const pacer = new Pacer();
  const urls = [...site.urls.values()];
  const reach: Reach = {
    clicks: new Map(),
    linked: new Set(),
    listed: new Set(),
    inSitemap: new Set(),
    visited: new Set(),
  };
  const { clicks, linked, listed, visited } = reach;
  const hasLinks = (url: SiteUrl): boolean =>
    isLive(url) && !isRedirect(url) && (url.title !== null || url.reason === 'stylesheet');

  async function targetsOf(pages: SiteUrl[], into: Set<number>): Promise<SiteUrl[]> {
    const added: SiteUrl[] = [];
    for (const slice of inSlices(pages, PAGES_PER_READ)) {
      for (const id of await site.linkTargets(slice.map((page) => page.id))) {
        const url = site.urls.get(id);
        if (url && !into.has(id)) added.push(url);
        if (url) into.add(id);
      }
      await pacer.pause();
    }
    return added;
  }

  let level = urls.filter(({ role }) => role === 'root');
  for (let depth = 0; level.length > 0; depth++) {
    const arrived = [...new Set(level.flatMap((url) => routeFrom(site, url)))].filter(({ id }) => !clicks.has(id));
    for (const { id } of arrived) clicks.set(id, depth);
    level = await targetsOf(arrived.filter(hasLinks), linked);
  }
  await targetsOf(
    urls.filter((url) => hasLinks(url) && !clicks.has(url.id)),
    linked,
  );
  await targetsOf(
    urls.filter((url) => url.reason === 'sitemap'),
    listed,
  );
  await targetsOf(urls.filter(isSitemap), reach.inSitemap);
  for (const url of urls)
    if (url.role === 'root' || linked.has(url.id)) for (const { id } of routeFrom(site, url)) visited.add(id);
  return reach;
}

import type { UrlUpdate } from '../../model/batch.ts';
import { setImmediate } from 'node:timers/promises';
import { ListFinder, sortLinks, type PageLinks } from './lists.ts';
import type { GraphPage, RevisitViews, StoredLink } from './storage.ts';

/** Lists lie near the roots, so in a larger crawl only this many of the shallowest pages are looked at. */
const MAX_GRAPH_PAGES = 30_000;
const PAGES_PER_READ = 200;
/** How far back the history of changes counts. */
const HISTORY_MS = 90 * 86_400_000;
const MAX_OFTEN_CHANGED = { quick: 10, full: 1000 };
const MAX_SOURCES_OF_NEW = 100;

async function readLinks(views: RevisitViews, pages: Map<number, GraphPage>): Promise<Map<GraphPage, PageLinks>> {
  const all = [...pages.values()];
  const sorted = new Map<GraphPage, PageLinks>();
  for (let start = 0; start < all.length; start += PAGES_PER_READ) {
    const some = all.slice(start, start + PAGES_PER_READ);
    const links = new Map<number, StoredLink[]>(some.map(({ id }) => [id, []]));
    for (const link of await views.linksFrom([...links.keys()])) links.get(link.from)?.push(link);
    for (const page of some) sorted.set(page, sortLinks(page, links.get(page.id) ?? [], pages));
    await setImmediate();
  }
  return sorted;
}

/** The ids of the URLs that a quick recrawl starts from, besides the roots. */
export async function quickStarts(views: RevisitViews, now: number): Promise<number[]> {
  const pages = new Map((await views.graphPages(MAX_GRAPH_PAGES)).map((page) => [page.id, page]));
  const finder = new ListFinder(await readLinks(views, pages));
  const starts = new Set(finder.find());
  for (const id of await views.sourcesOfNew(now - HISTORY_MS, MAX_SOURCES_OF_NEW)) {
    const source = pages.get(id);
    if (source && finder.mayBeList(source)) starts.add(source);
  }
  // A new board appears on the way to the old ones.
  for (const { referrer } of starts) {
    const parent = pages.get(referrer ?? 0);
    if (parent && finder.mayBeList(parent)) starts.add(parent);
  }
  const ids = new Set([...starts].map(({ id }) => id));

  const listings = await views.listings();
  const datedIndexes = new Set(listings.flatMap(({ id, datesSitemaps }) => (datesSitemaps ? id : [])));
  // The feed of a tag repeats that of the site, as the tag's page repeats the list.
  const wanted = listings.filter(({ role, referrer }) =>
    role === 'sitemap' ? !datedIndexes.has(referrer ?? 0) : ids.has(referrer ?? 0),
  );
  return [
    ...ids,
    ...wanted.map(({ id }) => id),
    ...(await views.oftenChanged(now - HISTORY_MS, MAX_OFTEN_CHANGED.quick)),
  ];
}

/** In a full recrawl the pages that change often go first, beside the roots, so that a limit does not cut them off. */
export async function oftenChangedFirst(views: RevisitViews, now: number): Promise<UrlUpdate[]> {
  return (await views.oftenChanged(now - HISTORY_MS, MAX_OFTEN_CHANGED.full)).map((id) => ({ id, rank: 0 }));
}

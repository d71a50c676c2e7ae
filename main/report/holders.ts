import type { Finding } from '../../shared/report.ts';
import type { ArchiveViews, Holder } from '../store/archive-views.ts';
import { rowsOf } from '../store/paging.ts';

/** Of one finding. Further ones are only counted. */
export const MAX_RELATED = 1000;
const HOLDERS_PER_READ = 200;

export type Related = Pick<Finding, 'related' | 'relatedTotal'>;

export const unrelated = (): Related => ({ related: [], relatedTotal: 0 });

export function relate(to: Related, url: string, text = ''): void {
  if (to.relatedTotal++ < MAX_RELATED) to.related.push({ url, text });
}

export function redirects({ state, reason }: Pick<Holder, 'state' | 'reason'>): boolean {
  return state === 'redirected' || reason === 'redirect-loop';
}

/** The pages, stylesheets and sitemaps that lead to a URL, directly or by way of redirects. */
export async function* holdersOf(views: ArchiveViews, id: number): AsyncGenerator<Holder> {
  const targets = new Set([id]);
  for (const target of targets) {
    for await (const holder of rowsOf((after) => views.holders(target, after, HOLDERS_PER_READ))) {
      if (redirects(holder)) targets.add(holder.id);
      // A page that is gone keeps its last links, but nobody can follow them.
      else if (holder.state !== 'failed') yield holder;
    }
  }
}

export async function relatedHolders(views: ArchiveViews, id: number): Promise<Related> {
  const found = unrelated();
  for await (const { url, text } of holdersOf(views, id)) relate(found, url, text);
  return found;
}

/** The sitemaps that list a URL, unless a page links to it too. */
export async function onlyListings(views: ArchiveViews, id: number): Promise<Related | null> {
  const found = unrelated();
  for await (const holder of holdersOf(views, id)) {
    if (holder.id === id) continue;
    if (holder.reason !== 'sitemap') return null;
    relate(found, holder.url);
  }
  return found.relatedTotal > 0 ? found : null;
}

import type { ArchiveViews, Holder } from '../store/archive-views.ts';
import { rowsOf } from '../store/paging.ts';
import type { Related } from './found.ts';

/** A link in a footer has every page for a holder. Past this many and the limit, they are counted without a look. */
const LEAST_READ = 200;

const redirects = ({ state, reason }: Holder): boolean => state === 'redirected' || reason === 'redirect-loop';

/** The pages, stylesheets and sitemaps that lead to a URL, directly or by way of redirects. */
export async function holdersOf(views: ArchiveViews, id: number, limit: number): Promise<Related> {
  const holders: Related = { related: [], relatedTotal: 0 };
  const targets = new Set([id]);
  for (const target of targets) {
    const { rows, next } = await views.holders(target, 0, Math.max(limit, LEAST_READ));
    for (const holder of rows) {
      if (redirects(holder)) targets.add(holder.id);
      // A page that is gone keeps its last links, but nobody can follow them.
      else if (holder.state !== 'failed' && holders.relatedTotal++ < limit)
        holders.related.push({ url: holder.url, text: holder.text });
    }
    if (next !== null) holders.relatedTotal += await views.countHolders(target, next);
  }
  return holders;
}

/** Whether only sitemaps lead to a URL, directly or by way of redirects. */
export async function isOnlyListed(views: ArchiveViews, id: number): Promise<boolean> {
  const targets = new Set([id]);
  for (const target of targets) {
    for await (const holder of rowsOf((after) => views.holders(target, after, LEAST_READ))) {
      if (redirects(holder)) targets.add(holder.id);
      else if (holder.id !== id && holder.state !== 'failed' && holder.reason !== 'sitemap') return false;
    }
  }
  return true;
}

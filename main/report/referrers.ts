import { rowsOf } from '../model/paging.ts';
import type { Related } from './found.ts';
import type { Referrer, ReportViews } from './storage.ts';

/** A link in a footer has every page for a holder. Past this many and the limit, they are counted without a look. */
const LEAST_READ = 200;

const redirects = ({ state, reason }: Referrer): boolean => state === 'redirected' || reason === 'redirect-loop';

/** The pages, stylesheets and sitemaps that lead to a URL, directly or by way of redirects. */
export async function holdersOf(views: ReportViews, id: number, limit: number): Promise<Related> {
  const holders: Related = { related: [], relatedTotal: 0 };
  const targets = new Set([id]);
  for (const target of targets) {
    const { rows, next } = await views.referrers(target, 0, Math.max(limit, LEAST_READ));
    for (const holder of rows) {
      if (redirects(holder)) targets.add(holder.id);
      // A page that is gone keeps its last links, but nobody can follow them.
      else if (holder.state !== 'failed' && holders.relatedTotal++ < limit)
        holders.related.push({ url: holder.url, text: holder.text });
    }
    if (next !== null) holders.relatedTotal += await views.countReferrers(target, next);
  }
  return holders;
}

/** Whether only sitemaps lead to a URL, directly or by way of redirects. */
export async function isOnlyListed(views: ReportViews, id: number): Promise<boolean> {
  const targets = new Set([id]);
  for (const target of targets) {
    for await (const holder of rowsOf((after) => views.referrers(target, after, LEAST_READ))) {
      if (redirects(holder)) targets.add(holder.id);
      else if (holder.id !== id && holder.state !== 'failed' && holder.reason !== 'sitemap') return false;
    }
  }
  return true;
}

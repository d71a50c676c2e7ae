import { rowsOf } from '../model/paging.ts';
import type { Related } from './lazy-finding.ts';
import type { Referrer, ReportViews } from './storage.ts';

/** A link in a footer has every page for a referrer. Past this many and the limit, they are counted and not read. */
const REFERRERS_PER_READ = 200;

const isRedirect = ({ state, reason }: Referrer): boolean => state === 'redirected' || reason === 'redirect-loop';

/** The pages, stylesheets and sitemaps that lead to a URL, directly or by way of redirects. */
export async function referrersOf(views: ReportViews, id: number, limit: number): Promise<Related> {
  const result: Related = { related: [], relatedTotal: 0 };
  const targets = new Set([id]);
  for (const target of targets) {
    const { rows, next } = await views.referrers(target, 0, Math.max(limit, REFERRERS_PER_READ));
    for (const referrer of rows) {
      if (isRedirect(referrer)) targets.add(referrer.id);
      // A page that is gone keeps its last links, but nobody can follow them.
      else if (referrer.state !== 'failed' && result.relatedTotal++ < limit)
        result.related.push({ url: referrer.url, text: referrer.text });
    }
    if (next !== null) result.relatedTotal += await views.countReferrers(target, next);
  }
  return result;
}

/** Whether only sitemaps lead to a URL, directly or by way of redirects. */
export async function isOnlyInSitemaps(views: ReportViews, id: number): Promise<boolean> {
  const targets = new Set([id]);
  for (const target of targets) {
    for await (const referrer of rowsOf((after) => views.referrers(target, after, REFERRERS_PER_READ))) {
      if (isRedirect(referrer)) targets.add(referrer.id);
      else if (referrer.id !== id && referrer.state !== 'failed' && referrer.reason !== 'sitemap') return false;
    }
  }
  return true;
}

import type { Related } from '../lazy-finding.ts';
import type { Site } from '../site/site.ts';
import type { Referrer } from '../storage.ts';

/** A link in a footer has every page for a referrer. Past this many and the limit, they are counted and not read. */
const REFERRERS_PER_READ = 200;

const isRedirect = ({ state, reason }: Referrer): boolean => state === 'redirected' || reason === 'redirect-loop';

/**
 * The pages, stylesheets and sitemaps that lead to a URL, directly or by way of redirects. With `only`, those that it
 * accepts, and that name the URL themselves.
 */
export function referrersOf(
  { views, errorPages, assetFaults }: Site,
  id: number,
  only?: (referrer: Referrer) => boolean,
): (limit: number) => Promise<Related> {
  // A page that is gone keeps its last links, but nobody can follow them.
  const isLive = (one: Referrer): boolean =>
    one.state !== 'failed' && !errorPages.has(one.id) && !assetFaults.has(one.id);
  return async (limit) => {
    const result: Related = { related: [], relatedTotal: 0 };
    const targets = new Set([id]);
    for (const target of targets) {
      const { rows, next } = await views.referrers(target, 0, Math.max(limit, REFERRERS_PER_READ));
      for (const referrer of rows) {
        if (isRedirect(referrer)) {
          if (!only) targets.add(referrer.id);
        } else if (isLive(referrer) && (only?.(referrer) ?? true) && result.relatedTotal++ < limit)
          result.related.push({ url: referrer.url, text: referrer.text });
      }
      if (next !== null) result.relatedTotal += await views.countReferrers(target, next);
    }
    return result;
  };
}

import { lazyFinding, type LazyFinding } from '../lazy-finding.ts';
import { referrersOf } from './referrers.ts';
import { routeFrom } from '../site/snapshot.ts';
import { isRedirect, type SiteUrl } from '../site/site-url.ts';
import type { Site } from '../site/site.ts';
import { isBroken, isExternal } from './link-faults.ts';

/** Where it leads. The report has no row for a target that lies outside the crawl. */
function destinationOf({ urls }: Site, { evidence, target }: SiteUrl): string {
  return typeof evidence.to === 'string' ? evidence.to : (urls.get(target ?? 0)?.url ?? '');
}

/** Each redirect that something links to, wherever in a chain it stands. One that runs into a loop is a broken link. */
export function* redirects(site: Site): Generator<LazyFinding> {
  const roots = new Set(site.all.flatMap((url) => (url.role === 'root' && isRedirect(url) ? [url.target] : [])));
  for (const start of site.all) {
    const isLinked = site.linked.has(start.id);
    const isEntry = isLinked || site.listed.has(start.id) || (start.role === 'root' && !roots.has(start.id));
    if (!isEntry || !isRedirect(start)) continue;
    const route = routeFrom(site, start);
    const hops = route.filter(isRedirect);
    if (hops.some(({ reason }) => reason === 'redirect-loop')) continue;
    const stops = hops.map((hop) => ({ url: destinationOf(site, hop), text: '' })).filter(({ url }) => url);
    if (hops.length > 1) {
      const holders = referrersOf(site, start.id, () => true);
      yield lazyFinding('redirect-chains', start, { hops: hops.length }, async (limit) => {
        const { related: foundOn, relatedTotal: foundOnTotal } = await holders(limit);
        return { related: stops.slice(0, limit), relatedTotal: stops.length, foundOn, foundOnTotal };
      });
    } else if (isLinked && stops[0] && !isExternal(site, start) && !site.isLoaded(start)) {
      // A redirect to an error is listed as broken, and one to a login form is as it should be.
      if (route.some((url) => isBroken(site, url) || url.evidence.login) || site.assetFaults.has(start.id)) continue;
      const pages = referrersOf(site, start.id, ({ reason }) => reason !== 'sitemap');
      yield lazyFinding('redirected-links', start, { to: stops[0].url }, pages);
    }
  }
}

import { isUnreadReason } from '../../../shared/codes/reasons.ts';
import type { FindingKind } from '../../../shared/report.ts';
import { lazyFinding, type LazyFinding } from '../lazy-finding.ts';
import { referrersOf } from './referrers.ts';
import { routeFrom } from '../site/snapshot.ts';
import { isRedirect, type Outcome, type SiteUrl } from '../site/site-url.ts';
import type { Site } from '../site/site.ts';

/** What sites answer to robots that they do not want, while the link works for people. */
const BOT_REFUSAL_STATUSES = [401, 403, 429, 451, 999];
const ROBOTS_REASONS: unknown[] = ['robots-disallowed', 'robots-forbidden', 'noindex', 'nofollow'];
const NOT_REQUESTED: unknown[] = [...ROBOTS_REASONS, 'robots-unavailable', 'private-address', 'url-too-long'];

const ERROR_PAGE_PATH = /\/(?:404|not[-_]?found|error)(?:\.\w+|\/)?$/i;

export const isExternal = ({ policy }: Site, { key, url, role }: SiteUrl): boolean =>
  policy.isOutside({ key, href: url, role });

function kindOf(site: Site, url: SiteUrl, { state, reason, status }: Outcome): FindingKind | null {
  const isAsset = url.role === 'asset';
  if (reason === 'no-text' || isUnreadReason(reason)) return 'no-text';
  // A link to a large archive is no fault of the site. It is named among what the crawl missed.
  if (reason === 'too-large' && state === 'fetched') return null;
  if (reason === 'too-large') return isAsset ? 'unchecked-links' : 'large-pages';
  if (state === 'failed' && BOT_REFUSAL_STATUSES.includes(status ?? 0) && isExternal(site, url))
    return 'unchecked-links';
  if (state === 'failed' || reason === 'soft-404') return isAsset ? 'broken-assets' : 'broken-links';
  // The stubs that site generators leave at old addresses are meant to be `noindex`.
  if (isRedirect(url)) return null;
  if (!isAsset && ROBOTS_REASONS.includes(reason) && !isExternal(site, url)) return 'robots-excluded';
  // Its host is unreachable, so it was never requested.
  if (state === 'queued' && status === null) return 'unchecked-links';
  return state === 'skipped' && NOT_REQUESTED.includes(reason) ? 'unchecked-links' : null;
}

const outcomeOf = ({ errorPages }: Site, url: SiteUrl): Outcome =>
  errorPages.has(url.id) ? { state: 'fetched', reason: 'soft-404', status: url.status, evidence: {} } : url;

/** Whether a visitor who asks for it gets an error. A refusal that is meant for robots is none. */
export const isBroken = (site: Site, url: SiteUrl): boolean =>
  kindOf(site, url, url.failure ?? outcomeOf(site, url))?.startsWith('broken-') ?? false;

/** Servers send dead addresses of all sorts there, so its own address says nothing of what to mend. */
const isSitesErrorPage = (site: Site, url: SiteUrl): boolean =>
  isBroken(site, url) &&
  (outcomeOf(site, url).reason === 'soft-404' || ERROR_PAGE_PATH.test(new URL(url.key).pathname));

/** The findings for URLs that failed, were kept out, or could not be checked or read. */
export function* linkFaults(site: Site): Generator<LazyFinding> {
  // If nothing leads to it, the link has been mended since, or the address was our own guess, such as /sitemap.xml.
  const reached = new Set(site.visited);
  for (const url of site.all) if (site.listed.has(url.id)) for (const { id } of routeFrom(site, url)) reached.add(id);
  const urls = site.all.filter(({ id }) => reached.has(id));

  function* faultOf(url: SiteUrl, outcome: Outcome, only?: () => boolean): Generator<LazyFinding> {
    const { status, reason, evidence } = outcome;
    const fault = outcome === url.failure ? undefined : site.assetFaults.get(url.id);
    const kind = fault ? 'broken-assets' : kindOf(site, url, outcome);
    const facts = fault ? { ...evidence, fault } : evidence;
    if (kind) yield { ...lazyFinding(kind, { url: url.url, status }, facts, referrersOf(site, url.id, only)), reason };
  }
  for (const url of urls) {
    const isNamed = url.role === 'root' || site.linked.has(url.id) || site.listed.has(url.id);
    const end = routeFrom(site, url).at(-1) ?? url;
    if (!isSitesErrorPage(site, end)) yield* faultOf(url, outcomeOf(site, url));
    else if (isNamed && url === end) yield* faultOf(url, outcomeOf(site, url), () => true);
    else if (isNamed) {
      const kind = url.role === 'asset' ? 'broken-assets' : 'broken-links';
      const facts = { fault: 'leads-to-error', to: end.url };
      yield {
        ...lazyFinding(
          kind,
          url,
          facts,
          referrersOf(site, url.id, () => true),
        ),
        reason: outcomeOf(site, end).reason,
      };
    }
  }
  for (const url of urls) if (url.failure) yield* faultOf(url, url.failure);
}

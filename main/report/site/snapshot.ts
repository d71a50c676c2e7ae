import type { Policy } from '../../crawl/admission/policy.ts';
import { batchesOf, type ReportSource } from '../source.ts';
import type { Certificate, ReportViews } from '../storage.ts';
import type { FactsCache } from './facts-cache.ts';
import { isRedirect, toSiteUrl, type SiteUrl } from './site-url.ts';

/** What the crawl had of a site at one time. */
export interface Snapshot {
  policy: Policy;
  views: ReportViews;
  /** By id, in order of id. */
  urls: Map<number, SiteUrl>;
  byKey: Map<string, SiteUrl>;
  certificates: Certificate[];
  /** The ids that any of these URLs link to. */
  linkTargets(ids: number[]): Promise<number[]>;
}

const MAX_HOPS = 25;
/** A CDN puts these in the place of e-mail addresses, and its script puts the addresses back. */
const MASKED_EMAIL = /^[^?]+\/cdn-cgi\/l\/email-protection(?:$|[?#])/;

export const byKeyOf = (urls: Map<number, SiteUrl>): Map<string, SiteUrl> =>
  new Map([...urls.values()].map((url) => [url.key, url]));

/** The URLs that a visitor passes, beginning with this one. It stops before a URL that it has passed. */
export function routeFrom({ urls }: Snapshot, start: SiteUrl): SiteUrl[] {
  const route = [start];
  for (let last = start; isRedirect(last) && route.length < MAX_HOPS;) {
    const next = urls.get(last.target ?? 0);
    if (!next || route.includes(next)) break;
    route.push((last = next));
  }
  return route;
}

export async function currentSnapshot(source: ReportSource, cache: FactsCache): Promise<Snapshot> {
  const { views, policy } = source;
  const urls = new Map<number, SiteUrl>();
  for await (const rows of batchesOf(source, 'decided'))
    for (const row of rows) if (!MASKED_EMAIL.test(row.key)) urls.set(row.id, toSiteUrl(row));
  await cache.fill(
    source,
    [...urls.values()].filter(({ state }) => state !== 'failed'),
  );
  const certificates = await views.audit.certificates();
  return { policy, views, urls, byKey: byKeyOf(urls), certificates, linkTargets: views.audit.linkTargets };
}

// A URL with an ignored parameter is skipped, and the address without it is crawled in its place.
import type { Batch, Discovery, UrlUpdate } from '../../model/batch.ts';
import type { PageLink } from '../../model/link.ts';
import type { ScannedUrl } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { Lookups } from '../storage.ts';
import { patternOf } from '../traps/features/patterns.ts';
import type { Policy } from './policy.ts';
import { firstRuling } from './rules.ts';

/** A page's links, and after each that folds the address that it folds into, so that it counts as linked. */
export function withFoldedLinks(policy: Policy, links: PageLink[]): PageLink[] {
  const keys = new Set(links.map(({ key }) => key));
  return links.flatMap((link) => {
    const folded = link.sitemap ? undefined : policy.ignored.fold(link)?.address;
    if (!folded || keys.has(folded.key) || policy.blockedBy(link) !== null) return link;
    if (firstRuling({ ...link, role: 'page' }, { policy, folds: true })?.reason !== 'ignored-parameter') return link;
    keys.add(folded.key);
    return [link, { ...link, ...folded }];
  });
}

/** For stored URLs that were folded after they were found: queues the addresses that stand for them. */
export async function discoverFolded(policy: Policy, lookups: Lookups, urls: ScannedUrl[]): Promise<Batch> {
  const folds = urls.flatMap((url) => {
    const into = url.reason === 'ignored-parameter' && url.blockedBy === null && policy.ignored.fold(url)?.address;
    return into ? [{ url, into }] : [];
  });
  const known = await lookups.known(folds.map(({ into }) => into.key));
  const discoveries = new Map<string, Discovery>();
  const updates: UrlUpdate[] = [];
  for (const { url, into } of folds) {
    const { id, role, depth } = url;
    const state = known.get(into.key)?.state;
    // A site that insists on its token sends the bare address on to one that has it.
    if (state === 'redirected' && (await lookups.redirectsFrom(into.key)).some(({ key }) => key === url.key))
      updates.push({ id, expectedState: url.state, verdict: { state: 'queued' } });
    if (state !== undefined || discoveries.has(into.key)) continue;
    discoveries.set(into.key, {
      ...{ ...into, role, depth, rank: depth, hops: 0, referrerId: id, lineage: null },
      host: hostnameOf(into.key),
      pattern: patternOf(into.key),
      verdict: firstRuling({ ...into, role }, { policy }) ?? { state: 'queued' },
      blockedBy: policy.blockedBy(into),
    });
  }
  return { discoveries: [...discoveries.values()], updates };
}

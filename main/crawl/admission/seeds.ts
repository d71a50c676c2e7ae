import { REQUESTED_RANK, type Batch, type Discovery, type UrlUpdate } from '../../model/batch.ts';
import type { Role } from '../../model/records.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf, toAddress } from '../../url/canonical.ts';
import { hasRoute } from '../../url/routes.ts';
import { parseTypedRoot, parseTypedUrl } from '../../url/typed-url.ts';
import type { OriginRobots } from '../robots/origin-robots.ts';
import type { Lookups } from '../storage.ts';
import type { Detectors } from '../traps/model/boundary.ts';
import { createDetectors } from '../traps/pipeline.ts';
import type { Policy } from './policy.ts';
import { firstRuling, outOfScope } from './rules.ts';

/** A URL that no page led to. Sitemaps queue behind the roots. */
function seed(policy: Policy, detectors: Detectors, address: Address, role: Role): Discovery {
  return {
    ...address,
    role,
    host: hostnameOf(address.key),
    pattern: detectors.patternOf(address.key),
    verdict: firstRuling({ ...address, role }, { policy }) ?? { state: 'queued' },
    blockedBy: policy.blockedBy(address),
    depth: 0,
    rank: role === 'root' ? 0 : 1,
    hops: 0,
    referrerId: null,
    lineage: null,
  };
}

/** Enough to give a URL its pattern. */
const blankDetectors = ({ settings }: Policy): Detectors =>
  createDetectors({ settings: settings.traps, loadState: async () => new Map() });

/** A page that the operator asks for and the crawl has not met. It lies at the depth limit, so its links lie past it. */
export function requestedUrl(policy: Policy, address: Address): Discovery {
  const url = seed(policy, blankDetectors(policy), address, 'requested');
  return { ...url, depth: policy.settings.maxDepth ?? 1, rank: REQUESTED_RANK };
}

/** Puts the roots into the queue. A root that the crawl had met as a link becomes a root. */
export async function seedRoots(policy: Policy, lookups: Lookups): Promise<Batch> {
  const detectors = blankDetectors(policy);
  const addresses = new Map(policy.config.roots.map(parseTypedUrl).map((address) => [address.key, address]));
  const roots = [...addresses.values()].map((address) => seed(policy, detectors, address, 'root'));
  // The app's own address is the root, and sets the scope. Its route is a page only where pages are rendered.
  const routes = (policy.settings.render === 'off' ? [] : policy.config.roots.filter(hasRoute)).map((root) =>
    seed(policy, detectors, parseTypedRoot(root), 'page'),
  );
  const seeds = [...roots, ...routes];
  const known = await lookups.known(seeds.map(({ key }) => key));
  const updates = roots.flatMap(({ key, verdict }): UrlUpdate[] => {
    const met = known.get(key);
    if (!met) return [];
    const keptOut = met.depth > 0 && (met.state === 'skipped' || met.state === 'held');
    return [{ id: met.id, role: 'root', shorterPath: { depth: 0, referrerId: null }, ...(keptOut && { verdict }) }];
  });
  return { discoveries: seeds.filter(({ key }) => !known.has(key)), updates };
}

/** The sitemaps that a robots.txt names, and `/sitemap.xml` where the settings say to guess. */
export function seedSitemaps(policy: Policy, detectors: Detectors, { rules, stored }: OriginRobots): Discovery[] {
  const { sitemaps } = policy.settings;
  if (sitemaps === 'off') return [];
  return [...rules.sitemaps, ...(sitemaps === 'guess' ? ['/sitemap.xml'] : [])].flatMap((text) => {
    const address = toAddress(text, `${stored.origin}/robots.txt`);
    if (!address) return [];
    const sitemap = seed(policy, detectors, address, 'sitemap');
    // The robots.txt of a host that only serves images, or whose links are checked, is read too.
    const isOurs = policy.coversSite(`${stored.origin}/`) || policy.coversSite(address.key);
    return [isOurs ? sitemap : { ...sitemap, verdict: outOfScope(policy) }];
  });
}

import type { Batch, Discovery, UrlUpdate } from '../../model/batch.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { parseTypedUrl } from '../../url/typed-url.ts';
import type { Lookups } from '../storage.ts';
import { createDetectors } from '../traps/pipeline.ts';
import type { Policy } from './policy.ts';

/** Puts the root set into the frontier. A root that the crawl had met as a link becomes a root. */
export async function seedRoots(policy: Policy, lookups: Lookups): Promise<Batch> {
  const roots = policy.config.roots.map(parseTypedUrl);
  const known = await lookups.known(roots.map(({ key }) => key));
  const detectors = createDetectors({ settings: policy.settings.traps, loadState: async () => new Map() });
  const discoveries: Discovery[] = [];
  const updates: UrlUpdate[] = [];
  for (const address of roots) {
    const root = { ...address, role: 'root' } as const;
    const verdict = policy.objection(root) ?? { state: 'queued' };
    const met = known.get(root.key);
    if (met) {
      const keptOut = met.depth > 0 && (met.state === 'skipped' || met.state === 'held');
      updates.push({ id: met.id, role: 'root', nearer: { depth: 0, referrerId: null }, ...(keptOut && { verdict }) });
    } else {
      const place = { host: hostnameOf(root.key), pattern: detectors.patternOf(root.key), depth: 0, rank: 0, hops: 0 };
      discoveries.push({
        ...root,
        ...place,
        verdict,
        blockedBy: policy.blockedBy(root),
        referrerId: null,
        lineage: null,
      });
    }
  }
  return { discoveries, updates };
}

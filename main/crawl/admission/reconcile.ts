import { setImmediate as breathe } from 'node:timers/promises';
import type { Reason } from '../../../shared/codes/reasons.ts';
import type { UrlUpdate } from '../../model/batch.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import type { OwnState, ScannedUrl } from '../../model/records.ts';
import type { RobotsCheck } from '../robots/stored-robots.ts';
import type { CrawlViews } from '../storage.ts';
import type { Policy } from './policy.ts';

/** Hands over the crawl's URLs in small batches, and lets everything else run in between. */
export async function* scanUrls(
  views: CrawlViews,
  states: readonly OwnState[] | null,
  containing?: string,
): AsyncGenerator<ScannedUrl[]> {
  for (let after: number | null = 0; after !== null; await breathe()) {
    const { rows, next } = await views.scan(states, after, containing);
    yield rows;
    after = next;
  }
}

/** A URL stays with the rule that took it for as long as that rule exists. */
export function reconcileBlock(policy: Policy, url: ScannedUrl): UrlUpdate | undefined {
  if (url.blockedBy !== null && policy.hasBlacklistRule(url.blockedBy)) return undefined;
  const blockedBy = policy.blockedBy(url);
  return blockedBy === url.blockedBy ? undefined : { id: url.id, blockedBy };
}

export const ADMISSION_STATES: readonly OwnState[] = ['queued', 'skipped', 'held', 'fetched', 'duplicate'];

const DETECTORS_EXCLUDED: readonly (Reason | null)[] = ['near-copy', 'soft-404'];

/**
 * What new settings or rules make of a URL. Whatever the address guard or a detector kept out goes back into the
 * queue, where they are asked again before any request.
 */
export function reconcileAdmission(
  policy: Policy,
  robots: RobotsCheck,
  url: ScannedUrl,
  retryDetectors: boolean,
): MaybePromise<UrlUpdate | undefined> {
  const { id, state, reason } = url;
  const requeue: UrlUpdate = { id, verdict: { state: 'queued' } };
  if (reason === 'checked') {
    const wanted = url.role === 'asset' ? policy.settings.assets === 'save' : !policy.isOutside(url);
    return wanted ? requeue : undefined;
  }
  if (state === 'fetched' || state === 'duplicate') {
    const overruled =
      reason === 'noindex'
        ? policy.ignoresRobots(url.key)
        : DETECTORS_EXCLUDED.includes(reason) && url.role !== 'asset' && policy.exempts(url);
    return overruled ? requeue : undefined;
  }
  if (reason === 'nofollow' && !policy.ignoresRobots(url.key) && policy.allowed.firstMatch(url) === undefined)
    return undefined;
  const verdict = policy.objection(url);
  if (verdict) return verdict.reason === reason ? undefined : { id, verdict };
  if (state === 'queued') return undefined;
  if (reason === 'robots-disallowed' || reason === 'robots-forbidden')
    return robots(url).then((objection) => (objection ? undefined : requeue));
  const heldByDetector = state === 'held' && reason !== 'held-by-operator';
  return !heldByDetector || retryDetectors || policy.exempts(url) ? requeue : undefined;
}

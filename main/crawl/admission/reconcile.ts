import { hostnameOf } from '../../url/canonical.ts';
import { setImmediate } from 'node:timers/promises';
import type { UrlUpdate } from '../../model/batch.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import { listsPages, type BriefUrl, type OwnState, type ScannedUrl } from '../../model/records.ts';
import { decideIndexing, exclusionIn } from '../index-verdict.ts';
import type { RobotsCheck } from '../robots/stored-robots.ts';
import type { CrawlViews } from '../storage.ts';
import { isNamed, type Policy } from './policy.ts';
import { firstRuling } from './rules.ts';

/** Yields the crawl's URLs in small batches, and lets the event loop run in between. */
export async function* scanUrls(views: CrawlViews, states: readonly OwnState[] | null): AsyncGenerator<ScannedUrl[]> {
  for (let after: number | null = 0; after !== null; await setImmediate()) {
    const { rows, next } = await views.scan(states, after);
    yield rows;
    after = next;
  }
}

/** A blocked URL stays with the rule that blocked it while that rule exists, so that undo restores just those. */
export function ruleBlocking(policy: Policy, url: BriefUrl): string | null {
  return url.blockedBy !== null && policy.hasBlacklistRule(url.blockedBy) ? url.blockedBy : policy.blockedBy(url);
}

export function reconcileBlock(policy: Policy, url: ScannedUrl): UrlUpdate | undefined {
  const blockedBy = ruleBlocking(policy, url);
  return blockedBy === url.blockedBy ? undefined : { id: url.id, blockedBy };
}

const UNFETCHED_STATES: readonly OwnState[] = ['queued', 'skipped', 'held'];
/** The states to scan for `reconcileAdmission`. */
export const ADMISSION_STATES: readonly OwnState[] = [...UNFETCHED_STATES, 'fetched', 'duplicate'];

/** It was only checked, or kept out of the index by `noindex` or by a detector, and the operator has overruled that. */
function isOverruled(policy: Policy, url: ScannedUrl): boolean {
  if (url.reason === 'checked')
    return url.role === 'asset' ? policy.settings.assets === 'save' : !policy.isOutside(url);
  const [noindex, exclusion] = [url.reason === 'noindex', exclusionIn(url)];
  if (!noindex && !exclusion) return false;
  const exempt = url.role !== 'asset' && policy.exempts(url);
  const { verdict } = decideIndexing({ noindex: noindex && !policy.ignoresRobots(url.key), exclusion, exempt });
  return verdict.state === 'indexed';
}

/**
 * The update that changed settings or rules call for. Whatever the address guard or a detector kept out goes back into the
 * queue, where they are asked again before any request. Of a URL that was fetched, it is the revisit that is judged.
 */
export function reconcileAdmission(
  policy: Policy,
  robots: RobotsCheck,
  url: ScannedUrl,
  retryDetectors: boolean,
): MaybePromise<UrlUpdate | undefined> {
  const { id, revisit } = url;
  const [state, reason] = revisit ? [revisit, url.revisitReason] : [url.state, url.reason];
  const requeue: UrlUpdate = { id, verdict: { state: 'queued' } };
  if (state !== 'fetching' && isOverruled(policy, url)) return { id, verdict: { state: 'queued', keepsResult: false } };
  if (!UNFETCHED_STATES.includes(state)) return undefined;
  if (reason === 'fetch-undone') return undefined;
  // No crawled site named this sitemap or feed, or it turned out to be a page.
  if (reason === 'out-of-scope' && listsPages(url.role) && !policy.coversSite(url.key)) return undefined;
  if (reason === 'nofollow' && !policy.ignoresRobots(url.key) && !policy.isAllowed(url)) return undefined;
  // Its label may have been all that gave it away, and that is not at hand here.
  if (reason === 'action-link' && !policy.settings.followActions && !isNamed(url.role) && !policy.isAllowed(url))
    return undefined;
  if (reason === 'log-out-link' && policy.signInAt(hostnameOf(url.key)) && !policy.isAllowed(url)) return undefined;
  const verdict = firstRuling(url, { policy, folds: !revisit });
  if (verdict) return verdict.reason === reason ? undefined : { id, verdict };
  if (state === 'queued') return undefined;
  if (reason === 'robots-disallowed' || reason === 'robots-forbidden')
    return robots(url).then((objection) => (objection ? undefined : requeue));
  const heldByDetector = state === 'held' && reason !== 'held-by-operator';
  return !heldByDetector || retryDetectors || policy.exempts(url) ? requeue : undefined;
}

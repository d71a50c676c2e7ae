// Which URLs are fetched again, and when. The stores only run these answers: see `Frontier` in storage.ts.
import type { Reason } from '../../shared/codes/reasons.ts';
import type { CrawlSettings } from '../../shared/settings.ts';
import type { UrlUpdate } from '../model/batch.ts';
import {
  FETCHED_STATES,
  type ClaimedUrl,
  type KnownUrl,
  type OwnState,
  type ScannedUrl,
  type Verdict,
} from '../model/records.ts';
import { originOf } from '../url/canonical.ts';

/** How long a gone URL that no page links to is trusted to stay gone. */
const GONE_TRUSTED_MS = 30 * 86_400_000;

/** The URLs that meet every condition that is given. */
export interface UrlSelection {
  states: readonly OwnState[];
  reasons?: readonly Reason[];
  origin?: string;
  unblockedOnly?: boolean;
  /** Only these URLs, and with `orRoots` the roots too. */
  ids?: readonly number[];
  orRoots?: boolean;
  /** Only URLs whose last result is older than this, and that have no revisit yet. */
  fetchedBefore?: number;
  /** Leaves out gone URLs that were asked for at or after this time, and that a page led to but none links to now. */
  exceptUnlinkedGoneSince?: number;
}

/** A recrawl asks for everything that was fetched, except what was lately found gone and is no longer linked. */
export function urlsToRevisit({ checkLinks }: Pick<CrawlSettings, 'checkLinks'>, now: number): UrlSelection {
  // A link check always asks again, to see which broken links were mended.
  const exceptUnlinkedGoneSince = checkLinks ? undefined : now - GONE_TRUSTED_MS;
  return { states: FETCHED_STATES, unblockedOnly: true, exceptUnlinkedGoneSince };
}

/** A quick recrawl begins with the roots and with what quick/plan.ts has chosen. */
export function urlsToRevisitQuickly(ids: readonly number[]): UrlSelection {
  return { states: FETCHED_STATES, unblockedOnly: true, ids, orRoots: true };
}

/** For URLs that are added while a recrawl runs, so that it asks for each only once. */
export function urlsNotFetchedSince(ids: readonly number[], time: number): UrlSelection {
  return { states: FETCHED_STATES, unblockedOnly: true, ids, fetchedBefore: time };
}

/** What gets another chance when an origin's robots.txt has changed, or may have. */
export function disallowedByRobots(origin: string): UrlSelection {
  return { origin, states: ['skipped'], reasons: ['robots-disallowed', 'robots-forbidden'] };
}

/** A site that shut us out altogether has nothing to revisit, so a recrawl would never read its robots.txt again. */
export function shutOutByRobots(roots: Map<string, KnownUrl>): UrlSelection[] {
  const skippedRoots = [...roots].filter(([, { state }]) => state === 'skipped');
  return [
    ...skippedRoots.map(([key]) => disallowedByRobots(originOf(key))),
    { states: ['skipped'], reasons: ['robots-forbidden'] },
  ];
}

/** A timeout or a 500 must not cost a page that we have. A link that was only checked has nothing to lose. */
export function failureOf({ earlier }: ClaimedUrl, failure: Verdict): Verdict {
  return earlier && earlier.reason !== 'checked' ? { ...failure, keepsResult: true } : failure;
}

/** The states to scan for `retryUpdate`. */
export const RETRY_STATES: readonly OwnState[] = ['failed', 'skipped'];

/** `retry` asks for what failed, and for what a 401 or 403 on robots.txt kept out, each with a full set of attempts. */
export function retryUpdate({ id, state, reason, revisit }: ScannedUrl): UrlUpdate | undefined {
  const hasFailed = (revisit ?? state) === 'failed' || (state === 'skipped' && reason === 'robots-forbidden');
  return hasFailed ? { id, verdict: { state: 'queued' }, attempts: 0, notBefore: 0 } : undefined;
}

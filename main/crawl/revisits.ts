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

/** How long a 404 or 410 is trusted before a recrawl asks again. */
const GONE_TRUSTED_MS = 30 * 86_400_000;

/** The URLs that meet every condition that is given. */
export interface UrlSelection {
  states: readonly OwnState[];
  reasons?: readonly Reason[];
  origin?: string;
  unblockedOnly?: boolean;
  /** Leaves out URLs with one of these reasons. With `fetchedSince`, only those fetched at or after that time. */
  except?: readonly { reasons: readonly Reason[]; fetchedSince?: number }[];
}

/** A recrawl asks for everything that was fetched, except what has moved for good or was lately found gone. */
export function urlsToRevisit({ checkLinks }: Pick<CrawlSettings, 'checkLinks'>, now: number): UrlSelection {
  // A link check always asks again, to see which broken links were mended.
  const fetchedSince = checkLinks ? now : now - GONE_TRUSTED_MS;
  return {
    states: FETCHED_STATES,
    unblockedOnly: true,
    except: [{ reasons: ['permanent-redirect'] }, { reasons: ['not-found', 'gone'], fetchedSince }],
  };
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

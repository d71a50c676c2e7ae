// Which URLs are fetched again, and when. The stores only run these answers: see `Frontier` in storage.ts.
import type { Reason } from '../../shared/codes/reasons.ts';
import type { CrawlSettings } from '../../shared/settings.ts';
import type { UrlUpdate } from '../model/batch.ts';
import { FETCHED_STATES, type KnownUrl, type OwnState } from '../model/records.ts';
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

export interface RecrawlPlan {
  urls: UrlSelection;
  /** A URL in one of these states keeps its verdict while it waits, and gets it back if the page has not changed. */
  keepVerdictsOf: readonly OwnState[];
}

/** A recrawl asks for everything that was fetched, except what has moved for good or was lately found gone. */
export function recrawlPlan({ checkLinks }: Pick<CrawlSettings, 'checkLinks'>, now: number): RecrawlPlan {
  // A link check always asks again, to see which broken links were mended.
  const fetchedSince = checkLinks ? now : now - GONE_TRUSTED_MS;
  return {
    urls: {
      states: FETCHED_STATES,
      unblockedOnly: true,
      except: [{ reasons: ['permanent-redirect'] }, { reasons: ['not-found', 'gone'], fetchedSince }],
    },
    keepVerdictsOf: FETCHED_STATES.filter((state) => state !== 'failed'),
  };
}

/** What gets another chance when an origin's robots.txt has changed, or may have. */
export function disallowedByRobots(origin: string): UrlSelection {
  return { origin, states: ['skipped'], reasons: ['robots-disallowed', 'robots-forbidden'] };
}

/** A site whose root was disallowed has nothing to revisit, so a recrawl would never read its robots.txt again. */
export function behindSkippedRoots(roots: Map<string, KnownUrl>): UrlSelection[] {
  return [...roots].filter(([, { state }]) => state === 'skipped').map(([key]) => disallowedByRobots(originOf(key)));
}

/** `retry` asks for the failed URLs, each with a full set of attempts. */
export function retryUpdate({ id, state }: KnownUrl): UrlUpdate | undefined {
  return state === 'failed' ? { id, verdict: { state: 'queued' }, attempts: 0, notBefore: 0 } : undefined;
}

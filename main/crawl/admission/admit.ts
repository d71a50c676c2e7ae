import type { CrawlSettings } from '../../../shared/settings.ts';
import { FRONT_RANK, REQUESTED_RANK, type UrlUpdate } from '../../model/batch.ts';
import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import { failureOf } from '../revisits.ts';
import type { RobotsSubject } from '../robots/origin-robots.ts';
import type { Candidate, Detectors, Judgement } from '../traps/model/boundary.ts';
import type { FeedSampler } from './feeds.ts';
import { isWantedAsset, type Policy } from './policy.ts';
import { firstRuling, type UrlToAdmit } from './rules.ts';

export interface KnownRobots {
  /** `unknown` until the origin's robots.txt has been fetched. */
  objection(url: RobotsSubject): Verdict | undefined | 'unknown';
  namesSitemap?(url: RobotsSubject): boolean;
}

export interface Admission {
  policy: Policy;
  robots: KnownRobots;
  detectors: Detectors;
  feeds: FeedSampler;
}

/** A link, a sitemap's entry or a redirect, from a fetched URL. */
export interface FoundLink extends UrlToAdmit {
  from: ClaimedUrl;
  depth: number;
  nofollow: boolean;
  /** Redirects in a row, this one included; 0 for a link. */
  redirects: number;
  lineage: string | null;
  /** For an asset: how many stylesheets lie between it and its page. */
  nesting?: number;
  posted?: boolean;
}

/** A URL from the queue, as the detectors see it. */
export function candidateOf({ key, depth, role, referrer, lineage }: ClaimedUrl): Omit<Candidate, 'penalty'> {
  return { key, depth, lineage, referrer: role === 'listed' ? null : (referrer?.key ?? null) };
}

/** On discovery. A blocked link is kept from the detectors, so that a blocked trap costs them nothing. */
export function admitLink(
  { policy, robots, detectors }: Admission,
  link: FoundLink,
  blocked: boolean,
): { verdict: Verdict; rank: number } {
  const { key, depth, role, lineage } = link;
  const referrer = role === 'listed' ? null : link.from.key;
  const ruling = firstRuling(link, {
    policy,
    folds: true,
    robots(url) {
      const objection = robots.objection(url);
      return objection === 'unknown' ? undefined : objection;
    },
    traps: blocked ? undefined : () => detectors.judgeLink({ key, depth, lineage, referrer, penalty: 0 }),
  });
  if (ruling && ruling.state !== 'queued') return { verdict: ruling, rank: depth };
  if (role === 'requested' || isWantedAsset(link)) return { verdict: { state: 'queued' }, rank: REQUESTED_RANK };
  const penalty = ruling?.penalty ?? link.nesting ?? 0;
  // A browser follows a redirect at once, and a one-time token in the target may not last.
  const goesFirst = link.redirects > 0 && penalty === 0 && role !== 'asset';
  const lead = penalty === 0 && mayBeCrowdedOut(link, policy.settings) ? 1 : 0;
  return { verdict: { state: 'queued' }, rank: goesFirst ? FRONT_RANK : depth + penalty - lead };
}

/** Under a limit, the revisits of its own depth would use up the budget before a new page had its turn. */
function mayBeCrowdedOut({ from, depth, role }: FoundLink, { maxPages, maxPagesPerHost }: CrawlSettings): boolean {
  return from.isRevisit && depth > 0 && role !== 'asset' && (maxPages ?? maxPagesPerHost) !== null;
}

const WAITS_FOR_ROBOTS: Verdict = { state: 'queued' };

/**
 * Just before the request, so that a rule added a moment ago holds.
 * Returns the update to store for a URL that is not to be fetched now, or `robots-unknown` if it waits for robots.txt.
 */
export function admitRequest(
  { policy, robots, detectors, feeds }: Admission,
  url: ClaimedUrl,
): 'fetch' | 'robots-unknown' | (UrlUpdate & { verdict: Verdict }) {
  const { id, rank, depth } = url;
  const blockedBy = policy.blockedBy(url);
  if (blockedBy !== null) return { id, verdict: { state: 'queued' }, blockedBy };

  const penalty = rank <= FRONT_RANK ? Number.MAX_SAFE_INTEGER : Math.max(0, rank - depth);
  const judgedBefore = url.version !== null || url.attempts > 0;
  const ruling = firstRuling(url, {
    policy,
    robots(address) {
      const objection = robots.objection(address);
      if (objection === 'unknown') return WAITS_FOR_ROBOTS;
      // A site that let us in before and now refuses robots.txt is likelier a firewall's or a password's doing than a rule.
      return url.isRevisit && objection?.reason === 'robots-forbidden' ? WAITS_FOR_ROBOTS : objection;
    },
    feeds: judgedBefore || url.hops > 0 ? undefined : feeds,
    traps: judgedBefore ? undefined : () => detectors.judgeFetch({ ...candidateOf(url), penalty }),
  });
  if (ruling === WAITS_FOR_ROBOTS) return 'robots-unknown';
  if (ruling?.state === 'failed') return { id, verdict: failureOf(url, ruling) };
  if (ruling && ruling.state !== 'queued') return { id, verdict: ruling };
  const newPenalty = ruling?.penalty ?? penalty;
  return newPenalty > penalty ? { id, verdict: { state: 'queued' }, rank: depth + newPenalty } : 'fetch';
}

/** The hold that a queued URL would meet at its turn, if a detector has one for it. */
export function heldInQueue(policy: Policy, detectors: Detectors, url: ClaimedUrl): Verdict | undefined {
  if (url.version !== null || url.attempts > 0 || policy.blockedBy(url) !== null) return undefined;
  const traps = (): Judgement => detectors.review(candidateOf(url)) ?? { hold: false, penalty: 0 };
  const ruling = firstRuling(url, { policy, traps });
  return ruling?.detection ? ruling : undefined;
}

/** For a request outside the queue: a detector's probe, or a rendered page's own. The caller asks robots.txt. */
export function allowsExtraRequest(policy: Policy, url: UrlToAdmit): boolean {
  return policy.blockedBy(url) === null && firstRuling(url, { policy }) === undefined;
}

import { FRONT_RANK, type UrlUpdate } from '../../model/batch.ts';
import type { ClaimedUrl } from '../../model/records.ts';
import { candidateOf, holdVerdict } from '../commit/candidates.ts';
import type { Run } from './run.ts';

/**
 * The last word before a request, so that a rule added a moment ago holds.
 * Returns what becomes of a URL that is not to be fetched now.
 */
export function admitAgain(run: Run, url: ClaimedUrl): 'fetch' | 'robots-unknown' | UrlUpdate {
  const { policy, robots, detectors, meters } = run;
  const { id } = url;
  const blockedBy = policy.blockedBy(url);
  if (blockedBy !== null) return { id, verdict: { state: 'queued' }, blockedBy };

  const objection = policy.objection(url) ?? robots.objection(url);
  if (objection === 'unknown') return 'robots-unknown';
  if (objection) {
    meters.decided(url.href, objection);
    return { id, verdict: objection };
  }
  // A revisit and a second try were judged before.
  if (url.version !== null || url.attempts > 0 || policy.exempts(url)) return 'fetch';

  const penalty = url.rank === FRONT_RANK ? Number.MAX_SAFE_INTEGER : url.rank - url.depth;
  const judgement = detectors.judgeFetch({ ...candidateOf(url), penalty });
  if (!judgement.hold)
    return judgement.penalty > penalty
      ? { id, verdict: { state: 'queued' }, rank: url.depth + judgement.penalty }
      : 'fetch';
  const verdict = holdVerdict(judgement);
  meters.decided(url.href, verdict);
  return { id, verdict };
}

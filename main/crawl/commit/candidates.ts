import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import type { Candidate, Judgement } from '../traps/model/boundary.ts';

/** A URL of the frontier as the detectors see it. */
export function candidateOf({ key, depth, role, referrer, lineage }: ClaimedUrl): Omit<Candidate, 'penalty'> {
  return { key, depth, lineage, referrer: role === 'listed' ? null : (referrer?.key ?? null) };
}

export function holdVerdict({ reason, evidence, group, detection }: Extract<Judgement, { hold: true }>): Verdict {
  return { state: 'held', reason, evidence, group, detection };
}

import type { TrapRow } from './rules.ts';

/** Several rounds of samples may wait at once. More than this is a queue, not a sample. */
const MAX_SAMPLE_URLS = 50;

export type ShownStanding =
  TrapRow['standing'] | NonNullable<TrapRow['ruling']>['action'] | 'ignored' | 'sampling' | 'partly-held';

/** The detectors stand by it, and the operator has not dealt with it. */
export function needsReview({ ruling, standing, parameter }: TrapRow): boolean {
  return !ruling && !parameter?.ignored && standing !== 'released';
}

/** What is happening to a trap. It is `held` only while none of its URLs is queued. */
export function shownStanding(
  trap: Pick<TrapRow, 'ruling' | 'standing' | 'takesRealPages' | 'queued' | 'parameter'>,
): ShownStanding {
  const { ruling, standing, takesRealPages, queued = 0 } = trap;
  if (!ruling && trap.parameter?.ignored) return 'ignored';
  if (ruling || standing !== 'held' || queued === 0) return ruling?.action ?? standing;
  return takesRealPages || queued > MAX_SAMPLE_URLS ? 'partly-held' : 'sampling';
}

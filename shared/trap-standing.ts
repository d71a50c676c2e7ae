import type { TrapRow } from './rules.ts';

export type ShownStanding =
  TrapRow['standing'] | NonNullable<TrapRow['ruling']>['action'] | 'ignored' | 'sampling' | 'partly-held';

/** The detectors stand by it, and the operator has not dealt with it. */
export function needsReview({ ruling, standing, parameter }: TrapRow): boolean {
  return !ruling && !parameter?.ignored && standing !== 'released';
}

/** What is happening to a trap. It is `held` only while none of its URLs is queued. */
export function shownStanding(
  trap: Pick<TrapRow, 'ruling' | 'standing' | 'queued' | 'queuedSamples' | 'parameter'>,
): ShownStanding {
  const { ruling, standing, queued = 0, queuedSamples = 0 } = trap;
  if (!ruling && trap.parameter?.ignored) return 'ignored';
  if (ruling || standing !== 'held') return ruling?.action ?? standing;
  if (queuedSamples > 0) return 'sampling';
  return queued > 0 ? 'partly-held' : 'held';
}

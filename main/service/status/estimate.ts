import type { HostRow } from '../../../shared/progress.ts';

/** The frontier's trend is too hopeful when fast hosts finish early: a crawl lasts as long as its slowest host. */
export function secondsLeft(
  byTrend: number | null,
  hosts: Pick<HostRow, 'counts' | 'revisits' | 'gapMs' | 'wait'>[],
): number | null {
  if (byTrend === null) return null;
  const byPace = hosts
    .filter(({ wait }) => wait?.kind !== 'parked' && wait?.kind !== 'budget')
    .map(({ counts, revisits, gapMs }) => ((counts.queued + revisits) * (gapMs ?? 0)) / 1000);
  return Math.round(Math.max(byTrend, ...byPace));
}

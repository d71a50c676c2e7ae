import type { Sample } from '../../../shared/progress.ts';

export type Point = Sample & { elapsed: number };

/** Lays samples along the time spent running, so that a pause leaves no gap, and turns their totals into rates. */
export function toTimeline(samples: Sample[]): Point[] {
  let elapsed = 0;
  const points = samples
    .filter(({ seconds }) => seconds > 0)
    .map((sample) => ({
      ...sample,
      elapsed: (elapsed += sample.seconds),
      indexed: sample.indexed / sample.seconds,
      fetched: sample.fetched / sample.seconds,
      duplicate: sample.duplicate / sample.seconds,
      redirected: sample.redirected / sample.seconds,
      failed: sample.failed / sample.seconds,
    }));
  // The first sample also stands at zero, so that a crawl of one sample has an area to draw.
  return points[0] ? [{ ...points[0], elapsed: 0 }, ...points] : [];
}

const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200];
const DAY = 86_400;

/** Round times from zero to `end`, at most `most` after zero. */
export function timeTicks(end: number, most: number): number[] {
  const step = ROUND_SECONDS.find((seconds) => end / seconds <= most) ?? Math.ceil(end / most / DAY) * DAY;
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

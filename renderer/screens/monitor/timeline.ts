import type { Sample } from '../../../shared/progress.ts';

type Point = Sample & { elapsed: number };

/** Places samples by running time, so that a pause leaves no gap, and turns their totals into rates per second. */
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
  // Repeat the first sample at time zero, since an area chart needs two points.
  return points[0] ? [{ ...points[0], elapsed: 0 }, ...points] : [];
}

const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200];
const DAY_SECONDS = 86_400;

/** Round times from zero to `end`, in seconds: zero and up to `maxTicks` more. */
export function timeTicks(end: number, maxTicks: number): number[] {
  const step =
    ROUND_SECONDS.find((seconds) => end / seconds <= maxTicks) ?? Math.ceil(end / maxTicks / DAY_SECONDS) * DAY_SECONDS;
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}

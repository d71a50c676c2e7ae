import { patternOf } from './patterns.ts';
import type { Detectors, DetectorsSetup } from './types.ts';

/** Groups URLs into patterns, and holds a pattern at the ceiling. */
export function createDetectors(setup: DetectorsSetup): Detectors {
  let { settings } = setup;
  const fetched = new Map<string, number>();
  const judge: Detectors['judgeLink'] = ({ key, penalty }) => {
    const group = patternOf(key);
    if ((fetched.get(group) ?? 0) < settings.ceiling) return { hold: false, penalty };
    return { hold: true, reason: 'max-pages', evidence: { maxPages: settings.ceiling }, group, detection: null };
  };
  return {
    load: () => Promise.resolve(),
    patternOf,
    judgeLink: judge,
    judgeFetch: judge,
    observe({ key, page, exactCopyOf }) {
      fetched.set(patternOf(key), (fetched.get(patternOf(key)) ?? 0) + 1);
      return { paid: page !== null && exactCopyOf === null, lineage: null, exclude: null };
    },
    probed: () => undefined,
    hostIdle: () => undefined,
    slowdown: () => 1,
    takeFindings: () => ({ detections: [], release: [], probes: [], errorPages: [] }),
    takeState: () => new Map(),
    configure: (changed) => void (settings = changed),
  };
}

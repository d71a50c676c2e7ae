import { compileRule } from '../../main/crawl/rules/rule.ts';
import { namesNothing } from '../../main/crawl/traps/features/patterns.ts';
import { parsePattern } from '../../main/url/pattern.ts';
import { toAddress } from '../../main/url/canonical.ts';
import type { Detection } from '../../shared/rules.ts';
import type { Site, Tally } from './sites.ts';

const takes = (rule: string) => {
  const { matches } = compileRule(rule);
  return (url: string) => matches(toAddress(url)!);
};

/** Where the crawl fell short of the targets, by the site's own count. */
export function missesOf({ tallies }: Site, queued: number): string[] {
  return [
    ...(queued > 0 ? ['did not end by itself'] : []),
    ...tallies.flatMap(({ name, real, reached }) =>
      reached.size < real ? `${name}: ${reached.size} of ${real} real pages` : [],
    ),
    ...tallies.flatMap(({ name, longestRun, budget }) =>
      budget !== null && longestRun > budget ? `${name}: ${longestRun} requests, over ${budget}` : [],
    ),
  ];
}

/** The detections that still stand in one trap or look-alike. */
export function detectionsIn(site: Site, tally: Tally, detections: Detection[]): Detection[] {
  return detections.filter(
    ({ standing, samples }) => standing !== 'released' && site.tallyAt(new URL(samples[0]!)) === tally,
  );
}

/** Suggested rules that miss their trap or would take a real page without saying so. */
export function badRulesOf({ tallies }: Site, detections: Detection[]): string[] {
  return detections.flatMap(({ standing, kind, suggestedRule, takesRealPages, samples }) => {
    if (standing !== 'held') return [];
    const taken = takes(suggestedRule);
    const real = tallies.flatMap(({ addresses }) => addresses).find(taken);
    if (real && !takesRealPages) return `${kind}: ${suggestedRule} takes ${real}`;
    return samples.some(taken) ? [] : `${kind}: ${suggestedRule} takes none of its samples`;
  });
}

/** Detections that name nothing, or whose count is not that of the requests which their pattern matches. */
export function badFiguresOf(detections: Detection[], requests: string[]): string[] {
  return detections.flatMap(({ standing, kind, pattern, fetched }) => {
    if (standing === 'released') return [];
    if (namesNothing(pattern)) return `${kind}: ${pattern} names nothing`;
    const matcher = parsePattern(pattern);
    const count = requests.filter((key) => matcher?.matches(key)).length;
    return count === fetched ? [] : `${kind}: ${pattern} counts ${fetched} of ${count} requests`;
  });
}

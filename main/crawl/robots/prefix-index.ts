import { matchesPieces } from '../../url/wildcard.ts';
import type { PathPattern } from './path-pattern.ts';

/**
 * Returns a function that finds the first rule to match a path. Rules are indexed by the text before their first
 * star, so a robots.txt with thousands of rules costs a URL no more than a short one.
 */
export function firstMatcher<Rule extends PathPattern>(rules: Rule[]): (path: string) => Rule | undefined {
  const byPrefix = new Map<string, [position: number, pieces: string[]][]>();
  const lengths = new Set<number>();
  for (const [position, { pieces }] of rules.entries()) {
    const prefix = pieces[0] ?? '';
    const candidates = byPrefix.get(prefix) ?? [];
    candidates.push([position, pieces]);
    byPrefix.set(prefix, candidates);
    lengths.add(prefix.length);
  }
  return (path) => {
    let first = rules.length;
    for (const length of lengths) {
      if (length > path.length) continue;
      const candidates = byPrefix.get(path.slice(0, length));
      first = candidates?.find(([position, pieces]) => position < first && matchesPieces(path, pieces))?.[0] ?? first;
    }
    return rules[first];
  };
}

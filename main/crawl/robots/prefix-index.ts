import { matchesPieces } from '../rules/wildcard.ts';
import type { PathPattern } from './path-pattern.ts';

/**
 * Gives the function that finds the first of these patterns to match a path. They are filed by what stands before
 * their first star, so a robots.txt that lists pages by the thousand costs a URL no more than a short one.
 */
export function firstMatcher<Rule extends PathPattern>(rules: Rule[]): (path: string) => Rule | undefined {
  const byPrefix = new Map<string, [position: number, pieces: string[]][]>();
  const lengths = new Set<number>();
  for (const [position, { pieces }] of rules.entries()) {
    const prefix = pieces[0] ?? '';
    const filed = byPrefix.get(prefix) ?? [];
    filed.push([position, pieces]);
    byPrefix.set(prefix, filed);
    lengths.add(prefix.length);
  }
  return (path) => {
    let first = rules.length;
    for (const length of lengths) {
      if (length > path.length) continue;
      const filed = byPrefix.get(path.slice(0, length));
      first = filed?.find(([position, pieces]) => position < first && matchesPieces(path, pieces))?.[0] ?? first;
    }
    return rules[first];
  };
}

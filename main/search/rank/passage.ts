import type { Hit } from '../query/hits.ts';

interface Passage {
  /** The offset of its first hit. */
  start: number;
  /** The sum of the weights of the distinct terms in it. */
  weight: number;
}

/** The first window of at most `length` characters that has most of a query. `bonus` adds points for its first hit. */
export function bestPassage(
  hits: readonly Hit[],
  length: number,
  weightOf: (name: string) => number,
  bonus: (first: Hit) => number = () => 0,
): Passage | undefined {
  const counts = new Map<string, number>();
  let best: Passage | undefined;
  let bestValue = -Infinity;
  let weight = 0;
  let next = 0;
  hits.forEach((first, at) => {
    for (let hit; (hit = hits[next]) && (next === at || hit.end - first.start <= length); next++) {
      const count = counts.get(hit.name) ?? 0;
      if (count === 0) weight += weightOf(hit.name);
      counts.set(hit.name, count + 1);
    }
    const value = weight + bonus(first);
    if (value > bestValue + 1e-9) [best, bestValue] = [{ start: first.start, weight }, value];
    const left = (counts.get(first.name) ?? 1) - 1;
    counts.set(first.name, left);
    if (left === 0) weight -= weightOf(first.name);
  });
  return best;
}

const MAX_EXPANDED_PAGES = 300;

type Neighbours = (id: number) => Promise<number[]>;

/** The ids on a shortest path of links from a page back to itself. Empty if a short breadth-first search finds none. */
export async function shortestCycle(start: number, linksOut: Neighbours, linksIn: Neighbours): Promise<number[]> {
  const linkBack = new Set(await linksIn(start));
  if (linkBack.size === 0) return [];
  const cameFrom = new Map<number, number | null>([[start, null]]);
  let expanded = 0;
  // A Map's iterator also visits entries added during the loop, so the map is the queue too.
  for (const id of cameFrom.keys()) {
    if (expanded++ >= MAX_EXPANDED_PAGES) break;
    for (const next of await linksOut(id)) {
      if (!cameFrom.has(next)) cameFrom.set(next, id);
      if (!linkBack.has(next)) continue;
      const path = [start];
      for (let step: number | null = next; step !== null; step = cameFrom.get(step) ?? null) path.unshift(step);
      return path;
    }
  }
  return [];
}

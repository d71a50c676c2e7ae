const MOST_PAGES_OPENED = 300;

type Neighbours = (id: number) => Promise<number[]>;

/** The ids along a shortest way from a page back to itself, first and last the same. Empty if none is near. */
export async function shortestCycle(start: number, linksOut: Neighbours, linksIn: Neighbours): Promise<number[]> {
  const leadsBack = new Set(await linksIn(start));
  if (leadsBack.size === 0) return [];
  const cameFrom = new Map<number, number | null>([[start, null]]);
  let opened = 0;
  // A Map iterates over what is added meanwhile, which makes it the queue too.
  for (const id of cameFrom.keys()) {
    if (opened++ >= MOST_PAGES_OPENED) break;
    for (const next of await linksOut(id)) {
      if (!cameFrom.has(next)) cameFrom.set(next, id);
      if (!leadsBack.has(next)) continue;
      const way = [start];
      for (let step: number | null = next; step !== null; step = cameFrom.get(step) ?? null) way.unshift(step);
      return way;
    }
  }
  return [];
}

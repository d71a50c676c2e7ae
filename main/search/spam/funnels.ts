import type { LinkGraph } from '../graph/link-graph.ts';
import type { GraphPage, Steps } from '../graph/storage.ts';

/** A URL, and the slight pages whose text links to it though it does not link to them. Doorways and farms both have this shape. */
export interface Funnel {
  target: number;
  feeders: GraphPage[];
  /** How many pages link to it in all. */
  links: number;
}

export const LEAST_FEEDERS = 5;
const MOST_WORDS = 600;
const MOST_LINKS = 200;
const THIN_WORDS = 150;

export const proseOf = (page: GraphPage): number => page.length * (1 - page.listing);
export const isThin = (page: GraphPage): boolean => proseOf(page) <= THIN_WORDS;

export function* findFunnels(graph: LinkGraph): Steps<Funnel[]> {
  const links = new Int32Array(graph.size);
  const fed = new Int32Array(graph.size);
  const slight: GraphPage[] = [];
  for (const page of graph.pages.values()) {
    let count = 0;
    graph.eachLink(page.id, (to, chrome) => {
      links[to] = (links[to] ?? 0) + 1;
      if (!chrome) count++;
    });
    if (proseOf(page) > MOST_WORDS || count > MOST_LINKS) continue;
    slight.push(page);
    graph.eachLink(page.id, (to, chrome) => chrome || (fed[to] = (fed[to] ?? 0) + 1));
  }
  yield;

  const feedersOf = new Map<number, GraphPage[]>();
  for (const page of slight) {
    for (const to of graph.contentTargets(page.id)) {
      if ((fed[to] ?? 0) < LEAST_FEEDERS) continue;
      const feeders = feedersOf.get(to);
      if (feeders) feeders.push(page);
      else feedersOf.set(to, [page]);
    }
    if (page.id % 1000 === 0) yield;
  }

  const funnels: Funnel[] = [];
  for (const [target, all] of feedersOf) {
    const children = new Set<number>();
    graph.eachLink(target, (to) => children.add(to));
    const feeders = all.filter(({ id }) => !children.has(id));
    if (feeders.length >= LEAST_FEEDERS) funnels.push({ target, feeders, links: links[target] ?? 0 });
    if (target % 1000 === 0) yield;
  }
  return funnels;
}

import type { LinkGraph } from '../graph/link-graph.ts';
import { IDS_PER_STEP, type GraphPage, type Steps } from '../graph/storage.ts';

/** A URL, and the short pages that link to it with no link back. Doorways and link farms both have this shape. */
export interface SupportGroup {
  target: number;
  supporters: GraphPage[];
  /** How many pages link to the target in all. */
  inDegree: number;
}

/** Doorways and farms are made in numbers. */
export const MIN_SUPPORTERS = 5;
/** A long article, or an index of a whole site, was not made to support one page. */
const MAX_SUPPORTER_WORDS = 600;
const MAX_SUPPORTER_LINKS = 200;
/** A paragraph or two. */
const MAX_THIN_WORDS = 150;

/** The words outside lists of links. */
export const proseWords = (page: GraphPage): number => page.length * (1 - page.listing);
export const isThin = (page: GraphPage): boolean => proseWords(page) <= MAX_THIN_WORDS;

export function* findSupportGroups(graph: LinkGraph): Steps<SupportGroup[]> {
  const inDegree = new Int32Array(graph.size);
  const linksFromShort = new Int32Array(graph.size);
  const shortPages: GraphPage[] = [];
  for (const page of graph.pages.values()) {
    if (page.id % IDS_PER_STEP === 0) yield;
    let count = 0;
    graph.eachLink(page.id, (to, chrome) => {
      inDegree[to] = (inDegree[to] ?? 0) + 1;
      if (!chrome) count++;
    });
    if (proseWords(page) > MAX_SUPPORTER_WORDS || count > MAX_SUPPORTER_LINKS) continue;
    shortPages.push(page);
    graph.eachLink(page.id, (to, chrome) => chrome || (linksFromShort[to] = (linksFromShort[to] ?? 0) + 1));
  }

  const supportersOf = new Map<number, GraphPage[]>();
  for (const page of shortPages) {
    for (const to of graph.contentTargets(page.id)) {
      if ((linksFromShort[to] ?? 0) < MIN_SUPPORTERS) continue;
      const supporters = supportersOf.get(to);
      if (supporters) supporters.push(page);
      else supportersOf.set(to, [page]);
    }
    if (page.id % IDS_PER_STEP === 0) yield;
  }

  const groups: SupportGroup[] = [];
  for (const [target, all] of supportersOf) {
    const children = new Set<number>();
    graph.eachLink(target, (to) => children.add(to));
    const supporters = all.filter(({ id }) => !children.has(id));
    if (supporters.length >= MIN_SUPPORTERS) groups.push({ target, supporters, inDegree: inDegree[target] ?? 0 });
    if (target % IDS_PER_STEP === 0) yield;
  }
  return groups;
}

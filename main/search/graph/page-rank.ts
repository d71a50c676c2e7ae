import type { PageRanks } from '../index/storage.ts';
import type { LinkGraph } from './link-graph.ts';
import { IDS_PER_STEP, type Steps } from './storage.ts';

const DAMPING = 0.85;
const MAX_ITERATIONS = 30;
/** The mean change of a page's rank, whose average is 1, at which further iterations would hardly alter an order. */
const TOLERANCE = 0.002;
/** Against 1 for a link that the author put into the text. */
const CHROME_WEIGHT = 0.25;

export function* pageRanks(graph: LinkGraph): Steps<PageRanks> {
  const { extent } = graph;
  const ids = Int32Array.from(graph.pages.keys());
  // Pages that are not in the index, such as a noindex table of contents, still pass rank on.
  const outWeight = new Float32Array(extent);
  const sources: number[] = [];
  for (let id = 1; id < extent; id++) {
    let weight = 0;
    if (!graph.ignored[id]) graph.eachLink(id, (_, chrome) => (weight += chrome ? CHROME_WEIGHT : 1));
    outWeight[id] = weight;
    if (weight > 0) sources.push(id);
    if (id % IDS_PER_STEP === 0) yield;
  }

  let ranks = new Float32Array(extent).fill(1);
  let next = new Float32Array(extent);
  let share = 0;
  const pass = (to: number, chrome: boolean): void => {
    if (to < extent) next[to] = (next[to] ?? 0) + (chrome ? CHROME_WEIGHT * share : share);
  };
  for (let iteration = 0; iteration < MAX_ITERATIONS; iteration++) {
    yield;
    next.fill(1 - DAMPING);
    for (const id of sources) {
      share = (DAMPING * (ranks[id] ?? 0)) / (outWeight[id] ?? 1);
      graph.eachLink(id, pass);
      if (id % IDS_PER_STEP === 0) yield;
    }
    const change = ids.reduce((sum, id) => sum + Math.abs((next[id] ?? 0) - (ranks[id] ?? 0)), 0);
    [ranks, next] = [next, ranks];
    if (change <= TOLERANCE * ids.length) break;
  }
  const mean = ids.reduce((sum, id) => sum + (ranks[id] ?? 0), 0) / ids.length;
  return { ids, ranks: Float32Array.from(ids, (id) => (ranks[id] ?? 0) / mean) };
}

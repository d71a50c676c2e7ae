import type { SpamSignal } from '../../model/search-document.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { take, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { findCliques } from './cliques.ts';
import { findDoorways } from './doorways.ts';
import { findFunnels } from './funnels.ts';
import { findFarm, findRings } from './link-farms.ts';

/** Anybody can point a farm at an honest page, so a target is blamed only if hardly anything else links to it. */
const MOST_HONEST_LINKS = 2;

/** Spam that shows only across pages, by page. */
export function* findSchemes(store: LinkAnalysisStore, graph: LinkGraph): Steps<Map<number, SpamSignal[]>> {
  const found = new Map<number, SpamSignal[]>();
  const blame = (ids: number[], signal: SpamSignal): void => {
    for (const id of ids) {
      const signals = found.get(id) ?? [];
      if (!signals.some(({ kind }) => kind === signal.kind)) found.set(id, [...signals, signal]);
    }
  };
  for (const funnel of yield* findFunnels(graph)) {
    yield;
    const doorways = yield* findDoorways(store, graph, funnel);
    const farm = yield* findFarm(store, graph, funnel);
    if (doorways.length === 0 && farm.length === 0) continue;
    const target = yield* take(store.urlOf(funnel.target));
    for (const ids of doorways) blame(ids, { kind: 'doorway', facts: { pages: ids.length, target } });
    blame(farm, { kind: 'link-farm', facts: { pages: farm.length, target } });
    if (farm.length > 0 && funnel.links - funnel.feeders.length <= MOST_HONEST_LINKS) {
      blame([funnel.target], { kind: 'link-farm-target', facts: { pages: farm.length, links: funnel.links } });
    }
  }
  for (const { ids, words } of yield* findCliques(store, graph)) {
    const unblamed = ids.filter((id) => !found.has(id));
    blame(unblamed, { kind: 'link-clique', facts: { pages: ids.length, words } });
  }
  for (const { ids, sites } of yield* findRings(graph)) {
    const unblamed = ids.filter((id) => !found.has(id));
    blame(unblamed, { kind: 'link-ring', facts: { pages: ids.length, sites } });
  }
  return found;
}

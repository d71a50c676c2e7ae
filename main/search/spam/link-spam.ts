import type { SpamSignal } from '../../model/search-document.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { awaited, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { findCliques } from './cliques.ts';
import { findDoorways } from './doorways.ts';
import { findFarm, findRings } from './link-farms.ts';
import { findSupportGroups } from './support-groups.ts';

/** Anybody can point a farm at an honest page, so a target is labelled only if hardly anything else links to it. */
const MAX_HONEST_LINKS = 2;

/** The spam signals that show only across pages, by page. */
export function* findLinkSpam(store: LinkAnalysisStore, graph: LinkGraph): Steps<Map<number, SpamSignal[]>> {
  const found = new Map<number, SpamSignal[]>();
  const label = (ids: number[], signal: SpamSignal): void => {
    for (const id of ids) {
      const signals = found.get(id) ?? [];
      if (!signals.some(({ kind }) => kind === signal.kind)) found.set(id, [...signals, signal]);
    }
  };
  for (const group of yield* findSupportGroups(graph)) {
    yield;
    const doorways = yield* findDoorways(store, graph, group);
    const farm = yield* findFarm(store, graph, group);
    if (doorways.length === 0 && farm.length === 0) continue;
    const target = yield* awaited(store.urlOf(group.target));
    for (const ids of doorways) label(ids, { kind: 'doorway', facts: { pages: ids.length, target } });
    label(farm, { kind: 'link-farm', facts: { pages: farm.length, target } });
    if (farm.length > 0 && group.inDegree - group.supporters.length <= MAX_HONEST_LINKS) {
      label([group.target], { kind: 'link-farm-target', facts: { pages: farm.length, links: group.inDegree } });
    }
  }
  const unlabelled = (ids: number[]): number[] => ids.filter((id) => !found.has(id));
  for (const { ids, words } of yield* findCliques(store, graph)) {
    label(unlabelled(ids), { kind: 'link-clique', facts: { pages: ids.length, words } });
  }
  for (const { ids, sites } of yield* findRings(graph)) {
    label(unlabelled(ids), { kind: 'link-ring', facts: { pages: ids.length, sites } });
  }
  return found;
}

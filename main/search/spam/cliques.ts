// A farm on one site need not promote anybody outside itself. It is still unlike a menu, which has a wording for each page.
import { MAX_ANCHOR_LINKS } from '../graph/anchors.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { take, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { isThin } from './funnels.ts';
import { isPitch, keywordsOf } from './pitch.ts';

const LEAST_PAGES = 8;
const LEAST_FELLOW_LINKS = 4;
const SAMPLES = 20;
const LEAST_TARGETS_A_WORDING = 3;

/** Groups of thin pages, each of which links to several of the others and is linked from several. */
function* denseGroups(graph: LinkGraph): Steps<number[][]> {
  const thin = new Uint8Array(graph.size);
  for (const page of graph.pages.values()) thin[page.id] = Number(isThin(page));
  const fellowsOf = (id: number): number[] => graph.contentTargets(id).filter((to) => thin[to]);
  const received = new Int32Array(graph.size);
  const linking: number[] = [];
  for (const id of graph.pages.keys()) {
    const fellows = thin[id] ? fellowsOf(id) : [];
    for (const to of fellows) received[to] = (received[to] ?? 0) + 1;
    if (fellows.length >= LEAST_FELLOW_LINKS) linking.push(id);
    if (id % 1000 === 0) yield;
  }

  // One link in comes from wherever the group was found.
  const left = new Set(
    linking.filter((id) => (received[id] ?? 0) >= LEAST_FELLOW_LINKS - 1 && graph.pages.get(id)?.depth !== 0),
  );
  const groups: number[][] = [];
  for (const first of left) {
    const group = [first];
    left.delete(first);
    for (const id of group) {
      for (const to of fellowsOf(id)) if (left.delete(to)) group.push(to);
      if (id % 1000 === 0) yield;
    }
    if (group.length >= LEAST_PAGES) groups.push(group);
  }
  return groups;
}

/** Whether most of a group's links use keywords that lead to several of its pages. `words` are the commonest such. */
function* judge(store: LinkAnalysisStore, ids: number[]): Steps<{ ids: number[]; words: string } | undefined> {
  const members = new Set(ids);
  const samples = ids.filter((_, at) => at % Math.ceil(ids.length / SAMPLES) === 0);
  const titles = new Set((yield* take(store.sketches(samples))).flatMap(({ title }) => keywordsOf(title)));
  const wordings = new Map<string, { text: string; targets: Set<number>; links: number }>();
  let links = 0;
  for (const id of samples) {
    for (const { from, text, chrome } of yield* take(store.linksTo(id, MAX_ANCHOR_LINKS))) {
      if (chrome || !members.has(from)) continue;
      links++;
      const [line = ''] = text.split('\n');
      const keywords = keywordsOf(line);
      // "Read more" leads to many pages too, but is not what any of them wants to be found by.
      if (!isPitch(line) || !keywords.some((stem) => titles.has(stem))) continue;
      const wording = wordings.get(keywords.join(' ')) ?? { text: line, targets: new Set(), links: 0 };
      wordings.set(keywords.join(' '), wording);
      wording.targets.add(id);
      wording.links++;
    }
  }
  const shared = [...wordings.values()].filter(({ targets }) => targets.size >= LEAST_TARGETS_A_WORDING);
  const [commonest] = shared.sort((a, b) => b.links - a.links);
  if (!commonest || shared.reduce((sum, wording) => sum + wording.links, 0) <= 0.6 * links) return undefined;
  return { ids, words: commonest.text };
}

export function* findCliques(store: LinkAnalysisStore, graph: LinkGraph): Steps<{ ids: number[]; words: string }[]> {
  const cliques = [];
  for (const group of yield* denseGroups(graph)) {
    const clique = yield* judge(store, group);
    if (clique) cliques.push(clique);
  }
  return cliques;
}

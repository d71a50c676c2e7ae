// A link farm on one site need not promote an outside page. It still differs from a menu: a menu has one anchor text for
// each page, and a farm links to many pages with the same keywords.
import { reachableGroups, type LinkGraph } from '../graph/link-graph.ts';
import { awaited, IDS_PER_STEP, MAX_ANCHOR_LINKS, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { isKeywordAnchor, keywordsOf } from './anchor-text.ts';
import { isThin } from './support-groups.ts';

/** Fewer pages, or fewer links from each to the others, are a handful of related pages. */
const MIN_PAGES = 8;
const MIN_INTERNAL_LINKS = 4;
const MAX_SAMPLED_PAGES = 20;
/** An anchor text is shared if it leads to this many pages. Most of a clique's links use a shared one. */
const MIN_TARGETS_PER_ANCHOR = 3;
const MIN_SHARED_ANCHOR_SHARE = 0.6;

/** Groups of thin pages, each of which links to several of the others and is linked from several. */
function* interlinkedGroups(graph: LinkGraph): Steps<number[][]> {
  const thin = new Uint8Array(graph.size);
  for (const page of graph.pages.values()) thin[page.id] = Number(isThin(page));
  const thinTargets = (id: number): number[] => graph.contentTargets(id).filter((to) => thin[to]);
  const inDegree = new Int32Array(graph.size);
  const linking: number[] = [];
  for (const id of graph.pages.keys()) {
    const targets = thin[id] ? thinTargets(id) : [];
    for (const to of targets) inDegree[to] = (inDegree[to] ?? 0) + 1;
    if (targets.length >= MIN_INTERNAL_LINKS) linking.push(id);
    if (id % IDS_PER_STEP === 0) yield;
  }
  // One incoming link may come from outside the group, from the page on which the crawl found it.
  const members = linking.filter(
    (id) => (inDegree[id] ?? 0) >= MIN_INTERNAL_LINKS - 1 && graph.pages.get(id)?.depth !== 0,
  );
  return (yield* reachableGroups(new Set(members), thinTargets)).filter((group) => group.length >= MIN_PAGES);
}

/** The commonest shared anchor text, if most of a group's links use keywords that lead to several of its pages. */
function* sharedAnchorText(store: LinkAnalysisStore, ids: number[]): Steps<string | undefined> {
  const members = new Set(ids);
  const samples = ids.filter((_, at) => at % Math.ceil(ids.length / MAX_SAMPLED_PAGES) === 0);
  const titles = new Set((yield* awaited(store.sketches(samples))).flatMap(({ title }) => keywordsOf(title)));
  const anchors = new Map<string, { text: string; targets: Set<number>; links: number }>();
  let links = 0;
  for (const id of samples) {
    for (const { from, text, chrome } of yield* awaited(store.linksTo(id, MAX_ANCHOR_LINKS))) {
      if (chrome || !members.has(from)) continue;
      links++;
      const [line = ''] = text.split('\n');
      const keywords = keywordsOf(line);
      // "Read more" leads to many pages too, but is not what any of them wants to be found by.
      if (!isKeywordAnchor(line) || !keywords.some((stem) => titles.has(stem))) continue;
      const anchor = anchors.get(keywords.join(' ')) ?? { text: line, targets: new Set(), links: 0 };
      anchors.set(keywords.join(' '), anchor);
      anchor.targets.add(id);
      anchor.links++;
    }
  }
  const shared = [...anchors.values()].filter(({ targets }) => targets.size >= MIN_TARGETS_PER_ANCHOR);
  if (shared.reduce((sum, anchor) => sum + anchor.links, 0) <= MIN_SHARED_ANCHOR_SHARE * links) return undefined;
  return shared.sort((a, b) => b.links - a.links)[0]?.text;
}

export function* findCliques(store: LinkAnalysisStore, graph: LinkGraph): Steps<{ ids: number[]; words: string }[]> {
  const cliques = [];
  for (const ids of yield* interlinkedGroups(graph)) {
    const words = yield* sharedAnchorText(store, ids);
    if (words !== undefined) cliques.push({ ids, words });
  }
  return cliques;
}

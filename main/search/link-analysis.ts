import { anchorKeys, MAX_ANCHOR_LINKS } from './graph/anchors.ts';
import { LinkGraph } from './graph/link-graph.ts';
import { pageRanks } from './graph/page-rank.ts';
import { take, type IncomingLink, type LinkAnalysisStore, type Steps } from './graph/storage.ts';
import { findSchemes } from './spam/schemes.ts';

const ANCHOR_BATCH = 100;
const MOST_ALIASES = 20;
const QUIET_MS = 5000;

/** Surveys grow rarer as the crawl grows, so that all of them together cost a few times the last one. */
export function isLinkAnalysisDue(changes: number, surveyedPages: number, msSinceLast: number): boolean {
  if (changes === 0 || msSinceLast < QUIET_MS) return false;
  return changes >= surveyedPages / 2 || msSinceLast >= QUIET_MS + 10 * surveyedPages;
}

function* judgeSpam(store: LinkAnalysisStore, graph: LinkGraph, changed: number[]): Steps {
  const found = yield* findSchemes(store, graph);
  for (const page of graph.pages.values()) {
    const signals = found.get(page.id) ?? [];
    if ((page.ownSpam || signals.length > 0) && !page.overruled) graph.mute[page.id] = 1;
    if (JSON.stringify(signals) === (page.signals ?? '[]')) continue;
    yield* take(store.saveSignals(page.id, signals));
    changed.push(page.id);
  }
}

function* renewAnchors(store: LinkAnalysisStore, graph: LinkGraph, changed: number[]): Steps {
  const due = new Uint8Array(graph.size);
  for (const id of changed) {
    due[graph.resolve(id)] = 1;
    graph.eachLink(id, (to) => (due[to] = 1));
  }
  let batch: { id: number; keys: string }[] = [];
  for (const id of graph.pages.keys()) {
    if (!due[id]) continue;
    const links: IncomingLink[] = [];
    for (const alias of [id, ...(graph.aliasesOf.get(id) ?? []).slice(0, MOST_ALIASES)]) {
      if (links.length >= MAX_ANCHOR_LINKS) break;
      const found = yield* take(store.linksTo(alias, MAX_ANCHOR_LINKS - links.length));
      links.push(...found.filter(({ from }) => from !== id && !graph.mute[from]));
    }
    batch.push({ id, keys: anchorKeys(links) });
    if (batch.length < ANCHOR_BATCH) continue;
    yield* take(store.saveAnchors(batch));
    batch = [];
  }
  yield* take(store.saveAnchors(batch));
}

/** Works out all that follows from many pages: spam across pages, PageRank and anchor text. Returns how many pages there are. */
export function* analyseLinks(store: LinkAnalysisStore): Steps<number> {
  const { lastId, changed } = yield* take(store.begin());
  const graph = yield* LinkGraph.read(store, lastId);
  yield* judgeSpam(store, graph, changed);
  yield* take(store.saveRanks(yield* pageRanks(graph)));
  yield* renewAnchors(store, graph, changed);
  yield* take(store.finish());
  return graph.pages.size;
}

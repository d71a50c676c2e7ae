import { normalize } from './analysis/characters.ts';
import { LinkGraph } from './graph/link-graph.ts';
import { pageRanks } from './graph/page-rank.ts';
import {
  awaited,
  IDS_PER_STEP,
  MAX_ANCHOR_LINKS,
  type IncomingLink,
  type LinkAnalysisStore,
  type Steps,
} from './graph/storage.ts';
import { exactTermsOf } from './index/exact-match.ts';
import { Field } from './index/keys.ts';
import { TermCounter } from './index/term-counter.ts';
import { resetDictionaryIfFull } from './index/term-dictionary.ts';
import { tokenize } from './index/tokenize.ts';
import { findLinkSpam } from './spam/link-spam.ts';

const ANCHOR_BATCH_PAGES = 100;
/** Links to a page's further copies and redirects add no anchor text. */
const MAX_ALIASES = 20;
/** For a link in a menu or footer, against 1 for a link in the text. */
const CHROME_WEIGHT = 0.4;
const MIN_INTERVAL_MS = 5000;
const INTERVAL_MS_PER_PAGE = 10;

/** Due after a long wait, or when as many pages have changed as it had: all runs together then cost twice the last. */
export function isLinkAnalysisDue(changes: number, analysedPages: number, msSinceLast: number): boolean {
  if (changes === 0 || msSinceLast < MIN_INTERVAL_MS) return false;
  return changes >= analysedPages || msSinceLast >= MIN_INTERVAL_MS + INTERVAL_MS_PER_PAGE * analysedPages;
}

/** Takes the links of spam out of the graph, and adds the pages whose signals changed to `changed`. */
function* updateSpamSignals(store: LinkAnalysisStore, graph: LinkGraph, changed: number[]): Steps {
  const found = yield* findLinkSpam(store, graph);
  for (const page of graph.pages.values()) {
    if (page.id % IDS_PER_STEP === 0) yield;
    const signals = found.get(page.id) ?? [];
    if ((page.ownSpam || signals.length > 0) && !page.overruled) graph.ignored[page.id] = 1;
    if (JSON.stringify(signals) === (page.signals ?? '[]')) continue;
    yield* awaited(store.saveSignals(page.id, signals));
    changed.push(page.id);
  }
}

/** The index keys of a page's incoming anchor text. */
function anchorKeys(links: readonly IncomingLink[]): string {
  const votes = new Map<string, number>();
  for (const { text, chrome } of links) {
    for (const line of text.split('\n')) votes.set(line, (votes.get(line) ?? 0) + (chrome ? CHROME_WEIGHT : 1));
  }
  resetDictionaryIfFull();
  const counter = new TermCounter();
  for (const [line, count] of votes) {
    const text = normalize(line);
    // A menu repeats one wording on every page; many wordings say more than that does.
    const weight = count > 1 ? Math.sqrt(count) : count;
    const tokenized = tokenize(text);
    counter.addText(tokenized, weight, Field.anchor);
    counter.addExactTerms(exactTermsOf(text, tokenized.terms), weight, Field.anchor);
  }
  return counter.toString();
}

/** Indexes anew the anchor text of the changed pages, and of the pages that they link to. */
function* updateAnchorText(store: LinkAnalysisStore, graph: LinkGraph, changed: number[]): Steps {
  const due = new Uint8Array(graph.size);
  for (const id of changed) {
    due[graph.resolve(id)] = 1;
    graph.eachLink(id, (to) => (due[to] = 1));
    if (id % IDS_PER_STEP === 0) yield;
  }
  const batch: { id: number; keys: string }[] = [];
  for (const id of graph.pages.keys()) {
    if (!due[id]) continue;
    const links: IncomingLink[] = [];
    for (const alias of [id, ...(graph.aliasesOf.get(id) ?? []).slice(0, MAX_ALIASES)]) {
      if (links.length >= MAX_ANCHOR_LINKS) break;
      const found = yield* awaited(store.linksTo(alias, MAX_ANCHOR_LINKS - links.length));
      links.push(...found.filter(({ from }) => from !== id && !graph.ignored[from]));
    }
    batch.push({ id, keys: anchorKeys(links) });
    if (batch.length >= ANCHOR_BATCH_PAGES) yield* awaited(store.saveAnchors(batch.splice(0)));
  }
  yield* awaited(store.saveAnchors(batch));
}

/** Works out what follows from the link graph: link spam, PageRank and anchor text. Returns how many pages there are. */
export function* analyseLinks(store: LinkAnalysisStore): Steps<number> {
  const { lastId, changed } = yield* awaited(store.begin());
  const graph = yield* LinkGraph.read(store, lastId);
  yield* updateSpamSignals(store, graph, changed);
  yield* awaited(store.saveRanks(yield* pageRanks(graph)));
  yield* updateAnchorText(store, graph, changed);
  yield* awaited(store.finish());
  return graph.pages.size;
}

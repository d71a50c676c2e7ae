import { termsOf, type Term } from '../analysis/words.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { awaited, MAX_ANCHOR_LINKS, type IncomingLink, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { urlWords } from '../index/exact-match.ts';
import { resemble } from '../index/sketch.ts';
import { unpackText } from '../index/stored-text.ts';
import { isKeywordAnchor, isNavigationAnchor } from './anchor-text.ts';
import { MIN_SUPPORTERS, proseWords, type SupportGroup } from './support-groups.ts';

/** Fewer words make no sketch worth comparing. */
const MIN_WORDS = 12;
/** A doorway offers hardly a way on but its target. */
const MAX_OUTGOING_LINKS = 3;
/** Lower than for near copies, since each doorway has its own town or product filled in. */
const MIN_SIMILARITY = 0.7;
/** These three bound the work for one target. */
const MAX_TEMPLATES = 20;
const MAX_SAMPLED_PAGES = 12;
const SKETCHES_PER_READ = 500;

interface Template {
  /** Translations of one page are not doorways. */
  language: string | null;
  sketch: Uint8Array;
  ids: number[];
  /** A page for each title. Figures are left out: numbered pages of one listing are not aimed at different queries. */
  titles: Map<string, number>;
}

/** Whether each title's own words are in its text: "Plumber in York" says "York". A half-done translation's aren't. */
function* isFilledIn(store: LinkAnalysisStore, { titles }: Template): Steps<boolean> {
  const samples = [...titles].slice(0, MAX_SAMPLED_PAGES).map(([title, id]) => ({ id, words: termsOf(title) }));
  const used = new Set<string>();
  const fileNames = new Set<string>();
  let filled = 0;
  for (const { id, words } of samples) {
    const isOwn = ({ stem }: Term): boolean =>
      samples.filter((other) => other.words.some((word) => word.stem === stem)).length <= samples.length / 2;
    const own = new Set(words.filter(isOwn).map(({ stem }) => stem));
    const packed = yield* awaited(store.packedText(id));
    const lines = packed ? unpackText(packed).content.split('\n').map(termsOf) : [];
    // A line that is hardly longer than the title is a heading that repeats it.
    const prose = lines.filter((line) => line.length > words.length + 2).flat();
    // Each page must bring a word of its own: one that the pages before it did not use.
    const stems = new Set(prose.map(({ stem }) => stem));
    const hasOwnWord = [...own].some((stem) => stems.has(stem) && !used.has(stem));
    for (const stem of stems) used.add(stem);
    const url = yield* awaited(store.urlOf(id));
    const { all, last } = urlWords(url);
    // One file name under folders that the titles do not name: the versions or translations of one page.
    const isVersion = fileNames.has(last) && !url.includes('?') && !termsOf(all).some(({ stem }) => own.has(stem));
    fileNames.add(last);
    if ((!packed || hasOwnWord) && !isVersion) filled++;
  }
  return filled >= samples.length / 2;
}

/** Groups of a target's supporters that have one text under many titles, and lead hardly anywhere else. */
export function* findDoorways(store: LinkAnalysisStore, graph: LinkGraph, group: SupportGroup): Steps<number[][]> {
  const members = new Set(group.supporters.map((page) => page.id));
  const outgoingLinks = (id: number): number => {
    let count = 0;
    graph.eachLink(id, (to, chrome) => chrome || members.has(to) || count++);
    return count;
  };
  const ids = group.supporters
    .filter((page) => proseWords(page) >= MIN_WORDS && outgoingLinks(page.id) <= MAX_OUTGOING_LINKS)
    .map(({ id }) => id);
  if (ids.length < MIN_SUPPORTERS) return [];

  // Honest pages from one template also lead somewhere: to the home page, or to the terms of use.
  const links = (yield* awaited(store.linksTo(group.target, MAX_ANCHOR_LINKS))).filter(({ from }) => members.has(from));
  const isRoot = graph.pages.get(group.target)?.depth === 0;
  const isNavigation = ({ text }: IncomingLink): boolean =>
    isNavigationAnchor(text) || (isRoot && !isKeywordAnchor(text));
  if (links.filter(isNavigation).length > links.length / 2) return [];

  let templates: Template[] = [];
  for (let at = 0; at < ids.length; at += SKETCHES_PER_READ) {
    const pages = yield* awaited(store.sketches(ids.slice(at, at + SKETCHES_PER_READ)));
    for (const { id, title, language, sketch } of pages) {
      let template = templates.find((one) => one.language === language && resemble(one.sketch, sketch, MIN_SIMILARITY));
      if (!template) {
        if (templates.length >= MAX_TEMPLATES) templates = templates.filter((known) => known.ids.length > 1);
        if (templates.length >= MAX_TEMPLATES) continue;
        templates.push((template = { language, sketch, ids: [], titles: new Map() }));
      }
      template.ids.push(id);
      template.titles.set(title.replace(/\d+/g, ''), id);
    }
  }
  const groups: number[][] = [];
  for (const template of templates) {
    if (template.titles.size >= MIN_SUPPORTERS && (yield* isFilledIn(store, template))) groups.push(template.ids);
  }
  return groups;
}

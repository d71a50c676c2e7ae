import type { Term } from '../analysis/terms.ts';
import { termsOf } from '../analysis/words.ts';
import { MAX_ANCHOR_LINKS } from '../graph/anchors.ts';
import type { LinkGraph } from '../graph/link-graph.ts';
import { take, type IncomingLink, type LinkAnalysisStore, type Steps } from '../graph/storage.ts';
import { urlWords } from '../index/names.ts';
import { resemble } from '../index/sketch.ts';
import { unpackText } from '../index/stored-text.ts';
import { LEAST_FEEDERS, proseOf, type Funnel } from './funnels.ts';
import { isHousekeeping, isPitch } from './pitch.ts';

const LEAST_WORDS = 12;
const MOST_EXITS = 3;
const ALIKE = 0.7;
const MOST_TEMPLATES = 20;
const SAMPLES = 12;
const BATCH = 500;

interface Template {
  /** Translations of one page are not doorways. */
  language: string | null;
  sketch: Uint8Array;
  ids: number[];
  /** A page for each title. Figures are left out: numbered pages of one listing are not aimed at different queries. */
  titles: Map<string, number>;
}

/** Whether the words in which the titles differ are also worked into the text, as they are not in a half-done translation. */
function* isFilledIn(store: LinkAnalysisStore, { titles }: Template): Steps<boolean> {
  const samples = [...titles].slice(0, SAMPLES).map(([title, id]) => ({ id, words: termsOf(title) }));
  const used = new Set<string>();
  const fileNames = new Set<string>();
  let filled = 0;
  for (const { id, words } of samples) {
    const isOwn = ({ stem }: Term): boolean =>
      samples.filter((other) => other.words.some((word) => word.stem === stem)).length <= samples.length / 2;
    const own = new Set(words.filter(isOwn).map(({ stem }) => stem));
    const packed = yield* take(store.packedText(id));
    const lines = packed ? unpackText(packed).content.split('\n').map(termsOf) : [];
    const prose = lines.filter((line) => line.length > words.length + 2).flat();
    // Each page must bring a word of its own: one that the pages before it did not use.
    const stems = new Set(prose.map(({ stem }) => stem));
    const worked = [...own].some((stem) => stems.has(stem) && !used.has(stem));
    for (const stem of stems) used.add(stem);
    const url = yield* take(store.urlOf(id));
    const { all, last } = urlWords(url);
    // One file name under folders that the titles do not name: the versions or translations of one page.
    const isVersion = fileNames.has(last) && !url.includes('?') && !termsOf(all).some(({ stem }) => own.has(stem));
    fileNames.add(last);
    if ((!packed || worked) && !isVersion) filled++;
  }
  return filled >= samples.length / 2;
}

/** Groups of a funnel's pages that have one text under many titles, and offer hardly another way on. */
export function* findDoorways(
  store: LinkAnalysisStore,
  graph: LinkGraph,
  { target, feeders }: Funnel,
): Steps<number[][]> {
  const fellows = new Set(feeders.map((page) => page.id));
  const exits = (id: number): number => {
    let count = 0;
    graph.eachLink(id, (to, chrome) => chrome || fellows.has(to) || count++);
    return count;
  };
  const ids = feeders
    .filter((page) => proseOf(page) >= LEAST_WORDS && exits(page.id) <= MOST_EXITS)
    .map(({ id }) => id);
  if (ids.length < LEAST_FEEDERS) return [];

  // Honest pages from one template also lead somewhere: home, or to the terms of use.
  const links = (yield* take(store.linksTo(target, MAX_ANCHOR_LINKS))).filter(({ from }) => fellows.has(from));
  const isRoot = graph.pages.get(target)?.depth === 0;
  const isHomeward = ({ text }: IncomingLink): boolean => isHousekeeping(text) || (isRoot && !isPitch(text));
  if (links.filter(isHomeward).length > links.length / 2) return [];

  let templates: Template[] = [];
  for (let at = 0; at < ids.length; at += BATCH) {
    for (const { id, title, language, sketch } of yield* take(store.sketches(ids.slice(at, at + BATCH)))) {
      let template = templates.find((known) => known.language === language && resemble(known.sketch, sketch, ALIKE));
      if (!template) {
        if (templates.length >= MOST_TEMPLATES) templates = templates.filter((known) => known.ids.length > 1);
        if (templates.length >= MOST_TEMPLATES) continue;
        templates.push((template = { language, sketch, ids: [], titles: new Map() }));
      }
      template.ids.push(id);
      template.titles.set(title.replace(/\d+/g, ''), id);
    }
  }
  const groups: number[][] = [];
  for (const template of templates) {
    if (template.titles.size >= LEAST_FEEDERS && (yield* isFilledIn(store, template))) groups.push(template.ids);
  }
  return groups;
}

import type { LinkGraph } from '../graph/link-graph.ts';
import { take, type Steps, type SurveyStore } from '../graph/survey-store.ts';
import { resemblance } from '../index/sketch.ts';
import { LEAST_FEEDERS, proseOf, type Funnel } from './funnels.ts';

const LEAST_WORDS = 12;
const MOST_EXITS = 3;
const ALIKE = 0.7;
const MOST_TEMPLATES = 20;
const BATCH = 500;

interface Template {
  sketch: Uint8Array;
  ids: number[];
  /** Without figures: numbered pages of one listing are not aimed at different queries. */
  titles: Set<string>;
}

/** Groups of a funnel's pages that have one text under many titles, and offer hardly another way on. */
export function* findDoorways(store: SurveyStore, graph: LinkGraph, { feeders }: Funnel): Steps<number[][]> {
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

  let templates: Template[] = [];
  for (let at = 0; at < ids.length; at += BATCH) {
    for (const { id, title, sketch } of yield* take(store.likenesses(ids.slice(at, at + BATCH)))) {
      let template = templates.find((known) => resemblance(known.sketch, sketch) >= ALIKE);
      if (!template) {
        if (templates.length >= MOST_TEMPLATES) templates = templates.filter((known) => known.ids.length > 1);
        if (templates.length >= MOST_TEMPLATES) continue;
        templates.push((template = { sketch, ids: [], titles: new Set() }));
      }
      template.ids.push(id);
      template.titles.add(title.replace(/\d+/g, ''));
    }
  }
  return templates.filter(({ titles }) => titles.size >= LEAST_FEEDERS).map((template) => template.ids);
}

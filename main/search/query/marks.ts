import { hitFinder, phraseFinder, type Hit, type HitFinder } from './hits.ts';
import { queryTerm, type Query } from './query.ts';

export type Mark = [start: number, end: number];

/** Finds what to highlight: whole phrases and identifiers, not their parts where those stand alone. */
export function markFinder(query: Query): HitFinder {
  const atoms = query.clauses.flat();
  const terms = atoms.flatMap((atom) => (atom.phrase ? [] : atom.required));
  const others = terms.flatMap(({ term }) => query.spellings.get(term.stem)?.flat() ?? []);
  const finders = [
    hitFinder([...terms, ...others.map((term) => queryTerm(term))]),
    ...atoms.flatMap(({ phrase, parts, wording, splits }) =>
      phrase ? phraseFinder(parts) : ((wording ?? splits)?.find ?? []),
    ),
  ];
  return (text) => finders.flatMap((find) => find(text)).sort((a, b) => a.start - b.start);
}

/** Joins hits that touch or overlap. */
export function marksOf(hits: readonly Hit[]): Mark[] {
  const marks: Mark[] = [];
  for (const { start, end } of hits) {
    const last = marks.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else marks.push([start, end]);
  }
  return marks;
}

import { hitFinder, type Hit } from '../query/hits.ts';
import { nameOf, wantedTerms, type Query } from '../query/query.ts';
import { byRank, type Candidate } from './candidates.ts';
import { withTexts } from './load.ts';
import { bestPassage } from './passage.ts';
import type { Statistics } from './scores.ts';
import { RANKING } from './settings.ts';

/** This many of the best pages are read for closeness, or fewer if they have this many words between them. */
const MOST_PAGES = 30;
const MOST_WORDS = 300_000;
/** In characters: room for a stop word or a particle, and about a sentence. */
const NEXT_TO = 5;
const SENTENCE = 160;

/** Terms that follow each other in the query, with the weight of each pair. The weights add up to 1. */
function pairsOf(query: Query, shares: Statistics['shares']): Map<string, number> {
  const pairs = new Map<string, number>();
  let before: string[] = [];
  for (const clause of query.clauses) {
    const ends: string[] = [];
    for (const atom of clause) {
      let previous = before;
      for (const name of atom.required.map(nameOf)) {
        for (const first of previous) {
          pairs.set(`${first} ${name}`, Math.min(shares.get(first) ?? 0, shares.get(name) ?? 0));
        }
        previous = [name];
      }
      ends.push(...previous);
    }
    before = ends;
  }
  const total = [...pairs.values()].reduce((a, b) => a + b, 0) || 1;
  return new Map([...pairs].map(([pair, weight]) => [pair, weight / total]));
}

function adjacency(hits: Hit[], pairs: Map<string, number>): number {
  const counts = new Map<string, number>();
  hits.forEach((first, at) => {
    for (let next = at + 1, hit; (hit = hits[next]) && hit.start <= first.end + NEXT_TO; next++) {
      const pair = `${first.name} ${hit.name}`;
      if (pairs.has(pair)) counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  });
  return [...counts].reduce((sum, [pair, count]) => sum + ((pairs.get(pair) ?? 0) * count) / (count + 1), 0);
}

/** Gives the best pages points for having the words side by side and in one sentence, and orders them anew. */
export async function addCloseness(
  query: Query,
  { shares }: Statistics,
  candidates: Candidate[],
): Promise<Candidate[]> {
  const pairs = pairsOf(query, shares);
  if (pairs.size === 0) return candidates;
  let words = 0;
  const best = candidates.slice(0, MOST_PAGES).filter(({ page }) => (words += page.length) - page.length < MOST_WORDS);
  const find = hitFinder(wantedTerms(query));
  await withTexts(best, (candidate) => {
    const hits = find(`${candidate.details?.title ?? ''}\n${candidate.text?.content ?? ''}`);
    const together = bestPassage(hits, SENTENCE, (name) => shares.get(name) ?? 0)?.weight ?? 0;
    candidate.closeness = (RANKING.points.closeness * (adjacency(hits, pairs) + together)) / 2;
  });
  return [...best.sort(byRank), ...candidates.slice(best.length)];
}

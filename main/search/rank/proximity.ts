import { bestPassage, hitFinder, type Hit } from '../query/hits.ts';
import { scoredTerms, termName, type Query } from '../query/query.ts';
import { byRank, withTexts, type Candidate } from './candidates.ts';
import { summingToOne, type Statistics } from './scores.ts';
import { RANKING } from './settings.ts';

/** The index has no positions, so proximity reads the text: of this many top pages, and this many words in all. */
const MAX_PAGES = 30;
const MAX_WORDS = 300_000;
/** Two hits are still adjacent with a stop word or a particle between them. */
const MAX_GAP_CHARS = 5;
const SENTENCE_CHARS = 160;

/** Terms that follow each other in the query, with the weight of each pair. The weights add up to 1. */
function adjacentPairs(query: Query, termWeights: Map<string, number>): Map<string, number> {
  const pairs = new Map<string, number>();
  let before: string[] = [];
  for (const clause of query.clauses) {
    const ends: string[] = [];
    for (const atom of clause) {
      let previous = before;
      for (const name of atom.required.map(termName)) {
        for (const first of previous) {
          pairs.set(`${first} ${name}`, Math.min(termWeights.get(first) ?? 0, termWeights.get(name) ?? 0));
        }
        previous = [name];
      }
      ends.push(...previous);
    }
    before = ends;
  }
  return summingToOne(pairs);
}

function adjacency(hits: Hit[], pairs: Map<string, number>): number {
  const counts = new Map<string, number>();
  hits.forEach((first, at) => {
    for (let next = at + 1, hit; (hit = hits[next]) && hit.start <= first.end + MAX_GAP_CHARS; next++) {
      const pair = `${first.name} ${hit.name}`;
      if (pairs.has(pair)) counts.set(pair, (counts.get(pair) ?? 0) + 1);
    }
  });
  return [...counts].reduce((sum, [pair, count]) => sum + ((pairs.get(pair) ?? 0) * count) / (count + 1), 0);
}

/** Gives the best pages points for having the words side by side and in one sentence, and orders them anew. */
export async function addProximity(query: Query, { termWeights }: Statistics, all: Candidate[]): Promise<Candidate[]> {
  const pairs = adjacentPairs(query, termWeights);
  if (pairs.size === 0) return all;
  let words = 0;
  const best = all.slice(0, MAX_PAGES).filter(({ page }) => (words += page.length) - page.length < MAX_WORDS);
  const find = hitFinder(scoredTerms(query));
  await withTexts(best, (candidate) => {
    const hits = find(`${candidate.details?.title ?? ''}\n${candidate.text?.content ?? ''}`);
    const together = bestPassage(hits, SENTENCE_CHARS, (name) => termWeights.get(name) ?? 0)?.weight ?? 0;
    candidate.proximity = (RANKING.points.proximity * (adjacency(hits, pairs) + together)) / 2;
  });
  return [...best.sort(byRank), ...all.slice(best.length)];
}

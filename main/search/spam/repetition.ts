import { formOf, hashOf, hasTrait, Trait, type TermIds } from '../index/lexicon.ts';
import type { StemSet } from '../index/stem-set.ts';

/** The most repeated words of a text. */
export interface Repetition {
  words: string;
  times: number;
  /** How many different words they are. */
  distinct: number;
  /** They are syllables, each of which says about half as much as a word. */
  dense: boolean;
  /** Of all the text's words, from 0 to 1. */
  share: number;
}

const TOP_WORDS = 4;

/** Counts only words that occur `least` times, and with `among` only those. */
export function repetitionIn(terms: TermIds, least: number, among?: StemSet, most = TOP_WORDS): Repetition {
  const counts = new Map<number, { term: number; times: number }>();
  for (const term of terms) {
    if (!hasTrait(term, Trait.keyword) || among?.has(hashOf(term)) === false) continue;
    const count = counts.get(hashOf(term));
    if (count) count.times++;
    else counts.set(hashOf(term), { term, times: 1 });
  }
  const repeated = [...counts.values()].filter(({ times }) => times >= least);
  const dense = repeated.every(({ term }) => hasTrait(term, Trait.dense));
  const top = repeated.toSorted((a, b) => b.times - a.times).slice(0, dense ? 2 * most : most);
  const times = top.reduce((sum, count) => sum + count.times, 0);
  const words = repeated.filter((count) => top.includes(count)).map(({ term }) => formOf(term));
  const share = times / Math.max(terms.length, 1);
  return { words: words.join(dense ? '' : ', '), times, distinct: top.length, dense, share };
}

const buckets = new Uint16Array(256);

/** Never fewer than `repetitionIn` would count, and far quicker: nearly all honest writing stops here. */
export function repeatsAtMost(terms: TermIds, from: number, to: number, least: number): number {
  buckets.fill(0);
  let repeats = 0;
  for (let at = from; at < to; at++) {
    const term = terms[at] ?? 0;
    if (!hasTrait(term, Trait.keyword)) continue;
    const bucket = hashOf(term) & 255;
    const count = (buckets[bucket] = (buckets[bucket] ?? 0) + 1);
    if (count >= least) repeats += count === least ? count : 1;
  }
  return repeats;
}

const MOST_LISTED_WORDS = 20;

/** A list of keywords said over and over. Unlike a refrain, it has no sentences. */
export function loopIn(terms: TermIds, text: string): Repetition | undefined {
  const found = repetitionIn(terms, 5, undefined, MOST_LISTED_WORDS);
  return found.share >= 0.8 && text.split(/[.!?](?:\s|$)|。/).length <= 2 ? found : undefined;
}

export const looksLikeCode = (text: string): boolean => /[=(){}<>;]/.test(text);

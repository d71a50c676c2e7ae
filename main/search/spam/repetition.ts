import { formOf, hasFlag, hashOf, TermFlag, type StemSet, type TermIds } from '../index/term-dictionary.ts';

/** The most repeated words of a text. */
export interface Repetition {
  words: string;
  times: number;
  /** How many different words they are. */
  distinct: number;
  /** They are syllables, each of which says about half as much as a word. */
  unspaced: boolean;
  /** Of all the text's words, from 0 to 1. */
  share: number;
}

/** Stuffing aims at a phrase of a few words. Twice as many syllables are counted. */
const TOP_WORDS = 4;

/** Counts only the keywords that occur `minRepeats` times, and with `among` only those. */
export function repetitionIn(terms: TermIds, minRepeats: number, among?: StemSet, topWords = TOP_WORDS): Repetition {
  const counts = new Map<number, { term: number; times: number }>();
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    if (!hasFlag(term, TermFlag.keyword) || among?.has(hashOf(term)) === false) continue;
    const count = counts.get(hashOf(term));
    if (count) count.times++;
    else counts.set(hashOf(term), { term, times: 1 });
  }
  const repeated = [...counts.values()].filter(({ times }) => times >= minRepeats);
  const unspaced = repeated.every(({ term }) => hasFlag(term, TermFlag.unspaced));
  const top = repeated.toSorted((a, b) => b.times - a.times).slice(0, unspaced ? 2 * topWords : topWords);
  const times = top.reduce((sum, count) => sum + count.times, 0);
  const words = repeated.filter((count) => top.includes(count)).map(({ term }) => formOf(term));
  const share = times / Math.max(terms.length, 1);
  return { words: words.join(unspaced ? '' : ', '), times, distinct: top.length, unspaced, share };
}

const buckets = new Uint16Array(256);

/** Never fewer than `repetitionIn` would count, and far quicker: nearly all honest writing stops here. */
export function repeatsUpperBound(terms: TermIds, from: number, to: number, minRepeats: number): number {
  buckets.fill(0);
  let repeats = 0;
  for (let at = from; at < to; at++) {
    const term = terms[at] ?? 0;
    if (!hasFlag(term, TermFlag.keyword)) continue;
    const bucket = hashOf(term) & 255;
    const count = (buckets[bucket] = (buckets[bucket] ?? 0) + 1);
    if (count >= minRepeats) repeats += count === minRepeats ? count : 1;
  }
  return repeats;
}

/** A list of up to 20 keywords, pasted five times or more, with hardly anything else. */
const LOOP = { maxWords: 20, minRepeats: 5, minShare: 0.8 };

/** A list of keywords said over and over. Unlike a song's refrain, it has no sentences. */
export function keywordLoopIn(terms: TermIds, text: string): Repetition | undefined {
  const found = repetitionIn(terms, LOOP.minRepeats, undefined, LOOP.maxWords);
  return found.share >= LOOP.minShare && text.split(/[.!?](?:\s|$)|。/).length <= 2 ? found : undefined;
}

export const looksLikeCode = (text: string): boolean => /[=(){}<>;]/.test(text);

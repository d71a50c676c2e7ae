import { termsIn, type Block } from '../index/blocks.ts';
import { formOf, hashOf, hasTrait, Trait, type TermIds } from '../index/lexicon.ts';
import type { StemSet } from '../index/stem-set.ts';
import type { SpamSignal } from './signal.ts';

/** The most repeated words of a text. */
export interface Repetition {
  words: string;
  times: number;
  /** Of all the text's words, from 0 to 1. */
  share: number;
}

const TOP_WORDS = 4;
const LEAST_REPEATS = 8;
const LEAST_TIMES = 20;
const LEAST_PASSAGE = 24;
/** Longer blocks are judged a piece at a time, so that padding cannot dilute them. */
const PASSAGE = 120;
/** The shares at which the top words are too many. A terse manual page reaches 0.4 with its own name. */
const TOO_MANY = { passageOnTopic: 0.5, anyPassage: 0.7, paragraphs: 0.3, page: 0.5 };

export function repetitionIn(terms: TermIds, least: number, among?: StemSet): Repetition {
  const counts = new Map<number, { term: number; times: number }>();
  for (const term of terms) {
    if (!hasTrait(term, Trait.keyword) || among?.has(hashOf(term)) === false) continue;
    const count = counts.get(hashOf(term));
    if (count) count.times++;
    else counts.set(hashOf(term), { term, times: 1 });
  }
  const repeated = [...counts.values()].filter(({ times }) => times >= least);
  // A syllable says about half as much as a word.
  const dense = repeated.every(({ term }) => hasTrait(term, Trait.dense));
  const top = repeated.toSorted((a, b) => b.times - a.times).slice(0, dense ? 2 * TOP_WORDS : TOP_WORDS);
  const times = top.reduce((sum, count) => sum + count.times, 0);
  const words = repeated.filter((count) => top.includes(count)).map(({ term }) => formOf(term));
  return { words: words.join(dense ? '' : ', '), times, share: times / Math.max(terms.length, 1) };
}

/** Code, tables and diagrams repeat words for honest reasons, and give themselves away by their signs and figures. */
function isProse({ text, terms }: Block): boolean {
  return (text.match(/[_=(){}[\]<>|;:"'/\\*+#$@]|--|\w\.\w|\d+/g)?.length ?? 0) < 0.2 * terms.length;
}

const buckets = new Uint8Array(256);

/** Never fewer than `repetitionIn` would count, and far quicker: nearly all honest writing stops here. */
function repeatsAtMost(terms: TermIds, from: number, to: number): number {
  buckets.fill(0);
  let repeats = 0;
  for (let at = from; at < to; at++) {
    const term = terms[at] ?? 0;
    if (!hasTrait(term, Trait.keyword)) continue;
    const bucket = hashOf(term) & 255;
    const count = (buckets[bucket] = (buckets[bucket] ?? 0) + 1);
    if (count >= LEAST_REPEATS) repeats += count === LEAST_REPEATS ? count : 1;
  }
  return repeats;
}

function stuffedPassage(block: Block, targets: StemSet): Repetition | undefined {
  for (let at = 0; at + LEAST_PASSAGE <= block.terms.length; at += PASSAGE) {
    const end = Math.min(at + PASSAGE, block.terms.length);
    if (repeatsAtMost(block.terms, at, end) < TOO_MANY.passageOnTopic * (end - at)) continue;
    if (!isProse(block)) return undefined;
    const passage = block.terms.subarray(at, end);
    const found = repetitionIn(passage, LEAST_REPEATS);
    const onTopic = repetitionIn(passage, LEAST_REPEATS, targets).times > 0;
    if (found.share >= (onTopic ? TOO_MANY.passageOnTopic : TOO_MANY.anyPassage)) return found;
  }
  return undefined;
}

function stuffedThroughout(blocks: Block[], targets: StemSet, tooMany: number): Repetition | undefined {
  let [words, aimed] = [0, 0];
  for (const { terms } of blocks) {
    words += terms.length;
    for (let at = 0; at < terms.length; at++) {
      const term = terms[at] ?? 0;
      if (targets.has(hashOf(term)) && hasTrait(term, Trait.keyword)) aimed++;
    }
  }
  if (aimed < Math.max(LEAST_TIMES, tooMany * words)) return undefined;
  const found = repetitionIn(termsIn(blocks.filter(isProse)), LEAST_REPEATS, targets);
  return found.times >= LEAST_TIMES && found.share >= tooMany ? found : undefined;
}

/**
 * Words repeated far beyond what writing needs: in one passage, or throughout the page.
 * `targets` are the words by which the page wants to be found: its title and keywords.
 */
export function findStuffing(blocks: readonly Block[], targets: StemSet): SpamSignal | undefined {
  const written = blocks.filter((block) => !block.listing);
  const paragraphs = written.filter((block) => block.terms.length >= LEAST_PASSAGE);
  let found: Repetition | undefined;
  for (const block of paragraphs) found ??= stuffedPassage(block, targets);
  found ??=
    stuffedThroughout(paragraphs, targets, TOO_MANY.paragraphs) ?? stuffedThroughout(written, targets, TOO_MANY.page);
  if (!found) return undefined;
  return {
    kind: 'keyword-stuffing',
    facts: { words: found.words, times: found.times, percent: Math.round(100 * found.share) },
  };
}

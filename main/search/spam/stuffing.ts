import type { PageLink } from '../../model/link.ts';
import type { SpamSignal } from '../../model/search-document.ts';
import { normalize } from '../analysis/characters.ts';
import { countTerms, runsOf, termsIn, type Block } from '../index/blocks.ts';
import { hasFlag, hashOf, TermFlag, type StemSet, type TermIds } from '../index/term-dictionary.ts';
import { tokenize } from '../index/tokenize.ts';
import { keywordLoopIn, looksLikeCode, repeatsUpperBound, repetitionIn, type Repetition } from './repetition.ts';

// The numbers were fitted to bench/search/spam-site.ts, whose look-alikes must stay unlabelled.

/** How often a word must occur to count as repeated. It takes less in a title, and for the page's own keywords. */
const MIN_REPEATS = { anyWord: 8, phrase: 7, onTopic: 5, title: 4 };
/** The share of a text that its top words must make up. A terse manual page reaches 0.4 with its own name. */
const MIN_SHARE = { title: 0.6, phrase: 0.33, onTopic: 0.5, offTopic: 0.7, burst: 0.75, paragraphs: 0.3, page: 0.5 };
/** For the page as a whole, so that a stub of a few lines is not labelled. */
const MIN_PAGE_REPEATS = 20;
/** A shorter block is a caption or a cell. A longer one is judged in pieces, so that padding cannot dilute it. */
const MIN_PASSAGE_WORDS = 24;
const MAX_PASSAGE_WORDS = 120;
/** About as much text, in which a keyword list has no sentence. */
const MAX_PASSAGE_CHARS = 1200;
/** The sliding window that finds keywords cut into short lines, and its step. */
const BURST_WORDS = 40;
const BURST_STEP_WORDS = 4;
/** Code, tables and diagrams repeat words for honest reasons, and give themselves away by their signs and figures. */
const MAX_PROSE_SIGNS_PER_WORD = 0.2;
/** A real page may well have a few bare headings in a row, or link to one address a few times. */
const MIN_VARIATIONS = 7;
/** "Python" in every heading is a manual's subject. Stuffing repeats a phrase, which makes up half of the words. */
const MIN_REPEATED = { words: 2, syllables: 4, share: 0.5 };

function isProse({ text, terms }: Block): boolean {
  const signs = /[=(){}[\]<>;:"'/\\*+#$@]|--|\w[._]\w|\b(?!20\d\d\b)\d+/g;
  return (text.match(signs)?.length ?? 0) < MAX_PROSE_SIGNS_PER_WORD * terms.length;
}

function stuffedPassage(block: Block, keywords: StemSet): Repetition | undefined {
  let prose: boolean | undefined;
  for (let at = 0; at + MIN_PASSAGE_WORDS <= block.terms.length; at += MAX_PASSAGE_WORDS) {
    const end = Math.min(at + MAX_PASSAGE_WORDS, block.terms.length);
    if (repeatsUpperBound(block.terms, at, end, MIN_REPEATS.onTopic) < MIN_SHARE.phrase * (end - at)) continue;
    if (!(prose ??= isProse(block))) return undefined;
    const passage = block.terms.subarray(at, end);
    // A writer who must name one thing often may do so, but soon shortens a name of several words.
    const phrase = repetitionIn(passage, MIN_REPEATS.phrase, keywords);
    if (!phrase.unspaced && phrase.distinct >= 2 && phrase.share >= MIN_SHARE.phrase) return phrase;
    const found = repetitionIn(passage, MIN_REPEATS.anyWord);
    const onTopic = repetitionIn(passage, MIN_REPEATS.onTopic, keywords).times > 0;
    if (found.share >= (onTopic ? MIN_SHARE.onTopic : MIN_SHARE.offTopic)) return found;
    const loop = onTopic ? keywordLoopIn(passage, block.text.slice(0, MAX_PASSAGE_CHARS)) : undefined;
    if (loop) return loop;
  }
  return undefined;
}

function countKeywords({ terms }: Block, keywords: StemSet): number {
  let count = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    if (keywords.has(hashOf(term)) && hasFlag(term, TermFlag.keyword)) count++;
  }
  return count;
}

/** A window of hardly anything but the keywords, however it is cut into lines or list items. */
function stuffedBurst(blocks: Block[], keywords: StemSet): Repetition | undefined {
  if (countTerms(blocks) < BURST_WORDS) return undefined;
  const terms = termsIn(blocks);
  const keywordAt = (at: number): number => Number(keywords.has(hashOf(terms[at] ?? 0)));
  let inWindow = 0;
  for (let at = 0; at < terms.length; at++) {
    inWindow += keywordAt(at) - (at >= BURST_WORDS ? keywordAt(at - BURST_WORDS) : 0);
    if (at < BURST_WORDS - 1 || (at + 1) % BURST_STEP_WORDS !== 0 || inWindow < MIN_SHARE.burst * BURST_WORDS) continue;
    const found = repetitionIn(terms.subarray(at + 1 - BURST_WORDS, at + 1), MIN_REPEATS.anyWord, keywords);
    if (found.share >= MIN_SHARE.burst) return found;
  }
  return undefined;
}

function stuffedTitle({ terms }: Block): Repetition | undefined {
  const found = terms.length >= 2 * MIN_REPEATS.title ? repetitionIn(terms, MIN_REPEATS.title) : undefined;
  return found && found.share >= MIN_SHARE.title ? found : undefined;
}

/** Stuffing by variation: "cheap ferry tickets", "best ferry tickets", "local ferry tickets" and so on. */
function repeatedPhrase(terms: TermIds, keywords: StemSet): Repetition | undefined {
  const found = repetitionIn(terms, MIN_VARIATIONS, keywords);
  const isPhrase = found.distinct >= (found.unspaced ? MIN_REPEATED.syllables : MIN_REPEATED.words);
  return isPhrase && found.share >= MIN_REPEATED.share ? found : undefined;
}

/** Heading after heading with nothing beneath, each a variation on the title. Linked ones are the cards of a listing. */
function stuffedHeadings(blocks: readonly Block[], keywords: StemSet): Repetition | undefined {
  const runs = runsOf(blocks, ({ heading, linked, text }) => heading > 0 && !linked && !looksLikeCode(text));
  return runs.flatMap((run) => (run.length >= MIN_VARIATIONS && repeatedPhrase(termsIn(run), keywords)) || [])[0];
}

/** Many links to one address, each a variation on the title. A link's `text` has a line for each of its anchor texts. */
function stuffedLinks(links: readonly PageLink[], keywords: StemSet): Repetition | undefined {
  for (const { text } of links) {
    if (!text.includes('\n') || text.split('\n').length < MIN_VARIATIONS) continue;
    const found = repeatedPhrase(tokenize(normalize(text)).terms, keywords);
    if (found) return found;
  }
  return undefined;
}

/**
 * Words repeated far beyond what writing needs: in the title, in one passage, or throughout the page.
 * `keywords` are the words by which the page wants to be found: those of its title and its meta keywords.
 */
export function findStuffing(
  title: Block,
  blocks: readonly Block[],
  links: readonly PageLink[],
  keywords: StemSet,
): SpamSignal | undefined {
  // An index may name its subject in every link, so lists of links are spared.
  const written = blocks.filter((block) => !block.listing);
  const paragraphs = written.filter((block) => block.terms.length >= MIN_PASSAGE_WORDS);
  const counts = new Map<Block, number>();
  for (const block of blocks) {
    const count = countKeywords(block, keywords);
    if (count > 0) counts.set(block, count);
  }
  const isMostlyKeywords = (block: Block): boolean =>
    (counts.get(block) ?? 0) >= MIN_SHARE.burst * Math.min(BURST_WORDS, block.terms.length) &&
    !block.listing &&
    !looksLikeCode(block.text);
  const stuffedThroughout = (some: Block[], minShare: number): Repetition | undefined => {
    const times = some.reduce((sum, block) => sum + (counts.get(block) ?? 0), 0);
    if (times < Math.max(MIN_PAGE_REPEATS, minShare * countTerms(some))) return undefined;
    const found = repetitionIn(termsIn(some.filter(isProse)), MIN_REPEATS.anyWord, keywords);
    return found.times >= MIN_PAGE_REPEATS * (found.unspaced ? 2 : 1) && found.share >= minShare ? found : undefined;
  };

  let found = stuffedTitle(title);
  for (const block of paragraphs) found ??= stuffedPassage(block, keywords);
  for (const run of runsOf(blocks, isMostlyKeywords)) found ??= stuffedBurst(run, keywords);
  found ??= stuffedThroughout(paragraphs, MIN_SHARE.paragraphs) ?? stuffedThroughout(written, MIN_SHARE.page);
  found ??= stuffedHeadings(blocks, keywords) ?? stuffedLinks(links, keywords);
  if (!found) return undefined;
  const { words, share } = found;
  // Syllables are shown joined, so the count is of the whole.
  const times = found.unspaced ? Math.round(found.times / found.distinct) : found.times;
  return { kind: 'keyword-stuffing', facts: { words, times, percent: Math.round(100 * share) } };
}

import type { PageLink } from '../../model/link.ts';
import type { SpamSignal } from '../../model/search-document.ts';
import { runsOf, termsIn, type Block } from '../index/blocks.ts';
import { hashOf, hasTrait, Trait } from '../index/lexicon.ts';
import type { StemSet } from '../index/stem-set.ts';
import { echoingHeadings, echoingLinks } from './echoes.ts';
import { looksLikeCode, loopIn, repeatsAtMost, repetitionIn, type Repetition } from './repetition.ts';

const LEAST_REPEATS = 8;
const LEAST_REPEATS_IN_TITLE = 4;
const LEAST_REPEATS_OF_PHRASE = 7;
const LEAST_TIMES = 20;
const LEAST_PASSAGE = 24;
/** Longer blocks are judged a piece at a time, so that padding cannot dilute them. */
const PASSAGE = 120;
const BURST = 40;
/** The shares at which the top words are too many. A terse manual page reaches 0.4 with its own name. */
const TOO_MANY = {
  title: 0.6,
  phrase: 0.33,
  passageOnTopic: 0.5,
  anyPassage: 0.7,
  burst: 0.75,
  paragraphs: 0.3,
  page: 0.5,
};

/** Code, tables and diagrams repeat words for honest reasons, and give themselves away by their signs and figures. */
function isProse({ text, terms }: Block): boolean {
  const signs = /[=(){}[\]<>;:"'/\\*+#$@]|--|\w[._]\w|\b(?!20\d\d\b)\d+/g;
  return (text.match(signs)?.length ?? 0) < 0.2 * terms.length;
}

function stuffedPassage(block: Block, targets: StemSet): Repetition | undefined {
  let prose: boolean | undefined;
  for (let at = 0; at + LEAST_PASSAGE <= block.terms.length; at += PASSAGE) {
    const end = Math.min(at + PASSAGE, block.terms.length);
    if (repeatsAtMost(block.terms, at, end, 5) < TOO_MANY.phrase * (end - at)) continue;
    if (!(prose ??= isProse(block))) return undefined;
    const passage = block.terms.subarray(at, end);
    // A writer who must name one thing often may do so, but soon shortens a name of several words.
    const phrase = repetitionIn(passage, LEAST_REPEATS_OF_PHRASE, targets);
    if (!phrase.dense && phrase.distinct >= 2 && phrase.share >= TOO_MANY.phrase) return phrase;
    const found = repetitionIn(passage, LEAST_REPEATS);
    const onTopic = repetitionIn(passage, 5, targets).times > 0;
    if (found.share >= (onTopic ? TOO_MANY.passageOnTopic : TOO_MANY.anyPassage)) return found;
    const loop = onTopic ? loopIn(passage, block.text.slice(0, 10 * PASSAGE)) : undefined;
    if (loop) return loop;
  }
  return undefined;
}

/** How many of a block's words are targets. */
function aimedIn({ terms }: Block, targets: StemSet): number {
  let aimed = 0;
  for (let at = 0; at < terms.length; at++) {
    const term = terms[at] ?? 0;
    if (targets.has(hashOf(term)) && hasTrait(term, Trait.keyword)) aimed++;
  }
  return aimed;
}

/** Hardly anything but the targets for a stretch, however it is cut into lines, items or links. */
function stuffedBurst(blocks: Block[], targets: StemSet): Repetition | undefined {
  if (blocks.reduce((sum, block) => sum + block.terms.length, 0) < BURST) return undefined;
  const terms = termsIn(blocks);
  const isAimed = (at: number): number => Number(targets.has(hashOf(terms[at] ?? 0)));
  let aimed = 0;
  for (let at = 0; at < terms.length; at++) {
    aimed += isAimed(at) - (at >= BURST ? isAimed(at - BURST) : 0);
    if (at < BURST - 1 || (at + 1) % 4 !== 0 || aimed < TOO_MANY.burst * BURST) continue;
    const found = repetitionIn(terms.subarray(at + 1 - BURST, at + 1), LEAST_REPEATS, targets);
    if (found.share >= TOO_MANY.burst) return found;
  }
  return undefined;
}

function stuffedThroughout(
  aimed: Map<Block, number>,
  blocks: Block[],
  targets: StemSet,
  tooMany: number,
): Repetition | undefined {
  const words = blocks.reduce((sum, { terms }) => sum + terms.length, 0);
  const times = blocks.reduce((sum, block) => sum + (aimed.get(block) ?? 0), 0);
  if (times < Math.max(LEAST_TIMES, tooMany * words)) return undefined;
  const found = repetitionIn(termsIn(blocks.filter(isProse)), LEAST_REPEATS, targets);
  return found.times >= LEAST_TIMES * (found.dense ? 2 : 1) && found.share >= tooMany ? found : undefined;
}

function stuffedTitle({ terms }: Block): Repetition | undefined {
  const found = terms.length >= 2 * LEAST_REPEATS_IN_TITLE ? repetitionIn(terms, LEAST_REPEATS_IN_TITLE) : undefined;
  return found && found.share >= TOO_MANY.title ? found : undefined;
}

/**
 * Words repeated far beyond what writing needs: in the title, in one passage, or throughout the page.
 * `targets` are the words by which the page wants to be found: its title and keywords.
 */
export function findStuffing(
  title: Block,
  blocks: readonly Block[],
  links: readonly PageLink[],
  targets: StemSet,
): SpamSignal | undefined {
  const written = blocks.filter((block) => !block.listing);
  const paragraphs = written.filter((block) => block.terms.length >= LEAST_PASSAGE);
  const aimed = new Map<Block, number>();
  for (const block of blocks) {
    const count = aimedIn(block, targets);
    if (count > 0) aimed.set(block, count);
  }
  // An index may name its subject in every link, so links are spared.
  const isRich = (block: Block): boolean =>
    (aimed.get(block) ?? 0) >= TOO_MANY.burst * Math.min(BURST, block.terms.length) &&
    !block.listing &&
    !looksLikeCode(block.text);

  let found = stuffedTitle(title);
  for (const block of paragraphs) found ??= stuffedPassage(block, targets);
  for (const run of runsOf(blocks, isRich)) found ??= stuffedBurst(run, targets);
  found ??= stuffedThroughout(aimed, paragraphs, targets, TOO_MANY.paragraphs);
  found ??= stuffedThroughout(aimed, written, targets, TOO_MANY.page);
  found ??= echoingHeadings(blocks, targets) ?? echoingLinks(links, targets);
  if (!found) return undefined;
  const { words, share } = found;
  // Syllables are shown joined, so the count is of the whole.
  const times = found.dense ? Math.round(found.times / found.distinct) : found.times;
  return { kind: 'keyword-stuffing', facts: { words, times, percent: Math.round(100 * share) } };
}

import { runsOf, termsIn, type Block } from '../index/blocks.ts';
import type { TermIds } from '../index/lexicon.ts';
import { looksLikeCode, loopIn, repetitionIn } from './repetition.ts';
import type { SpamSignal } from './signal.ts';

/** Skip links and labels for screen readers are concealed too, but are a few words each. */
const LONGEST_LABEL = 7;
const LEAST_CONCEALED = 12;
const SAMPLE_LENGTH = 80;
/** The share of its top words at which hidden text is a heap. The rows of an honest table repeat more than a paragraph does. */
const HEAP = { block: 0.45, blocks: 0.8 };

interface Stretch {
  text: string;
  terms: TermIds;
  heap: boolean;
}

/** Closed menus are links and closed tabs are writing. A hidden heap of the same words is neither. */
function stretchOf(blocks: Block[]): Stretch {
  const [text, terms] = [blocks.map((block) => block.text).join(' '), termsIn(blocks)];
  const heap =
    terms.length >= LEAST_CONCEALED &&
    !blocks.some((block) => block.listing) &&
    !looksLikeCode(text) &&
    (repetitionIn(terms, 3).share >= (blocks.length > 1 ? HEAP.blocks : HEAP.block) ||
      (blocks.length === 1 && loopIn(terms, text) !== undefined));
  return { text, terms, heap };
}

/** Text that is there for search engines and not for readers. */
export function findHiddenText(blocks: readonly Block[]): SpamSignal | undefined {
  const isShort = ({ terms }: Block): boolean => terms.length <= LONGEST_LABEL;
  const long = blocks.filter((block) => block.hidden && !isShort(block));
  // Cutting the text into short lines must not hide it from us.
  const lines = runsOf(
    blocks,
    (block) => block.hidden !== false && isShort(block) && block.terms.length > 1 && !block.listing,
  );
  const suspects = [...long.map((block) => [block]), ...lines.filter((run) => run.length > 2)].flatMap((run) => {
    const stretch = stretchOf(run);
    return stretch.heap || run.every(({ hidden, chrome }) => hidden === 'concealed' && !(chrome && run.length > 1))
      ? [stretch]
      : [];
  });
  const words = suspects.reduce((sum, { terms }) => sum + terms.length, 0);
  if (words < LEAST_CONCEALED) return undefined;
  const shown = blocks.reduce((sum, block) => sum + (block.hidden ? 0 : block.terms.length), 0);
  // A long page may well describe a chart to those who cannot see it.
  if (words < 0.15 * shown && !suspects.some(({ heap }) => heap)) return undefined;
  const sample = [...(suspects[0]?.text.slice(0, 2 * SAMPLE_LENGTH) ?? '')].slice(0, SAMPLE_LENGTH).join('');
  return { kind: 'hidden-text', facts: { words, sample } };
}

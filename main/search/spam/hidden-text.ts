import type { SpamSignal } from '../../model/search-document.ts';
import { runsOf, termsIn, type Block } from '../index/blocks.ts';
import { looksLikeCode, loopIn, repetitionIn } from './repetition.ts';

/** Skip links and labels for screen readers are concealed too, but are a few words each. */
const LONGEST_LABEL = 7;
const LEAST_CONCEALED = 12;
const SAMPLE_LENGTH = 80;
/** The shares of its top words at which hidden text is repetitive, as a diagram or a table may be, and beyond excuse. */
const REPETITIVE = 0.45;
const BLATANT = 0.8;
/** A long page may well describe a chart to those who cannot see it, or keep one folded away. */
const EXCUSED_SHARE = { concealed: 0.15, collapsed: 0.5 };

interface Suspect {
  text: string;
  words: number;
  blatant: boolean;
  concealed: boolean;
}

/** Closed menus are links and closed tabs are writing. A hidden heap of the same words is neither. */
function suspectIn(run: Block[]): Suspect[] {
  const [text, terms] = [run.map((block) => block.text).join(' '), termsIn(run)];
  const mayBeHeap = terms.length >= LEAST_CONCEALED && !run.some(({ listing }) => listing) && !looksLikeCode(text);
  const share = mayBeHeap ? repetitionIn(terms, 3).share : 0;
  const blatant = share >= BLATANT || (share > 0 && run.length === 1 && loopIn(terms, text) !== undefined);
  // Menus that slide in wait off screen.
  const concealed = run.every(({ hidden, chrome }) => hidden === 'concealed' && !(chrome && run.length > 1));
  return blatant || concealed || (run.length === 1 && share >= REPETITIVE)
    ? [{ text, words: terms.length, blatant, concealed }]
    : [];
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
  const suspects = [...long.map((block) => [block]), ...lines.filter((run) => run.length > 2)].flatMap(suspectIn);
  const words = suspects.reduce((sum, suspect) => sum + suspect.words, 0);
  if (words < LEAST_CONCEALED) return undefined;
  const shown = blocks.reduce((sum, block) => sum + (block.hidden ? 0 : block.terms.length), 0);
  const excused = EXCUSED_SHARE[suspects.some(({ concealed }) => concealed) ? 'concealed' : 'collapsed'];
  if (words < excused * shown && !suspects.some(({ blatant }) => blatant)) return undefined;
  const sample = [...(suspects[0]?.text.slice(0, 2 * SAMPLE_LENGTH) ?? '')].slice(0, SAMPLE_LENGTH).join('');
  return { kind: 'hidden-text', facts: { words, sample } };
}

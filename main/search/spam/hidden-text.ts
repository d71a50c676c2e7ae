import { termsIn, type Block } from '../index/blocks.ts';
import type { SpamSignal } from './signal.ts';
import { repetitionIn } from './stuffing.ts';

/** Skip links and labels for screen readers are concealed too, but are a few words each. */
const LONGEST_LABEL = 7;
const LEAST_CONCEALED = 12;
const SAMPLE_LENGTH = 80;

/** Closed menus are links and closed tabs are writing. A hidden heap of the same words is neither. */
function isHeap({ terms, text, listing }: Block): boolean {
  if (listing || terms.length < LEAST_CONCEALED || /[=(){}<>;]/.test(text)) return false;
  return repetitionIn(terms, 3).share >= 0.45;
}

/** Text that is there for search engines and not for readers. */
export function findHiddenText(blocks: readonly Block[]): SpamSignal | undefined {
  const suspects = blocks.filter((block) =>
    block.hidden === 'concealed' ? block.terms.length > LONGEST_LABEL : block.hidden && isHeap(block),
  );
  const words = termsIn(suspects).length;
  if (words < LEAST_CONCEALED) return undefined;
  const shown = blocks.reduce((sum, block) => sum + (block.hidden ? 0 : block.terms.length), 0);
  // A long page may well describe a chart to those who cannot see it.
  if (words < 0.15 * shown && !suspects.some(isHeap)) return undefined;
  const sample = [...(suspects[0]?.text.slice(0, 2 * SAMPLE_LENGTH) ?? '')].slice(0, SAMPLE_LENGTH).join('');
  return { kind: 'hidden-text', facts: { words, sample } };
}

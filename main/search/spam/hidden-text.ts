import type { SpamSignal } from '../../model/search-document.ts';
import { countTerms, runsOf, termsIn, type Block } from '../index/blocks.ts';
import { keywordLoopIn, looksLikeCode, repetitionIn } from './repetition.ts';

/** Skip links and labels for screen readers are concealed too, but are a few words each, and few in all. */
const MAX_LABEL_WORDS = 7;
const MIN_HIDDEN_WORDS = 12;
/** A word that comes up twice is not yet repeated. */
const MIN_REPEATS = 3;
const SAMPLE_CHARS = 80;
/** The shares of its top words at which hidden text is repetitive, as a diagram or a table may be, and beyond excuse. */
const MIN_SHARE = { repetitive: 0.45, blatant: 0.8 };
/** Of the visible words. A long page may describe a chart for screen readers, or keep one in a closed tab. */
const MAX_EXCUSED_SHARE = { concealed: 0.15, collapsed: 0.5 };

interface HiddenPassage {
  text: string;
  words: number;
  blatant: boolean;
  concealed: boolean;
}

/** The run, if it may be spam. Closed menus are links and closed tabs are prose; a hidden list of keywords is neither. */
function suspiciousPassage(run: Block[]): HiddenPassage[] {
  const [text, terms] = [run.map((block) => block.text).join(' '), termsIn(run)];
  const mayBeKeywords = terms.length >= MIN_HIDDEN_WORDS && !run.some(({ listing }) => listing) && !looksLikeCode(text);
  const share = mayBeKeywords ? repetitionIn(terms, MIN_REPEATS).share : 0;
  const blatant =
    share >= MIN_SHARE.blatant || (share > 0 && run.length === 1 && keywordLoopIn(terms, text) !== undefined);
  // Menus that slide in wait off screen.
  const concealed = run.every(({ hidden, chrome }) => hidden === 'concealed' && !(chrome && run.length > 1));
  const isSuspicious = blatant || concealed || (run.length === 1 && share >= MIN_SHARE.repetitive);
  return isSuspicious ? [{ text, words: terms.length, blatant, concealed }] : [];
}

/** Text that is there for search engines and not for readers. */
export function findHiddenText(blocks: readonly Block[]): SpamSignal | undefined {
  const isShort = ({ terms }: Block): boolean => terms.length <= MAX_LABEL_WORDS;
  const long = blocks.filter((block) => block.hidden && !isShort(block)).map((block) => [block]);
  // Three or more short lines in a row count as one passage, so that cutting the text up does not help it.
  const isLine = (block: Block): boolean =>
    !!block.hidden && isShort(block) && block.terms.length > 1 && !block.listing;
  const passages = [...long, ...runsOf(blocks, isLine).filter((run) => run.length > 2)].flatMap(suspiciousPassage);
  const words = passages.reduce((sum, passage) => sum + passage.words, 0);
  if (words < MIN_HIDDEN_WORDS) return undefined;
  const visibleWords = countTerms(blocks.filter((block) => !block.hidden));
  const excused = MAX_EXCUSED_SHARE[passages.some(({ concealed }) => concealed) ? 'concealed' : 'collapsed'];
  if (words < excused * visibleWords && !passages.some(({ blatant }) => blatant)) return undefined;
  const sample = [...(passages[0]?.text.slice(0, 2 * SAMPLE_CHARS) ?? '')].slice(0, SAMPLE_CHARS).join('');
  return { kind: 'hidden-text', facts: { words, sample } };
}

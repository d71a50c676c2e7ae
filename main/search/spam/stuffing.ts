import type { Term } from '../analysis/terms.ts';
import { termsIn, type Block } from '../index/blocks.ts';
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
const LEAST_PASSAGE = 24;
/** Passages longer than this are judged a piece at a time, so that padding cannot dilute them. */
const PASSAGE = 120;

const isKeyword = ({ stop, form }: Term): boolean =>
  !stop && (form.length > 2 || form.charCodeAt(0) >= 0x3400) && !/\d/.test(form);

export function repetitionIn(terms: readonly Term[], least: number, among?: ReadonlySet<number>): Repetition {
  const counts = new Map<number, { term: Term; times: number }>();
  for (const term of terms) {
    if (term.stop || among?.has(term.hash) === false) continue;
    const count = counts.get(term.hash);
    if (count) count.times++;
    else counts.set(term.hash, { term, times: 1 });
  }
  // A syllable says about half as much as a word.
  const most = (terms[0]?.form.charCodeAt(0) ?? 0) >= 0x3040 ? 2 * TOP_WORDS : TOP_WORDS;
  const top = [...counts.values()]
    .filter(({ term, times }) => times >= least && isKeyword(term))
    .sort((a, b) => b.times - a.times)
    .slice(0, most);
  const times = top.reduce((sum, count) => sum + count.times, 0);
  const words = top.map(({ term }) => term.form).join(', ');
  return { words, times, share: times / Math.max(terms.length, 1) };
}

/** Code, tables and diagrams repeat words for honest reasons, and give themselves away by their signs and figures. */
function isProse({ text, terms }: Block): boolean {
  return (text.match(/[_=(){}[\]<>|;:"'/\\*+#$@]|--|\w\.\w|\d+/g)?.length ?? 0) < 0.2 * terms.length;
}

function stuffedPassage(block: Block, targets: ReadonlySet<number>): Repetition | undefined {
  for (let at = 0; at + LEAST_PASSAGE <= block.terms.length; at += PASSAGE) {
    const passage = block.terms.slice(at, at + PASSAGE);
    if (!passage.some((term) => targets.has(term.hash))) continue;
    const found = repetitionIn(passage, LEAST_REPEATS);
    if (found.share >= 0.5 && isProse(block)) return found;
  }
  return undefined;
}

/**
 * Words repeated far beyond what writing needs: in one passage, or throughout the page.
 * `targets` are the hashes of the words by which the page wants to be found: its title and keywords.
 */
export function findStuffing(blocks: readonly Block[], targets: ReadonlySet<number>): SpamSignal | undefined {
  const written = blocks.filter((block) => !block.listing);
  const signal = ({ words, times, share }: Repetition): SpamSignal => ({
    kind: 'keyword-stuffing',
    facts: { words, times, percent: Math.round(100 * share) },
  });
  for (const block of written) {
    const found = stuffedPassage(block, targets);
    if (found) return signal(found);
  }
  const isStuffed = ({ times, share }: Repetition): boolean => times >= 20 && share >= 0.3;
  if (!isStuffed(repetitionIn(termsIn(written), LEAST_REPEATS, targets))) return undefined;
  const found = repetitionIn(termsIn(written.filter(isProse)), LEAST_REPEATS, targets);
  return isStuffed(found) ? signal(found) : undefined;
}

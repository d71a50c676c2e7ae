// Tells whether two pages match a query with the same stretch of text.
import { bestPassage, type Hit } from '../query/hits.ts';

/** About five words. Fewer stand beside a word on unrelated pages by chance. */
const CONTEXT_LETTERS = 28;
/** The context is looked for within this many characters, which leaves room for a table's figures and signs. */
const MAX_CONTEXT_CHARS = 200;
const SENTENCE_CHARS = 160;
const MAX_COMPARED_HITS = 100;

/** A hit with the letters on each side. A side is undefined where the text has too few. */
export interface Passage {
  term: string;
  before: string | undefined;
  after: string | undefined;
}

/** A diff or a blame puts signs, line numbers and other line breaks between the same words. */
const lettersOf = (text: string): string => text.replace(/\P{L}+/gu, '');

function passageAt(text: string, { name, start, end }: Hit): Passage {
  const before = lettersOf(text.slice(Math.max(0, start - MAX_CONTEXT_CHARS), start)).slice(-CONTEXT_LETTERS);
  const after = lettersOf(text.slice(end, end + MAX_CONTEXT_CHARS)).slice(0, CONTEXT_LETTERS);
  const ifWhole = (side: string): string | undefined => (side.length === CONTEXT_LETTERS ? side : undefined);
  return { term: name, before: ifWhole(before), after: ifWhole(after) };
}

/** The passage that has most of the query. */
export function matchedPassage(text: string, hits: Hit[], weightOf: (term: string) => number): Passage | undefined {
  const start = bestPassage(hits, SENTENCE_CHARS, weightOf)?.start;
  const hit = hits.find((each) => each.start === start);
  return hit && passageAt(text, hit);
}

/** Where a text has the passage. One side will do, since the passage may begin or end what is quoted. */
export function findPassage({ term, before, after }: Passage, text: string, hits: Hit[]): number | undefined {
  const isSame = (other: Passage): boolean =>
    (before !== undefined && other.before === before) || (after !== undefined && other.after === after);
  const sameTerm = hits.filter(({ name }) => name === term).slice(0, MAX_COMPARED_HITS);
  return sameTerm.find((hit) => isSame(passageAt(text, hit)))?.start;
}

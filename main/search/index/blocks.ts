import type { Seam, TextRun } from '../../page/page.ts';
import { normalize } from '../analysis/characters.ts';
import { readSeams } from './seams.ts';
import { hasFlag, hashOf, TermFlag, type TermIds } from './term-dictionary.ts';
import { tokenize, type Tokenized } from './tokenize.ts';

/** A paragraph, cell, item or heading. One that is partly hidden, or partly in a menu, is several blocks. */
export interface Block extends Tokenized, Pick<TextRun, 'heading' | 'chrome' | 'hidden'> {
  text: string;
  /** Most of its text is link text. */
  linked: boolean;
  /** Linked, and not a heading: like a line of an index or a menu. */
  listing: boolean;
}

/** A line of an index is nearly all link; a sentence with a link or two in it stays below this. */
const MIN_LINKED_SHARE = 0.6;

export function blockOf(raw: string, { heading, chrome, hidden }: Omit<TextRun, 'text'>, linkLength = 0): Block {
  const text = normalize(raw).trim();
  const { terms, bigrams, spellings } = tokenize(text);
  const linked = linkLength > MIN_LINKED_SHARE * text.length;
  return { text, heading, chrome, hidden, linked, listing: heading === 0 && linked, terms, bigrams, spellings };
}

function blockWithSeams(raw: string, run: TextRun, linkLength: number, seams: Seam[]): Block {
  const { text, otherWords } = readSeams(raw, seams);
  const block = blockOf(text, run, linkLength + (linkLength > 0 ? text.length - raw.length : 0));
  if (!otherWords) return block;
  const other = tokenize(normalize(otherWords));
  // The syllables at a line's end are counted already, and only their bigram is new.
  const words = other.terms.filter((id) => !hasFlag(id, TermFlag.unspaced));
  return { ...block, spellings: Int32Array.from([...block.spellings, ...words, ...other.bigrams, ...other.spellings]) };
}

export function blocksOf(runs: readonly TextRun[]): Block[] {
  const blocks: Block[] = [];
  let text = '';
  let linked = 0;
  const seams: Seam[] = [];
  for (let at = 0, run; (run = runs[at]); at++) {
    if (run.seams) for (const { at, kind } of run.seams) seams.push({ at: text.length + at, kind });
    text += run.text;
    if (run.link) linked += run.text.length;
    const next = runs[at + 1];
    if (next?.block === run.block && next.hidden === run.hidden && next.chrome === run.chrome) continue;
    const block = seams.length > 0 ? blockWithSeams(text, run, linked, seams.splice(0)) : blockOf(text, run, linked);
    if (block.text) blocks.push(block);
    text = '';
    linked = 0;
  }
  return blocks;
}

export const countTerms = (blocks: readonly Block[]): number =>
  blocks.reduce((sum, { terms }) => sum + terms.length, 0);

export function termsIn(blocks: readonly Block[]): TermIds {
  const terms = new Int32Array(countTerms(blocks));
  let at = 0;
  for (const block of blocks) {
    terms.set(block.terms, at);
    at += block.terms.length;
  }
  return terms;
}

/** The hash of each term's stem. */
export function hashesOf(terms: TermIds): Int32Array {
  const hashes = new Int32Array(terms.length);
  for (let at = 0; at < terms.length; at++) hashes[at] = hashOf(terms[at] ?? 0);
  return hashes;
}

/** The unbroken runs of blocks that pass a test. */
export function runsOf(blocks: readonly Block[], passes: (block: Block) => boolean): Block[][] {
  const runs: Block[][] = [];
  let open: Block[] | undefined;
  for (const block of blocks) {
    if (!passes(block)) open = undefined;
    else if (open) open.push(block);
    else runs.push((open = [block]));
  }
  return runs;
}

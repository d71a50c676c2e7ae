import type { TextRun } from '../../page/page.ts';
import { normalize } from '../analysis/characters.ts';
import { hashOf, type TermIds } from './term-dictionary.ts';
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
  const { terms, bigrams } = tokenize(text);
  const linked = linkLength > MIN_LINKED_SHARE * text.length;
  return { text, heading, chrome, hidden, linked, listing: heading === 0 && linked, terms, bigrams };
}

export function blocksOf(runs: readonly TextRun[]): Block[] {
  const blocks: Block[] = [];
  let text = '';
  let linked = 0;
  for (let at = 0, run; (run = runs[at]); at++) {
    text += run.text;
    if (run.link) linked += run.text.length;
    const next = runs[at + 1];
    if (next?.block === run.block && next.hidden === run.hidden && next.chrome === run.chrome) continue;
    const block = blockOf(text, run, linked);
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

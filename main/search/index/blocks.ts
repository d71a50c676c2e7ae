import type { TextRun } from '../../page/page.ts';
import { tidy } from '../analysis/characters.ts';
import { hashOf, type TermIds } from './lexicon.ts';
import { scan } from './scan.ts';

/** A paragraph, cell, item or heading, or that part of one which is shown in one way. */
export interface Block extends Pick<TextRun, 'heading' | 'chrome' | 'hidden'> {
  text: string;
  /** It is little but links. */
  linked: boolean;
  /** Linked, and no heading: like a line of an index or a menu. */
  listing: boolean;
  /** In reading order. */
  terms: TermIds;
  joints: TermIds;
}

const LISTING_SHARE = 0.6;

export function blockOf(raw: string, { heading, chrome, hidden }: Omit<TextRun, 'text'>, linkLength = 0): Block {
  const text = tidy(raw).trim();
  const { terms, joints } = scan(text);
  const linked = linkLength > LISTING_SHARE * text.length;
  return {
    text,
    heading,
    chrome,
    hidden,
    linked,
    listing: heading === 0 && linked,
    terms,
    joints,
  };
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

export function termsIn(blocks: readonly Block[]): TermIds {
  const terms = new Int32Array(blocks.reduce((sum, block) => sum + block.terms.length, 0));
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

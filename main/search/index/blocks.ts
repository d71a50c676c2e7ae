import type { TextRun } from '../../crawl/read/page.ts';
import { tidy } from '../analysis/characters.ts';
import type { Term } from '../analysis/terms.ts';
import { analyse } from '../analysis/words.ts';

/** A paragraph, cell, item or heading, or that part of one which is shown in one way. */
export interface Block extends Pick<TextRun, 'heading' | 'chrome' | 'hidden'> {
  text: string;
  /** It is little but links, like a line of an index or a menu. */
  listing: boolean;
  /** In reading order. */
  terms: Term[];
  joints: Term[];
}

const LISTING_SHARE = 0.6;

export function blockOf(raw: string, { heading, chrome, hidden }: Omit<TextRun, 'text'>, linked = 0): Block {
  const text = tidy(raw).trim();
  const { terms, joints } = analyse(text);
  return {
    text,
    heading,
    chrome,
    hidden,
    listing: heading === 0 && linked > LISTING_SHARE * text.length,
    terms,
    joints,
  };
}

export function blocksOf(runs: readonly TextRun[]): Block[] {
  const blocks: Block[] = [];
  let text = '';
  let linked = 0;
  runs.forEach((run, at) => {
    text += run.text;
    if (run.link) linked += run.text.length;
    const next = runs[at + 1];
    if (next?.block === run.block && next.hidden === run.hidden && next.chrome === run.chrome) return;
    const block = blockOf(text, run, linked);
    if (block.text) blocks.push(block);
    text = '';
    linked = 0;
  });
  return blocks;
}

export function termsIn(blocks: readonly Block[]): Term[] {
  const terms = new Array<Term>(blocks.reduce((sum, block) => sum + block.terms.length, 0));
  let at = 0;
  for (const block of blocks) for (const term of block.terms) terms[at++] = term;
  return terms;
}

import { MAX_RUNS, MAX_TEXT_LENGTH } from './limits.ts';
import type { TextRun } from './page.ts';
import { collapseSpace, cut } from './text.ts';

export type RunStyle = Pick<TextRun, 'heading' | 'link' | 'hidden'>;

export const PLAIN_STYLE: RunStyle = { heading: 0, link: false, hidden: false };

/** Gathers a document's text into runs, within the limits. */
export class RunList {
  readonly runs: TextRun[] = [];
  private block = 0;
  private length = 0;
  /** The latest run, while its block is open. */
  private last: TextRun | null = null;

  get isFull(): boolean {
    return this.length >= MAX_TEXT_LENGTH || this.runs.length >= MAX_RUNS;
  }

  /** White space alone makes no run: it joins the run before it, if that is in the same block. */
  add(written: string, { heading, link, hidden }: RunStyle): TextRun | null {
    if (this.isFull || (!this.last && written.trim() === '')) return null;
    const text = cut(collapseSpace(written), MAX_TEXT_LENGTH - this.length);
    if (text === '' || text === ' ') {
      if (text && this.last && !this.last.text.endsWith(' ')) this.last.text += ' ';
      return null;
    }
    this.length += text.length;
    this.last = { text, block: this.block, heading, link, chrome: false, hidden };
    this.runs.push(this.last);
    return this.last;
  }

  endBlock(): void {
    if (this.last) this.block++;
    this.last = null;
  }
}

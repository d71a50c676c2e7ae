import { MAX_RUNS, MAX_TEXT_CHARS } from './limits.ts';
import type { Cut, TextRun } from './page.ts';
import { collapseSpace, truncate } from './text.ts';

export type RunStyle = Pick<TextRun, 'heading' | 'link' | 'hidden'>;

export const PLAIN_RUN: RunStyle = { heading: 0, link: false, hidden: false };

/** Gathers a document's text into runs, within the limits. */
export class RunList {
  readonly runs: TextRun[] = [];
  private block = 0;
  private length = 0;
  private isCut = false;
  /** The latest run, while its block is open. */
  private last: TextRun | null = null;

  get isFull(): boolean {
    return this.length >= MAX_TEXT_CHARS || this.runs.length >= MAX_RUNS;
  }

  /** Set once text has been dropped at a limit. */
  get cut(): Cut | undefined {
    return this.isCut ? { textCut: this.length } : undefined;
  }

  /** White space alone makes no run: in `<a>one</a> <a>two</a>` the space is added to the run "one". */
  add(written: string, { heading, link, hidden }: RunStyle): TextRun | null {
    if (this.isFull) this.isCut ||= written.trim() !== '';
    if (this.isFull || (!this.last && written.trim() === '')) return null;
    const whole = collapseSpace(written);
    const text = truncate(whole, MAX_TEXT_CHARS - this.length);
    this.isCut ||= text.length < whole.length;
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

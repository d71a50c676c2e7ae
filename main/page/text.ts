import { MAX_FIELD_CHARS, MAX_RUNS, MAX_TEXT_CHARS } from './limits.ts';
import type { Cut, Seam, TextRun } from './page.ts';

/** Leaves single spaces unmatched, so that most text is returned without a copy. */
const UNTIDY_SPACE =
  // eslint-disable-next-line no-control-regex
  /[\s\x00-\x1f\x7f-\x9f]{2,}|[\x00-\x1f\x7f-\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff]/g;

/** Control characters count as white space, so none reaches a terminal or the index. */
export function collapseSpace(text: string): string {
  return text.replace(UNTIDY_SPACE, ' ');
}

/** Never ends on half a surrogate pair. */
export function truncate(text: string, length: number): string {
  return text.length <= length ? text : text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
}

export function toField(text: string, length = MAX_FIELD_CHARS): string {
  return truncate(collapseSpace(text).trim(), length);
}

/** The first tag of a `lang` attribute or a Content-Language header. */
export function toLanguage(text: string | null | undefined): string | null {
  const tag = /^\s*([a-z]{2,3}(?:[-_][a-z\d]{1,8}){0,4})\s*(?:[,;]|$)/i.exec(text ?? '')?.[1];
  return tag?.replaceAll('_', '-') ?? null;
}

/** A line's end between two characters of Thai, Lao, Khmer, Myanmar, Chinese, Japanese or Korean. */
const WRAP = /[\u0e00-\u109f\u1780-\u17ff\u3041-\ud7a3](?=\r?\n[ \t]*[\u0e00-\u109f\u1780-\u17ff\u3041-\ud7a3])/g;

/** The seams and wraps of a text, at their offsets once its spaces are collapsed. Each follows a letter. */
function seamsIn(written: string, given: readonly Seam[]): Seam[] {
  const wraps = Array.from(written.matchAll(WRAP), ({ index }): Seam => ({ at: index + 1, kind: 'wrap' }));
  let [done, length] = [0, 0];
  return [...given, ...wraps]
    .sort((one, other) => one.at - other.at)
    .map(({ at, kind }) => ({ at: (length += collapseSpace(written.slice(done, (done = at))).length), kind }));
}

const NO_SEAMS: readonly Seam[] = [];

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
  add(written: string, { heading, link, hidden }: RunStyle, seams = NO_SEAMS): TextRun | null {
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
    if (seams.length > 0 || (whole !== written && written.search(WRAP) >= 0)) {
      this.last.seams = seamsIn(written, seams).filter(({ at }) => at < text.length);
    }
    this.runs.push(this.last);
    return this.last;
  }

  endBlock(): void {
    if (this.last) this.block++;
    this.last = null;
  }
}

import { noDirectives } from '../directives.ts';
import type { ParsedPage, TextRun } from '../page.ts';
import { PLAIN_RUN, RunList, toField } from '../text.ts';
import type { Format } from './body.ts';

/** A longer first line is the start of a paragraph, not a title. */
const MAX_TITLE_LINE_CHARS = 120;
const BLANK_LINE = /\n[ \t\r]*\n|\r\r|\f/g;

export const plainText: Format = {
  download: { types: /^text\/plain$/, paths: /\.txt$/i },
  matches: ({ sniffed }) => sniffed === 'text',
  parse: ({ decoded }) => ({ kind: 'page', page: parsePlainText(decoded.text) }),
};

/** Each paragraph is a block. URLs in the text are not links. */
export function parsePlainText(text: string): ParsedPage {
  const list = new RunList();
  let start = 0;
  for (const { index } of text.matchAll(BLANK_LINE)) {
    if (list.isFull) break;
    list.add(text.slice(start, index), PLAIN_RUN);
    list.endBlock();
    start = index;
  }
  list.add(text.slice(start), PLAIN_RUN);
  return { ...pageOfText(titleIn(text), list.runs), cut: list.cut };
}

/** The first line that has words, if it is short. */
export function titleIn(text: string): string {
  const line = /[\p{L}\p{N}].*/u.exec(text)?.[0] ?? '';
  return line.length <= MAX_TITLE_LINE_CHARS ? toField(line) : '';
}

/** A page that has nothing but text. */
export function pageOfText(title: string, runs: TextRun[]): ParsedPage {
  return {
    title,
    description: '',
    keywords: '',
    language: null,
    date: null,
    runs,
    links: [],
    media: [],
    canonical: null,
    refresh: null,
    loginWall: false,
    directives: noDirectives(),
  };
}

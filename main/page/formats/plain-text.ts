import type { ParsedPage } from '../page.ts';
import { pageOfText, titleIn } from '../text-page.ts';
import { PLAIN_RUN, RunList } from '../text.ts';
import type { Format } from './body.ts';

const BLANK_LINE = /\n[ \t\r]*\n|\r\r|\f/g;

export const plainText: Format = {
  type: 'txt',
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

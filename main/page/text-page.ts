import { noDirectives } from './directives.ts';
import type { ParsedPage, TextRun } from './page.ts';
import { toField } from './text.ts';

/** A longer first line is the start of a paragraph, not a title. */
const MAX_TITLE_LINE_CHARS = 120;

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

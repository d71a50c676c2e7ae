// What a page's text shows of its being an error page. site/error-pages.ts decides whether it is one.
import { isNotice } from '../../page/html/missing-notice.ts';
import { decodeLeniently } from '../../url/shapes.ts';
import { longHash, type PageFacts } from './facts.ts';
import { MAX_KEPT_CHARS, type TextVisitor } from './text-visitor.ts';

/** What an empty list or a search without results says. */
const EMPTY_LIST = /^(?:nothing (?:was )?found|nothing here|no \w+ (?:was )?found)\W*$/i;
/** "Acme: Page not found", but not "E102: File not found", which is a page of a manual. */
const AFTER_SITE_NAME = /: (.*(?:404|page).*)/i;
const MAX_LINE_CHARS = 200;
/** An address, a time or the number of a request. */
const VARYING_WORD = /[\d/]/;

export function saysMissing(text: string): boolean {
  // "Error 404 (Not Found)!!1"
  const line = text
    .replace(/[()[\]\s]+/g, ' ')
    .replace(/!+1$/, '')
    .trim();
  return isNotice(line) && !EMPTY_LIST.test(line);
}

export function noticeIn({ title = '', heading, start }: TextVisitor): PageFacts['notice'] {
  if ([title, AFTER_SITE_NAME.exec(title)?.[1] ?? '', heading].some(saysMissing)) return 'title';
  const lines = start.split('\n').filter(({ length }) => length <= MAX_LINE_CHARS);
  // A cell with just "404" is a post's number.
  return lines.some((line) => /\p{L}/u.test(line) && saysMissing(line)) ? 'line' : null;
}

export function wordingOf({ title = '', heading, start, characters }: TextVisitor, href: string): number | null {
  if (characters === 0 || start.length >= MAX_KEPT_CHARS) return null;
  const name = decodeLeniently(new URL(href).pathname.split('/').findLast(Boolean) ?? '');
  const isFixed = (word: string): boolean => !VARYING_WORD.test(word) && word.replace(/^\p{P}+|\p{P}+$/gu, '') !== name;
  return longHash(`${title} ${heading} ${start}`.split(/\s+/).filter(isFixed).join(' '));
}

// What a page's text shows of its being an error page. site/error-pages.ts decides whether it is one.
import { isNotice } from '../../page/html/missing-notice.ts';
import { decodeLeniently } from '../../url/shapes.ts';
import { longHash, type PageFacts } from './facts.ts';
import { MAX_KEPT_CHARS, type TextVisitor } from './text-visitor.ts';

/** With more text than this, one line does not speak for the page. */
const MAX_CHARS_BESIDE_LINE = 200;
/** What an empty list or a search without results says. */
const EMPTY_LIST = /^(?:nothing (?:was )?found|nothing here|no \w+ (?:was )?found)\W*$/i;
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

export function noticeIn({ title = '', heading, start, characters }: TextVisitor): PageFacts['notice'] {
  // The site's name may come first, as in "Acme: Not found". What comes before a colon may be the name of a book.
  if ([title, title.slice(title.indexOf(': ') + 1), heading].some(saysMissing)) return 'title';
  const lines = characters <= MAX_CHARS_BESIDE_LINE ? start.split('\n') : [];
  // A cell with just "404" is a post's number.
  return lines.some((line) => /\p{L}/u.test(line) && saysMissing(line)) ? 'line' : null;
}

export function wordingOf({ title = '', heading, start, characters }: TextVisitor, href: string): number | null {
  if (characters === 0 || start.length >= MAX_KEPT_CHARS) return null;
  const name = decodeLeniently(new URL(href).pathname.split('/').findLast(Boolean) ?? '');
  const isFixed = (word: string): boolean => !VARYING_WORD.test(word) && word.replace(/^\p{P}+|\p{P}+$/gu, '') !== name;
  return longHash(`${title} ${heading} ${start}`.split(/\s+/).filter(isFixed).join(' '));
}

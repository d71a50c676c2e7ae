// What a list shows of its own length: the pager, and totals such as "503 posts".
import { originOf } from '../../url/canonical.ts';
import type { Edit } from '../diff/edits.ts';
import { countIn, textOf, wordsOf } from '../text/tokens.ts';
import { partsOfAddress } from '../twins.ts';
import { linksOf, type JudgedLine } from './page.ts';

const PAGER_WORD =
  /^(?:pages?|of|next|prev(?:ious)?|first|last|older|newer|posts|entries|more|페이지|쪽|열린|처음|맨끝|끝|마지막|이전|다음)$/;
const TOTAL =
  /\b(?:total|posts?|articles?|entries|items|results|topics|notices|pages?|of)\b|전체|총|건|게시[물글]|페이지/i;

const PAGE_NUMBER =
  /\/page\/\d+(?=[/?]|$)|(?<=[?&])(?:(?:cur|curr|current|now|c|go)?_?page(?:d|_?(?:no|num|number|index))?|pg|start|offset)=\d+(?=&|$)/gi;
const SESSION = /^(?:\w*sess\w*|s|sid)=[\w.-]{12,}$/i;

export const hasPageNumber = (key: string): boolean => key.search(PAGE_NUMBER) >= 0;

/** The same for one list, or one post, under any page number and session id. */
export const withoutPaging = (key: string): string =>
  [
    originOf(key),
    ...partsOfAddress(key.replace(PAGE_NUMBER, '')).filter((part) => !/^=?$/.test(part) && !SESSION.test(part)),
  ].join(' ');

/** The same for all pages of one list: its address without numbers and ids. */
export const listOf = (key: string): string =>
  [originOf(key), ...partsOfAddress(key).filter((part) => !/^$|^page$|^index\.|\d/.test(part))].join(' ');

export function isPager({ before, after, line }: JudgedLine, key: string): boolean {
  const words = [before, after].flatMap((one) => (one ? wordsOf(textOf(one)) : []));
  if (!words.every((word) => PAGER_WORD.test(word))) return false;
  const links = [...linksOf(before), ...linksOf(after)];
  const isPageOfOneList = (link: string): boolean =>
    hasPageNumber(link) && withoutPaging(link) === withoutPaging(links[0] ?? '');
  if (links.length === 0) return /pag(?:e[rs]|in)|\bpg\b/i.test(line.place.split('>').slice(-3).join());
  // A pager under a post leads to the pages of its board.
  return links.every((link) => link.startsWith('javascript:') || listOf(link) === listOf(key) || isPageOfOneList(link));
}

function movesBy({ before, after }: Edit, max: number): boolean {
  // "1/26" is one value.
  const [old = null, now = null] = [before, after].map((text) => countIn(text.replace(/^\d+\//, '')));
  return old !== null && now !== null && Math.abs(now - old) <= max;
}

/** `pages`: how many came or went in this visit. */
export const isTotal = (edit: Edit, pages: number): boolean =>
  movesBy(edit, pages) && !edit.line.item && TOTAL.test(`${edit.left.split(' ').at(-1)} ${edit.right.split(' ')[0]}`);

/** As in "News (12)". */
export const isCountBesideLink = (edit: Edit, pages: number): boolean =>
  movesBy(edit, pages) &&
  !!edit.line.item &&
  new RegExp(String.raw`[([] ?${edit.after} ?[)\]]`).test(textOf(edit.line));

/** A row's running number, which new rows push on. */
export const isRowNumber = (edit: Edit, pages: number): boolean =>
  movesBy(edit, pages) &&
  !!edit.line.item &&
  edit.piece === edit.line.pieces[0] &&
  edit.piece.text.trim() === edit.after;

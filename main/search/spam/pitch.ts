import { tidy } from '../analysis/characters.ts';
import { wordsOf } from '../analysis/words.ts';

/** What an honest site's unmarked menu or footer says. */
const HOUSEKEEPING =
  /\b(?:about|back|contact|contents|copyright|help|home|index|licen[cs]e|log ?in|main|next|policy|powered|previous|privacy|sign|site ?map|terms|to top)\b|홈|목록|목차|소개|문의|약관|개인정보|로그인|처음/i;

export const isHousekeeping = (anchor: string): boolean => HOUSEKEEPING.test(anchor);

/** The stems of a link's or a title's telling words. Figures are left out. */
export function keywordsOf(text: string): string[] {
  return wordsOf(tidy(text))
    .filter(({ parts }) => parts.some(({ term }) => !term.stop && !/^\d+$/.test(term.form)))
    .map(({ parts }) => parts.map(({ term }) => term.stem).join(''));
}

/** Whether a link recommends its target in keywords. */
export function isPitch(anchor: string): boolean {
  return !isHousekeeping(anchor) && keywordsOf(anchor).length >= 2;
}

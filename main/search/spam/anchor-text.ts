import { normalize } from '../analysis/characters.ts';
import { wordsOf } from '../analysis/words.ts';

/** What an honest site's menu or footer says, where the markup does not tell that it is one. */
const NAVIGATION =
  /\b(?:about|back|contact|contents|copyright|help|home|index|licen[cs]e|log ?in|main|next|policy|powered|previous|privacy|sign|site ?map|terms|to top)\b|홈|목록|목차|소개|문의|약관|개인정보|로그인|처음/i;

export const isNavigationAnchor = (anchor: string): boolean => NAVIGATION.test(anchor);

/** The stems of a link's or a title's words, without stop words and numbers. */
export function keywordsOf(text: string): string[] {
  return wordsOf(normalize(text))
    .filter(({ parts }) => parts.some(({ term }) => !term.stop && !/^\d+$/.test(term.form)))
    .map(({ parts }) => parts.map(({ term }) => term.stem).join(''));
}

/** Whether an anchor text is two keywords or more, as "best solar panels" is, and "Home" and "more" are not. */
export function isKeywordAnchor(anchor: string): boolean {
  return !isNavigationAnchor(anchor) && keywordsOf(anchor).length >= 2;
}

import { tokenize, tokenTypes as Token } from 'css-tree/tokenizer';
import { string, url } from 'css-tree/utils';

/** Tested before decoding, since an inlined font can be megabytes long. */
const INLINE_DATA = /^(?:url\(|["'])\s*data:/i;
/** In `url("a.png")` the string is an address; in `format("woff2")` it is not. */
const TAKES_ADDRESSES = /\b(?:url|image-set)\($/i;

interface CssAddress {
  href: string;
  /** Of its token, which is a string or a whole `url(a.png)`. */
  start: number;
  end: number;
  isString: boolean;
}

/** The addresses that CSS loads, as written: `url()`, `@import` and `image-set()`. */
export const addressesInCss = (css: string): string[] => locateAddressesInCss(css).map(({ href }) => href);

export function locateAddressesInCss(css: string): CssAddress[] {
  const addresses: CssAddress[] = [];
  const openFunctions: string[] = [];
  let atRule = '';
  const add = (start: number, end: number, isString: boolean): void => {
    const token = css.slice(start, end);
    const href =
      atRule === '@namespace' || INLINE_DATA.test(token) ? '' : (isString ? string : url).decode(token).trim();
    if (href !== '' && !href.startsWith('#')) addresses.push({ href, start, end, isString });
  };
  tokenize(css, (type, start, end) => {
    if (type === Token.Url || type === Token.BadUrl) add(start, end, false);
    else if (type === Token.Function || type === Token.LeftParenthesis) openFunctions.push(css.slice(start, end));
    else if (type === Token.RightParenthesis) openFunctions.pop();
    else if (type === Token.AtKeyword) atRule = css.slice(start, end).toLowerCase();
    else if (type === Token.String) {
      const inside = openFunctions.at(-1);
      if (inside ? TAKES_ADDRESSES.test(inside) : atRule === '@import') add(start, end, true);
    } else if (type === Token.Semicolon || type === Token.LeftCurlyBracket || type === Token.RightCurlyBracket) {
      atRule = '';
      if (openFunctions.length > 0) openFunctions.length = 0;
    }
  });
  return addresses;
}

import { tokenize, tokenTypes as Token } from 'css-tree/tokenizer';
import { string, url } from 'css-tree/utils';

/** Tested before decoding, since an inlined font can be megabytes long. */
const INLINE_DATA = /^(?:url\(|["'])\s*data:/i;
/** In `url("a.png")` the string is an address; in `format("woff2")` it is not. */
const TAKES_ADDRESSES = /\b(?:url|image-set)\($/i;

/** The addresses that CSS loads, as written: `url()`, `@import` and `image-set()`. */
export function addressesInCss(css: string): string[] {
  const addresses: string[] = [];
  const openFunctions: string[] = [];
  let atRule = '';
  const add = (token: string, decode: (token: string) => string): void => {
    const address = atRule === '@namespace' || INLINE_DATA.test(token) ? '' : decode(token).trim();
    if (address !== '' && !address.startsWith('#')) addresses.push(address);
  };
  tokenize(css, (type, start, end) => {
    if (type === Token.Url || type === Token.BadUrl) add(css.slice(start, end), url.decode);
    else if (type === Token.Function || type === Token.LeftParenthesis) openFunctions.push(css.slice(start, end));
    else if (type === Token.RightParenthesis) openFunctions.pop();
    else if (type === Token.AtKeyword) atRule = css.slice(start, end).toLowerCase();
    else if (type === Token.String) {
      const inside = openFunctions.at(-1);
      if (inside ? TAKES_ADDRESSES.test(inside) : atRule === '@import') add(css.slice(start, end), string.decode);
    } else if (type === Token.Semicolon || type === Token.LeftCurlyBracket || type === Token.RightCurlyBracket) {
      atRule = '';
      if (openFunctions.length > 0) openFunctions.length = 0;
    }
  });
  return addresses;
}

// wget and Heritrix escape some characters that a browser sends as they are, as in `css?family=Lato|Roboto`. A page's
// link to such a capture would find nothing.
import type { Address } from '../url/address.ts';
import { toAddress } from '../url/canonical.ts';

/** `^`, the backtick, `{`, `|` and `}`. */
const ESCAPED_BY_TOOLS = /%(?:5E|60|7B|7C|7D)/gi;

/** The address as a page may have linked it. It is the same one if nothing of that kind is escaped. */
export function unescaped(url: Address): Address {
  const href = url.href.replace(ESCAPED_BY_TOOLS, decodeURIComponent);
  return href === url.href ? url : (toAddress(href) ?? url);
}

import { string, url } from 'css-tree/utils';
import { locateAddressesInCss } from '../../page/css/assets.ts';
import { applyEdits, type Edit, type Rewrite } from './reference.ts';

/** Rewrites `url()`, `@import` and `image-set()`. `element` is the one that holds the CSS, if it stands in a page. */
export function rewriteCss(css: string, rewrite: Rewrite, element = ''): string {
  const edits: Edit[] = [];
  for (const { href, start, end, isString } of locateAddressesInCss(css)) {
    const written = rewrite({ href, role: 'asset', element });
    if (written === undefined || written === href) continue;
    // An address must not be able to close the `style` element around it.
    const text = (isString ? string : url).encode(written).replaceAll('<', '\\3c ');
    edits.push({ start, end, text });
  }
  return applyEdits(css, edits);
}

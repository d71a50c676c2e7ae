import type { PageLink } from '../../model/link.ts';
import { LinkList } from '../links.ts';

/** What a scan must tell apart: comments, strings, `url(`, and what makes a bare string an address. */
const TOKEN =
  /\/\*[^]*?(?:\*\/|$)|"([^"\\\n]*(?:\\[^][^"\\\n]*)*)"?|'([^'\\\n]*(?:\\[^][^'\\\n]*)*)'?|\burl\((?!\s*["'])([^)\\]*(?:\\[^][^)\\]*)*)|\\[^]|@import|@namespace|image-set\(|\burl\(|[();{}]/gi;
const ESCAPE = /\\(?:([\da-f]{1,6})\s?|\n|([^]))/gi;

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, hex?: string, plain?: string) =>
    hex ? String.fromCodePoint(Math.min(parseInt(hex, 16), 0x10ffff)) : (plain ?? ''),
  );
}

/** The addresses that CSS loads, as written: `url()`, `@import` and `image-set()`. */
export function* addressesInCss(css: string): Generator<string> {
  const open: string[] = [];
  let rule = '';
  for (const [token, doubled, single, bare] of css.matchAll(TOKEN)) {
    const quoted = doubled ?? single;
    if (quoted !== undefined || bare !== undefined) {
      const loads = bare !== undefined || (open.length > 0 ? open.at(-1) !== '(' : rule === '@import');
      const address = unescaped((quoted ?? bare ?? '').trim());
      if (loads && rule !== '@namespace' && !/^(?:$|#|data:)/i.test(address)) yield address;
      if (bare !== undefined) open.push('url(');
    } else if (token.startsWith('@')) rule = token.toLowerCase();
    else if (token === ')') open.pop();
    else if (/^[\w-]*\($/.test(token)) open.push(token);
    else if (/^[;{}]$/.test(token)) [rule, open.length] = ['', 0];
  }
}

export function assetsOfStylesheet(css: string, url: string): PageLink[] {
  const list = new LinkList(url);
  for (const href of addressesInCss(css)) list.add({ href, text: '', nofollow: false, chrome: true });
  return list.links;
}

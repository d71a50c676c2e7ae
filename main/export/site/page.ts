import { decodeHTML } from 'entities/decode';
import { escapeUTF8 } from 'entities/escape';
import { decodeBody } from '../../page/decode.ts';
import { LAZY } from '../../page/html/assets.ts';
import { isHandler, locateNamedFiles, mayNameFiles } from '../../page/script/named-files.ts';
import { contentTypeOf } from '../../page/sniff.ts';
import { baseOf, rewriteHtml } from '../../replay/rewrite/html.ts';
import { applyEdits, type Rewrite } from '../../replay/rewrite/reference.ts';
import type { EditableTag } from '../../replay/rewrite/tags.ts';
import { readBody } from '../../replay/saved-files.ts';
import type { ReplayCapture } from '../../replay/storage.ts';
import { withoutFragment } from '../../url/canonical.ts';
import { headerValue } from '../../util/headers.ts';
import type { Layout, SiteFile } from './layout.ts';
import type { OfflineModules } from './modules.ts';
import { relink } from './relink.ts';
import { withSprites } from './sprites.ts';

/** It outranks whatever else a file says of its encoding, wherever that stands. */
export const BYTE_ORDER_MARK = '\ufeff';
const XML_ENCODING = /^(\s*<\?xml[^>]{0,100}encoding\s*=\s*["'])[^"']*/;
const DATA_BLOCK = /json|template|html/;
const LAZY_SOURCES = Object.entries({
  src: LAZY,
  srcset: ['data-srcset', 'data-lazy-srcset'],
});

/** A file on a disk has no origin, so a browser refuses it wherever a check of origin or content is asked for. */
function adaptToDisk(tag: EditableTag): void {
  for (const name of ['integrity', 'crossorigin', 'ping']) tag.set(name, null);
  if (tag.name === 'base') tag.set('href', null);
  if (tag.name !== 'meta') return;
  const header = tag.keyword('http-equiv');
  if (tag.get('charset') !== undefined) tag.set('charset', 'utf-8');
  if (header === 'content-type') tag.set('content', 'text/html; charset=utf-8');
  if (header === 'content-security-policy') tag.remove();
}

/** Run again, a rendered page's scripts would ask in vain for their data, and put an error in place of the content. */
function dropScripts(tag: EditableTag): void {
  if (tag.name === 'script' && !DATA_BLOCK.test(tag.keyword('type'))) tag.remove();
  if (tag.name === 'link' && (tag.keyword('rel') === 'modulepreload' || /^(?:script|fetch)$/.test(tag.keyword('as'))))
    tag.remove();
  if (!/^(?:img|source|iframe|video)$/.test(tag.name)) return;
  for (const [name, lazy] of LAZY_SOURCES) {
    const source = lazy.map((attribute) => tag.get(attribute)).find(Boolean);
    if (source) tag.set(name, source);
  }
}

/** From a disk, `this.src = '/on.gif'` would look in the disk's root. A string that names no saved file stays. */
function relinkCode(tag: EditableTag, base: string, rewrite: Rewrite): void {
  const relinked = (code: string, where: 'script' | 'handler'): string => {
    const edits = locateNamedFiles(code, base, where).flatMap(({ href, start, end }) => {
      const text = rewrite({ href, role: 'asset', element: 'script' });
      return text === undefined || URL.canParse(text) ? [] : { start, end, text };
    });
    return applyEdits(code, edits);
  };
  for (const { name } of tag.attributes) if (isHandler(name)) tag.set(name, relinked(tag.get(name) ?? '', 'handler'));
  const type = tag.keyword('type');
  // The names that a module imports belong to its import map.
  if (tag.name === 'script' && type !== 'module' && mayNameFiles(type)) tag.content = relinked(tag.content, 'script');
}

/** A canonical address is for citing, and a posted form needs a server. */
const staysOnline = (tag: EditableTag): boolean =>
  tag.keyword('rel') === 'canonical' || (tag.name === 'form' && tag.keyword('method') === 'post');

/** A page or an SVG image as it is written to the folder, in UTF-8. A rendered page is written as it was rendered. */
export async function offlinePage(
  layout: Layout,
  modules: OfflineModules,
  file: SiteFile,
  { url, headers, body, dom }: ReplayCapture,
): Promise<{ html: string; title: string }> {
  const { views } = layout.source;
  const served = decodeBody(await readBody(views, body), contentTypeOf({ headers }));
  const { encoding } = served;
  // The decoder drops the DOM's own byte order mark. A second one would be text, and end the page's head.
  let html =
    dom === null ? served.text.replace(XML_ENCODING, '$1UTF-8') : new TextDecoder().decode(await readBody(views, dom));
  const refresh = file.kind === 'html' && headerValue(headers, 'refresh');
  if (refresh) html += `<meta http-equiv="refresh" content="${escapeUTF8(refresh)}">`;
  const base = baseOf(html, url);
  if (file.kind === 'html') html = await withSprites(layout, html, base);
  const hasOtherBase = base !== url && base !== withoutFragment(url);
  const adaptScripts =
    dom !== null ? dropScripts : file.kind === 'html' ? await modules.adapt(html, file, base) : undefined;
  const run = (rewrite: Rewrite): string => {
    let isOnline = false;
    const onTag = (tag: EditableTag): void => {
      isOnline = staysOnline(tag);
      adaptToDisk(tag);
      adaptScripts?.(tag);
      relinkCode(tag, base, rewrite);
      const href = tag.name === 'a' || tag.name === 'area' ? tag.get('href')?.trim() : undefined;
      // The rewriter passes over `#part`, which under a `base` or as a route names another page.
      if (href && /^#./.test(href) && (hasOtherBase || /^#[!/]/.test(href)))
        tag.set('href', withoutFragment(base) + href);
    };
    const choose: Rewrite = (reference) => (isOnline ? URL.parse(reference.href, base)?.href : rewrite(reference));
    return rewriteHtml(html, choose, { xhtml: file.kind !== 'html', onTag });
  };
  const title = decodeHTML(/<title[^<>]{0,200}>([^<]{0,300})/i.exec(html)?.[1] ?? '').trim();
  const relinked = await relink(layout, { file, base, encoding }, run);
  return { html: file.kind === 'svg' ? relinked : BYTE_ORDER_MARK + relinked, title };
}

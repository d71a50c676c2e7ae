import {
  LOADING_ATTRIBUTES,
  LOADING_RELATION,
  locateAddressesInSourceSet,
  namesPicture,
  PREVIEW_IMAGE,
  SOURCE_SETS,
} from '../../page/html/assets.ts';
import { MAX_BASE_CHARS, MAX_SRCDOC_LEVELS } from '../../page/limits.ts';
import { refreshTarget, resolveHref } from '../../page/links.ts';
import { rewriteCss } from './css.ts';
import { applyEdits, type Reference, type Rewrite } from './reference.ts';
import { editTags, type EditableTag } from './tags.ts';

type Role = Reference['role'];

export interface HtmlOptions {
  /** Lets `<script/>` close itself. Set it for SVG too. */
  xhtml?: boolean;
  /** For other changes, such as dropping `integrity`. It sees each tag before its addresses are rewritten. */
  onTag?(tag: EditableTag): void;
}

/** The attributes that hold one address, besides those that load an asset. */
const OTHER_ADDRESSES = new Map(
  Object.entries<Record<string, Role>>({
    a: { href: 'link', 'xlink:href': 'link' },
    area: { href: 'link' },
    base: { href: 'base' },
    frame: { src: 'frame' },
    iframe: { src: 'frame', 'data-src': 'frame' },
    form: { action: 'form' },
    button: { formaction: 'form' },
    input: { formaction: 'form' },
    blockquote: { cite: 'hint' },
    q: { cite: 'hint' },
  }),
);
/** Inlined data, and a place in the same document. */
const NO_ADDRESS = /^(?:$|#|data:)/i;

function rolesOf(tag: EditableTag): [attribute: string, role: Role][] {
  const { name } = tag;
  if (name === 'link') return [['href', LOADING_RELATION.test(tag.keyword('rel')) ? 'asset' : 'hint']];
  if (name === 'meta')
    return PREVIEW_IMAGE.test(tag.keyword('property') || tag.keyword('name')) ? [['content', 'hint']] : [];
  const loading = name === 'input' && tag.keyword('type') === 'image' ? ['src'] : LOADING_ATTRIBUTES.get(name);
  const others = Object.entries(OTHER_ADDRESSES.get(name) ?? {});
  return loading ? [...others, ...loading.map((attribute): [string, Role] => [attribute, 'asset'])] : others;
}

function rewriteTag(tag: EditableTag, rewrite: Rewrite): void {
  const element = tag.name;
  const address = (written: string, role: Role): string | undefined => {
    const href = written.trim();
    const result = NO_ADDRESS.test(href) ? undefined : rewrite({ href, role, element });
    return result === href ? undefined : result;
  };
  const change = (attribute: string, changed: (value: string) => string | undefined): void => {
    const value = tag.get(attribute);
    if (value !== undefined) tag.set(attribute, changed(value) ?? value);
  };
  if (element === 'style') tag.content = rewriteCss(tag.content, rewrite, element);
  if (tag.attributes.length === 0) return;
  const roles = new Map(rolesOf(tag));
  for (const { name, raw } of tag.attributes)
    if (!roles.has(name) && !SOURCE_SETS.includes(name) && namesPicture(name, raw)) roles.set(name, 'asset');
  for (const [attribute, role] of roles) change(attribute, (value) => address(value, role));
  change('style', (css) => rewriteCss(css, rewrite, element));
  for (const attribute of element === 'link' ? ['imagesrcset'] : /^(?:img|source)$/.test(element) ? SOURCE_SETS : [])
    change(attribute, (set) => {
      const edits = locateAddressesInSourceSet(set).map(({ href, start, end }) => {
        // A space, or a comma at either end, would end the address.
        const text = address(href, 'asset')?.replace(/\s|^,|,$/g, encodeURIComponent) ?? href;
        return { start, end, text };
      });
      return applyEdits(set, edits);
    });
  if (element === 'meta' && tag.keyword('http-equiv') === 'refresh')
    change('content', (content) => {
      const target = address(refreshTarget(content) ?? '', 'refresh');
      return target && `${parseInt(content) || 0}; url=${target.replace(/^["']/, './$&')}`;
    });
}

/** Rewrites the addresses in attributes, in CSS and in `srcdoc`. Those in scripts stay as they are. */
export function rewriteHtml(html: string, rewrite: Rewrite, options: HtmlOptions = {}, level = 0): string {
  const visit = (tag: EditableTag): void => {
    options.onTag?.(tag);
    rewriteTag(tag, rewrite);
    const inner = tag.name === 'iframe' && level < MAX_SRCDOC_LEVELS && tag.get('srcdoc');
    if (inner) tag.set('srcdoc', rewriteHtml(inner, rewrite, { ...options, xhtml: false }, level + 1));
  };
  return editTags(html, visit, options.xhtml);
}

/** What the page's relative addresses are resolved against: its first `base` with an `href`, or else `url`. */
export function baseOf(html: string, url: string): string {
  let base: string | undefined;
  if (/<base\s/i.test(html)) editTags(html, (tag) => (base ??= tag.name === 'base' ? tag.get('href') : undefined));
  return (base && base.length <= MAX_BASE_CHARS && resolveHref(base, url)?.href) || url;
}

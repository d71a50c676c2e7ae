import type { PageLink } from '../../model/link.ts';
import { addressesInCss } from '../css/assets.ts';
import { MAX_BASE_CHARS } from '../limits.ts';
import { LinkList, resolveHref } from '../links.ts';
import type { Tag } from './tag.ts';
import { walk, type Visitor } from './walk.ts';

const LAZY = ['data-src', 'data-lazy-src', 'data-original'];
export const SOURCE_SETS = ['srcset', 'data-srcset', 'data-lazy-srcset'];
export const LOADING_ATTRIBUTES = new Map(
  Object.entries({
    img: ['src', ...LAZY],
    source: ['src', ...LAZY],
    video: ['src', 'poster', 'data-poster', ...LAZY],
    audio: ['src', ...LAZY],
    track: ['src'],
    embed: ['src'],
    object: ['data'],
    script: ['src'],
    image: ['href', 'xlink:href'],
    use: ['href', 'xlink:href'],
    body: ['background'],
    table: ['background'],
    td: ['background'],
  }),
);
export const LOADING_RELATION =
  /(?:^|\s)(?:stylesheet|icon|apple-touch-icon(?:-precomposed)?|mask-icon|manifest|preload|modulepreload)(?:\s|$)/;
export const PREVIEW_IMAGE = /^(?:og:image(?::url|:secure_url)?|twitter:image)$/;

/** A URL may hold commas, as `/w_1,h_2/b.png 2x` does. Only one at its end or after the `2x` separates. */
export function locateAddressesInSourceSet(set: string): { href: string; start: number; end: number }[] {
  const addresses = [];
  const candidate = /[^\s,]\S*/g;
  for (let found; (found = candidate.exec(set));) {
    let end = found[0].length;
    while (found[0][end - 1] === ',') end--;
    addresses.push({ href: found[0].slice(0, end), start: found.index, end: found.index + end });
    if (end === found[0].length) candidate.lastIndex = set.indexOf(',', candidate.lastIndex) + 1 || set.length;
  }
  return addresses;
}

export const addressesInSourceSet = (set: string): string[] => locateAddressesInSourceSet(set).map(({ href }) => href);

class AssetVisitor implements Visitor {
  readonly found: { href: string; text: string }[] = [];
  base: string | undefined;
  private css: string | null = null;
  /** How many `template` elements are open. Nothing in them is loaded, and their URLs are mostly placeholders. */
  private templates = 0;

  open(tag: Tag): void {
    const { name, nonText } = tag.kind;
    if (name === 'template' && nonText) this.templates++;
    if (this.templates > 0) return;
    if (name === 'style') this.css = '';
    if (name === 'base' && tag.tree === 'page') this.base ??= tag.get('href');
    if (tag.style) this.add(addressesInCss(tag.style));
    if (tag.hasOtherAttributes) this.add(addressesOf(tag), tag.get('alt'));
  }

  text(text: string): void {
    if (this.css !== null) this.css += text;
  }

  close({ name, nonText }: Tag['kind']): void {
    if (name === 'template' && nonText) this.templates--;
    if (this.css !== null) this.add(addressesInCss(this.css));
    this.css = null;
  }

  private add(addresses: (string | undefined)[], text = ''): void {
    for (const href of addresses) if (href && /^\s*[^\s#]/.test(href)) this.found.push({ href, text });
  }
}

function addressesOf(tag: Tag): (string | undefined)[] {
  const { name } = tag.kind;
  const inSets = (attributes: string[]): string[] =>
    attributes.flatMap((attribute) => addressesInSourceSet(tag.get(attribute) ?? ''));
  if (name === 'link')
    return LOADING_RELATION.test(tag.keyword('rel')) ? [tag.get('href'), ...inSets(['imagesrcset'])] : [];
  if (name === 'meta')
    return PREVIEW_IMAGE.test(tag.keyword('property') || tag.keyword('name')) ? [tag.get('content')] : [];
  if (name === 'input') return tag.keyword('type') === 'image' ? [tag.get('src')] : [];
  const plain = LOADING_ATTRIBUTES.get(name)?.map((attribute) => tag.get(attribute)) ?? [];
  return name === 'img' || name === 'source' ? [...plain, ...inSets(SOURCE_SETS)] : plain;
}

/** What a page loads, with an image's `alt` as the text. A second walk, so crawls without assets skip the cost. */
export function assetsOfHtml(html: string, url: string, encoding: string, xhtml: boolean): PageLink[] {
  const visitor = new AssetVisitor();
  walk(html, visitor, xhtml);
  const { base = '', found } = visitor;
  const list = new LinkList(url, (base.length <= MAX_BASE_CHARS && resolveHref(base, url)?.href) || url, encoding);
  for (const mention of found) list.add({ ...mention, nofollow: false, chrome: true });
  return list.links;
}

import type { PageLink } from '../../model/link.ts';
import { addressesInCss } from '../css/assets.ts';
import { MAX_BASE_CHARS } from '../limits.ts';
import { LinkList, resolveHref } from '../links.ts';
import { addressesInScript, readImportMap, type LoadingPage } from '../script/imports.ts';
import { isHandler, locateNamedFiles, mayNameFiles } from '../script/named-files.ts';
import type { Tag } from './tag.ts';
import { walk, type Visitor } from './walk.ts';

export const LAZY = ['data-src', 'data-lazy-src', 'data-original'];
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
    tr: ['background'],
    th: ['background'],
    td: ['background'],
  }),
);
export const LOADING_RELATION =
  /(?:^|\s)(?:stylesheet|icon|apple-touch-icon(?:-precomposed)?|mask-icon|manifest|preload|modulepreload)(?:\s|$)/;
export const PREVIEW_IMAGE = /^(?:og:image(?::url|:secure_url)?|twitter:image)$/;
const PICTURE_ATTRIBUTE = /^data-.*?(?:src|lazy|bg|background|image|img|photo|thumb|full|large|zoom|-file)/;
const PICTURE_ADDRESS = /^(?=[^/]*\/)[^\s{}"(?]+\.(?:jpe?g|png|gif|webp|avif|svg)(?:\?\S*)?$/i;

/** Each slider and lightbox has its own name for the picture that it shows later: `data-bg`, `data-large_image`. */
export const namesPicture = (attribute: string, value: string): boolean =>
  PICTURE_ATTRIBUTE.test(attribute) && value.length <= MAX_BASE_CHARS && PICTURE_ADDRESS.test(value);

const MAX_NAMED_FILES = 200;
const SCRIPT_TYPE = /^(?:module)?$|(?:java|ecma)script/;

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
  readonly scripts: string[] = [];
  readonly importMaps: string[] = [];
  /** The text of blocks of JSON, and of event handlers. */
  readonly data: string[] = [];
  readonly handlers: string[] = [];
  /** The text of the open `style` or `script`, and the list that a script's text goes to. */
  private code: { text: string; list?: string[] } | null = null;
  /** How many `template` elements are open. Nothing in them is loaded, and their URLs are mostly placeholders. */
  private templates = 0;

  constructor(private readonly guesses: boolean) {}

  open(tag: Tag): void {
    const { name, nonText } = tag.kind;
    if (name === 'template' && nonText) this.templates++;
    if (this.templates > 0) return;
    if (name === 'style') this.code = { text: '' };
    const type = name === 'script' && tag.get('src') === undefined ? tag.keyword('type') : null;
    if (type === 'importmap') this.code = { text: '', list: this.importMaps };
    else if (type !== null && SCRIPT_TYPE.test(type)) this.code = { text: '', list: this.scripts };
    else if (type !== null && this.guesses && mayNameFiles(type)) this.code = { text: '', list: this.data };
    if (this.guesses && tag.hasOtherAttributes) this.handlers.push(...tag.valuesOf(isHandler));
    if (name === 'base' && tag.tree === 'page') this.base ??= tag.get('href');
    if (tag.style) this.add(addressesInCss(tag.style));
    if (tag.hasOtherAttributes) this.add(addressesOf(tag), tag.get('alt'));
    if (tag.hasScriptAttribute)
      this.add(Object.entries(tag.attributes()).flatMap((pair) => (namesPicture(...pair) ? pair[1] : [])));
  }

  text(text: string): void {
    if (this.code) this.code.text += text;
  }

  close({ name, nonText }: Tag['kind']): void {
    if (name === 'template' && nonText) this.templates--;
    if (this.code?.list) this.code.list.push(this.code.text);
    else if (this.code) this.add(addressesInCss(this.code.text));
    this.code = null;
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

/**
 * What a page loads, with an image's `alt` as the text. A second walk, so crawls without assets skip the cost.
 * With `guesses`, the files that its code only names are among them, and `guessed` has their keys.
 */
export async function assetsOfHtml(
  html: string,
  url: string,
  encoding: string,
  { xhtml, guesses }: { xhtml: boolean; guesses: boolean },
): Promise<{ assets: PageLink[]; guessed: string[]; loadingPage: LoadingPage }> {
  const visitor = new AssetVisitor(guesses);
  walk(html, visitor, xhtml);
  const { base: written = '', found, scripts, importMaps, data, handlers } = visitor;
  const base = (written.length <= MAX_BASE_CHARS && resolveHref(written, url)?.href) || url;
  const loadingPage = { base, imports: importMaps.flatMap((json) => readImportMap(json, base)) };
  // A script may put a mapped name together as it runs, so all count as needed.
  for (const [name, href] of loadingPage.imports) if (!name.endsWith('/')) found.push({ href, text: '' });
  for (const script of scripts)
    for (const href of await addressesInScript(script, base, loadingPage)) found.push({ href, text: '' });
  const list = new LinkList(url, base, encoding);
  for (const mention of found) list.add({ ...mention, nofollow: false, chrome: true });
  const certain = list.links.length;
  const named = [
    ...handlers.flatMap((code) => locateNamedFiles(code, base, 'handler')),
    ...(guesses ? [...scripts, ...data] : []).flatMap((code) => locateNamedFiles(code, base, 'script')),
  ];
  for (const href of [...new Set(named.map(({ href }) => href))].slice(0, MAX_NAMED_FILES))
    list.add({ href, text: '', nofollow: false, chrome: true });
  const assets = list.links;
  return { assets, guessed: assets.slice(certain).map(({ key }) => key), loadingPage };
}

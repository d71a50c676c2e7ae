import { hashText, mix } from '../../crawl/traps/features/hash.ts';
import { addressesInCss } from '../../page/css/assets.ts';
import { addressesInSourceSet, LOADING_RELATION } from '../../page/html/assets.ts';
import type { ElementKind } from '../../page/html/elements.ts';
import type { Tag } from '../../page/html/tag.ts';
import type { Visitor } from '../../page/html/walk.ts';
import { MAX_ANCHOR_CHARS, MAX_LINKS } from '../../page/limits.ts';
import type { Mention } from './facts.ts';
import { isMistyped, placeIn } from './hrefs.ts';

const EMBEDDING = new Set(['iframe', 'frame', 'video', 'audio', 'source', 'track', 'embed', 'object']);
const WITH_BACKGROUND = new Set(['body', 'table', 'td']);
/** Such a link is pressed for what a script does, and its fragment need lead nowhere. */
const SCRIPT_HOOK = /^(?:onclick|aria-controls|data-.*(?:toggle|target|modal|popup|dismiss|slide|tab|action).*)$/;
const NAME_IN_SCRIPT = /["'`]([\p{L}\w][\p{L}\w.:-]{0,80})\\?["'`]|\b(?:case |hash\s*===?\s*)["']#([^"']{1,80})["']/gu;
/** It sets an id, or reads the fragment. The strings of any other script, such as a counter's, are no places. */
const HANDLES_NAMES = /\bid\s*=|["']id["']\s*,|\bhash/;
const MAX_SCRIPT_NAMES = 2000;
const NAMING_DATA = /^data-(?:.*-)?(?:id|anchor|hash|section|tab|name)$/;

const isPixel = (tag: Tag): boolean => /^[01](?:px)?$/.test(tag.keyword('width'));
const isHidden = (tag: Tag): boolean => tag.get('hidden') !== undefined || /display\s*:\s*none/i.test(tag.style);

/** `alt=""` marks a decorative image, and so do these. */
const needsAlt = (tag: Tag): boolean =>
  tag.get('alt') === undefined &&
  !/^(?:presentation|none)$/.test(tag.role) &&
  tag.keyword('aria-hidden') !== 'true' &&
  !['aria-label', 'aria-labelledby'].some((name) => tag.keyword(name)) &&
  !isHidden(tag);

/** Collects the addresses and names in a page's tags, as written. */
export class MarkupVisitor implements Visitor {
  readonly names = new Set<string>();
  readonly fragmentLinks: Mention[] = [];
  readonly mistypedLinks: Mention[] = [];
  readonly translations: Mention[] = [];
  readonly imagesWithoutAlt = new Set<string>();
  readonly images = new Set<string>();
  /** Scripts, stylesheets and whatever a style names. */
  readonly loads = new Set<string>();
  /** Frames, films and the like, which may well be pages. */
  readonly embeds = new Set<string>();
  /** The first `content` of each `meta`, by its name. */
  readonly meta = new Map<string, string>();
  base: string | undefined;
  language = '';
  hasScripts = false;
  /** It has an outside script, or one that handles names. */
  mayNameHeadings = false;
  hasFrames = false;
  digest = 0;
  private link: Mention | null = null;
  private code: string | null = null;
  private scriptNames = 0;
  /** How many `template` and `noscript` elements are open. A visitor sees nothing of them. */
  private inert = 0;

  open(tag: Tag): void {
    const { name, nonText } = tag.kind;
    // GitHub's Markdown prefixes its ids, and a script makes up for that.
    if (tag.id) this.names.add(tag.id).add(tag.id.replace(/^user-content-/, ''));
    if ((name === 'template' && nonText) || name === 'noscript') this.inert++;
    if (this.inert > 0) return;
    if (name === 'script' || name === 'style') this.code = '';
    if (name === 'script' && !tag.keyword('type').includes('json')) this.hasScripts = true;
    if (name === 'script' && tag.get('src')) this.mayNameHeadings = true;
    if (name === 'frameset') this.hasFrames = true;
    if (tag.style.includes('url(')) this.load(addressesInCss(tag.style), this.images);
    if (!tag.hasOtherAttributes) return;
    for (const value of tag.hasScriptAttribute ? tag.valuesOf((one) => NAMING_DATA.test(one)) : [])
      this.names.add(value);
    if (name === 'a' || name === 'area') this.readAnchor(tag);
    else if (name === 'img' || (name === 'input' && tag.keyword('type') === 'image')) this.readImage(tag);
    else if (name === 'image') this.load([tag.get('href'), tag.get('xlink:href')], this.images);
    else if (WITH_BACKGROUND.has(name)) this.load([tag.get('background')], this.images);
    else if (name === 'script') this.load([tag.get('src')]);
    else if (EMBEDDING.has(name)) this.readEmbedded(tag);
    else if (tag.tree === 'page') this.readHead(tag);
  }

  text(text: string): void {
    if (this.code !== null) this.code += text;
    else if (this.link && this.link[1].length < MAX_ANCHOR_CHARS) this.link[1] += text;
  }

  close({ name, nonText }: ElementKind): void {
    if ((name === 'template' && nonText) || name === 'noscript') this.inert--;
    if (name === 'a' || name === 'area') this.link = null;
    if (this.code && name === 'style') this.load(addressesInCss(this.code));
    else if (this.code) this.readScript(this.code);
    this.code = null;
  }

  private note(address: string | undefined): address is string {
    if (address) this.digest = mix(this.digest, hashText(address));
    return address !== undefined && /^\s*(?!data:)[^\s#]/i.test(address);
  }

  private load(addresses: (string | undefined)[], into = this.loads): void {
    for (const address of addresses) {
      if (!this.note(address) || into.size >= MAX_LINKS) continue;
      if (isMistyped(address)) this.mistypedLinks.push([address, '']);
      else into.add(address);
    }
  }

  private readAnchor(tag: Tag): void {
    const [href, name] = [tag.get('href'), tag.get('name')];
    if (name) this.names.add(name).add(name.replace(/^user-content-/, ''));
    if (!href) return;
    this.note(href);
    // A hook on a link to another page only counts the click.
    const isControl = (): boolean =>
      /^\s*(?:#|https?:\/*$)/.test(href) &&
      (/^(?:button|tab)$/.test(tag.role) || tag.valuesOf((one) => SCRIPT_HOOK.test(one)).length > 0);
    const list = isMistyped(href) ? this.mistypedLinks : placeIn(href) === null ? null : this.fragmentLinks;
    // `<a href="http://" onclick="…">` and `<a href="#menu" onclick="…">` work as long as their scripts do.
    if (list && list.length < MAX_LINKS && !isControl()) list.push((this.link = [href, tag.get('alt') ?? '']));
  }

  private readImage(tag: Tag): void {
    if (this.link) this.link[1] += tag.get('alt') ?? '';
    const sources = [tag.get('data-src'), tag.get('src'), ...addressesInSourceSet(tag.get('srcset') ?? '')];
    // A counter's pixel is not there to be seen.
    if (isPixel(tag)) return this.load(sources, this.embeds);
    this.load(sources, this.images);
    const source = sources.find(Boolean);
    if (source && needsAlt(tag) && this.imagesWithoutAlt.size < MAX_LINKS) this.imagesWithoutAlt.add(source);
  }

  private readEmbedded(tag: Tag): void {
    this.load([tag.get('src'), tag.get('data')], this.embeds);
    this.load([tag.get('poster'), ...addressesInSourceSet(tag.get('srcset') ?? '')], this.images);
  }

  private readHead(tag: Tag): void {
    const { name } = tag.kind;
    const href = tag.get('href');
    if (name === 'html') this.language ||= tag.keyword('lang');
    if (name === 'base') this.base ??= href;
    if (name === 'meta') {
      const key = tag.keyword('name') || tag.keyword('http-equiv');
      if (!this.meta.get(key)) this.meta.set(key, tag.get('content')?.trim() ?? '');
    }
    if (name !== 'link' || href === undefined) return;
    this.note(href);
    const relations = tag.keyword('rel').split(/\s+/);
    const language = tag.get('hreflang');
    const isTranslation = relations.includes('alternate') && language;
    if (relations.includes('stylesheet') || relations.includes('icon')) this.load([href]);
    else if (LOADING_RELATION.test(tag.keyword('rel'))) this.load([href], this.embeds);
    else if (isMistyped(href) && (isTranslation || relations.includes('canonical')))
      this.mistypedLinks.push([href, '']);
    // A feed in another language is no translation of the page.
    else if (isTranslation && !/rss|atom|json|pdf/.test(tag.keyword('type')))
      this.translations.push([href, language.trim()]);
  }

  /** A script that holds a name as a string may well give it to an element. */
  private readScript(code: string): void {
    if (!HANDLES_NAMES.test(code)) return;
    this.mayNameHeadings = true;
    for (const [, name, hash] of code.matchAll(NAME_IN_SCRIPT)) {
      if (++this.scriptNames > MAX_SCRIPT_NAMES) return;
      this.names.add(name ?? hash ?? '');
    }
  }
}

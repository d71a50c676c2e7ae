import { toDate } from '../dates.ts';
import { MAX_FEEDS, MAX_MEDIA_URLS } from '../limits.ts';
import { leadsToPage, type Anchor } from '../links.ts';
import type { TextRun } from '../page.ts';
import { isJsonFeed } from '../sniff.ts';
import { ControlList } from './control-list.ts';
import type { Metadata } from './metadata.ts';
import type { Outline, PageItem } from './outline.ts';
import { Placeholders } from './placeholders.ts';
import type { StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';

const MEDIA_ELEMENTS = new Set(['img', 'video', 'audio', 'source']);
/** In a `srcdoc` or a shadow root, these say nothing about the page. */
const HEAD_ELEMENTS = new Set(['html', 'base', 'meta', 'link']);
const FEED_TYPE = /^application\/(?:x-)?(?:rss|atom|rdf)\+xml/;
const DOCUMENT_TYPE = /html|pdf|^text\/plain/;
/** A file name with no extension, or with that of a page, a document or a program that writes one. */
const DOCUMENT_NAME = /^[^.]*$|\.(?:[sx]?html?|pdf|txt|php|aspx?|jsp|cfm|cgi|do|pl)$/i;
const NOFOLLOW = /\bnofollow\b/i;

/** Collects links, media, password fields and dates. URLs stay as written, since a `base` may come later. */
export class References {
  readonly anchors: Anchor[] = [];
  readonly feeds: Anchor[] = [];
  readonly media = new Set<string>();
  readonly passwordFields: (PageItem & { shown: boolean })[] = [];
  readonly times: (PageItem & { date: string })[] = [];
  readonly controls: ControlList;
  readonly placeholders: Placeholders;
  refresh: Anchor | null = null;

  constructor(
    private readonly outline: Outline,
    private readonly metadata: Metadata,
    private readonly sheet: StyleSheet,
  ) {
    this.controls = new ControlList(outline);
    this.placeholders = new Placeholders(outline);
  }

  addAnchor(href: string, tag: Tag, text = ''): Anchor {
    const rel = tag.get('rel');
    const anchor = { href, text, nofollow: rel !== undefined && NOFOLLOW.test(rel), chrome: false };
    this.anchors.push(anchor);
    this.outline.addLink(anchor);
    return anchor;
  }

  read(tag: Tag, { hidden, inNoscript }: { hidden: TextRun['hidden']; inNoscript: boolean }): void {
    const { name } = tag.kind;
    if (tag.tree !== 'page' && HEAD_ELEMENTS.has(name)) return;
    if ((name === 'area' || name === 'img') && this.controls.mayBeControl(tag, tag.get('href')))
      this.controls.add(tag, null);
    if (name === 'html') this.metadata.set('lang', tag.get('lang') ?? tag.get('xml:lang'));
    else if (name === 'base') this.metadata.readBase(tag);
    else if (name === 'meta') this.readMeta(tag, inNoscript);
    else if (name === 'link') this.readLink(tag);
    else if (name === 'area') this.readTarget(tag, 'href', 'alt');
    else if (name === 'frame' || name === 'iframe') this.readTarget(tag, 'src', 'title');
    else if (name === 'embed' || name === 'object') this.readEmbedded(tag, name === 'embed' ? 'src' : 'data');
    else if (name === 'input') this.readInput(tag, !hidden);
    else if (name === 'form' || name === 'select' || name === 'option') this.controls.readField(tag);
    else if (name === 'time') this.readTime(tag);
    else if (MEDIA_ELEMENTS.has(name)) this.readMedia(tag);
  }

  private readMeta(tag: Tag, inNoscript: boolean): void {
    const target = this.metadata.readMeta(tag);
    if (target === null) return;
    const anchor = this.addAnchor(target, tag);
    // In `noscript`, a refresh leads to "please enable JavaScript". The page itself has not moved.
    if (!inNoscript) this.refresh ??= anchor;
  }

  private readLink(tag: Tag): void {
    const href = tag.get('href');
    if (!href) return;
    const relations = tag.keyword('rel').split(/\s+/);
    if (relations.includes('stylesheet')) this.sheet.incomplete = true;
    if (relations.includes('canonical')) this.metadata.canonical ??= href;
    const type = tag.keyword('type');
    const isFeed = relations.includes('alternate') && (FEED_TYPE.test(type) || isJsonFeed(type, href));
    if (isFeed || relations.includes('feed') || relations.includes('sitemap')) this.addFeed(href, tag);
    else if (leadsToPage(relations, tag.get('hreflang') !== undefined)) this.addAnchor(href, tag).chrome = true;
  }

  private addFeed(href: string, tag: Tag): void {
    const nofollow = NOFOLLOW.test(tag.keyword('rel'));
    if (this.feeds.length < MAX_FEEDS) this.feeds.push({ href, text: tag.get('title') ?? '', nofollow, chrome: true });
  }

  /** A page or a document is a link, as in a frame. A film or a drawing is not. */
  private readEmbedded(tag: Tag, attribute: string): void {
    const type = tag.keyword('type');
    const path = tag.keyword(attribute).split(/[?#]/, 1)[0] ?? '';
    const fileName = path.slice(path.lastIndexOf('/') + 1);
    if (type ? DOCUMENT_TYPE.test(type) : DOCUMENT_NAME.test(fileName)) this.readTarget(tag, attribute, 'title');
    this.readMedia(tag);
  }

  private readTarget(tag: Tag, attribute: string, label: string): void {
    const href = tag.get(attribute);
    if (href) this.addAnchor(href, tag, tag.get(label));
  }

  private readMedia(tag: Tag): void {
    const source = tag.get('data-src') || tag.get('src') || /[^\s,]\S*[^\s,]/.exec(tag.get('srcset') ?? '')?.[0];
    if (source && !source.startsWith('data:') && this.media.size < MAX_MEDIA_URLS) this.media.add(source);
  }

  private readInput(tag: Tag, shown: boolean): void {
    this.controls.readField(tag);
    if (tag.keyword('type') === 'password') this.passwordFields.push(this.outline.add({ chrome: false, shown }));
  }

  private readTime(tag: Tag): void {
    const date = toDate(tag.get('datetime') ?? '');
    if (!date) return;
    this.metadata.set(tag.get('pubdate') === undefined ? tag.keyword('itemprop') : 'pubdate', date);
    this.times.push(this.outline.add({ chrome: false, date }));
  }
}

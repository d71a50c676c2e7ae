import { toDate } from '../dates.ts';
import { MAX_MEDIA } from '../limits.ts';
import { leadsToPage, type Anchor } from '../links.ts';
import type { TextRun } from '../page.ts';
import type { Metadata } from './metadata.ts';
import type { Outline, Placed } from './outline.ts';
import type { StyleSheet } from './style-sheet.ts';
import type { Tag } from './tag.ts';

interface Surroundings {
  hidden: TextRun['hidden'];
  inNoscript: boolean;
}

const NOFOLLOW = /\bnofollow\b/i;

/** What a page states in attributes. URLs stay as written, since a `base` may yet come. */
export class References {
  readonly anchors: Anchor[] = [];
  readonly media = new Set<string>();
  readonly passwordFields: (Placed & { shown: boolean })[] = [];
  readonly times: (Placed & { date: string })[] = [];
  refresh: Anchor | null = null;

  constructor(
    private readonly outline: Outline,
    private readonly metadata: Metadata,
    private readonly sheet: StyleSheet,
  ) {}

  addAnchor(href: string, tag: Tag, text = ''): Anchor {
    const rel = tag.get('rel');
    const anchor = { href, text, nofollow: rel !== undefined && NOFOLLOW.test(rel), chrome: false };
    this.anchors.push(anchor);
    this.outline.addLink(anchor);
    return anchor;
  }

  read(tag: Tag, { hidden, inNoscript }: Surroundings): void {
    switch (tag.kind.name) {
      case 'html':
        return this.metadata.state('lang', tag.get('lang') ?? tag.get('xml:lang'));
      case 'base':
        return this.metadata.readBase(tag);
      case 'meta':
        return this.readMeta(tag, inNoscript);
      case 'link':
        return this.readLink(tag);
      case 'area':
        return this.readTarget(tag, 'href', 'alt');
      case 'frame':
      case 'iframe':
        return this.readTarget(tag, 'src', 'title');
      case 'img':
      case 'video':
      case 'audio':
      case 'source':
      case 'embed':
        return this.readMedia(tag);
      case 'input':
        return this.readInput(tag, !hidden);
      case 'time':
        return this.readTime(tag);
    }
  }

  private readMeta(tag: Tag, inNoscript: boolean): void {
    const target = this.metadata.readMeta(tag);
    if (target === null) return;
    const anchor = this.addAnchor(target, tag);
    // In `noscript` it leads to a plea for scripts; the page itself has not moved.
    if (!inNoscript) this.refresh ??= anchor;
  }

  private readLink(tag: Tag): void {
    const href = tag.get('href');
    if (!href) return;
    const relations = tag.keyword('rel').split(/\s+/);
    if (relations.includes('stylesheet')) this.sheet.incomplete = true;
    if (relations.includes('canonical')) this.metadata.canonical ??= href;
    if (leadsToPage(relations, tag.get('hreflang') !== undefined)) this.addAnchor(href, tag).chrome = true;
  }

  private readTarget(tag: Tag, attribute: string, label: string): void {
    const href = tag.get(attribute);
    if (href) this.addAnchor(href, tag, tag.get(label));
  }

  private readMedia(tag: Tag): void {
    const source = tag.get('data-src') || tag.get('src') || /[^\s,]\S*[^\s,]/.exec(tag.get('srcset') ?? '')?.[0];
    if (source && !source.startsWith('data:') && this.media.size < MAX_MEDIA) this.media.add(source);
  }

  private readInput(tag: Tag, shown: boolean): void {
    if (tag.keyword('type') !== 'password') return;
    const field = { chrome: false, shown };
    this.passwordFields.push(field);
    this.outline.add(field);
  }

  private readTime(tag: Tag): void {
    const date = toDate(tag.get('datetime') ?? '');
    if (!date) return;
    this.metadata.state(tag.get('pubdate') === undefined ? tag.keyword('itemprop') : 'pubdate', date);
    const time = { chrome: false, date };
    this.times.push(time);
    this.outline.add(time);
  }
}

import type { TextRun } from '../page.ts';
import type { Landmark } from './landmarks.ts';

/** A text run, link, field or date, which is either content or chrome. */
export interface PageItem {
  chrome: boolean;
}

/** Running totals. Those at an element's end, less those at its start, measure what it holds. */
interface Totals {
  items: number;
  prose: number;
  linkText: number;
  links: number;
  /** `h1` runs that are not links. */
  titles: number;
  mains: number;
}

export interface LandmarkRange {
  landmark: Landmark;
  /** Guessed from an id or a class. */
  guessed: boolean;
  /** Inside an article, a section or `main`. */
  inContent: boolean;
  start: Totals;
  end: Totals;
}

/** With this share of link text, an `aside` in an article is a list of links (chrome), not a note (content). */
const MIN_LINK_LIST_SHARE = 0.6;
/** A "header" or "sidebar" with this share of the page's prose wraps the page, as one that is never closed does. */
const MIN_WRAPPER_SHARE = 0.8;
const MIN_WRAPPER_PROSE_CHARS = 200;

/** Tells chrome (menus, header, footer, sidebars) from content, once the whole page has been walked. */
export class Outline {
  private readonly items: PageItem[] = [];
  private readonly titles: PageItem[] = [];
  private readonly ranges: LandmarkRange[] = [];
  private readonly totals: Totals = { items: 0, prose: 0, linkText: 0, links: 0, titles: 0, mains: 0 };

  add<Item extends PageItem>(item: Item): Item {
    this.totals.items = this.items.push(item);
    return item;
  }

  addLink(link: PageItem): void {
    this.add(link);
    this.totals.links++;
  }

  addRun(run: TextRun): void {
    this.add(run);
    if (run.link) this.totals.linkText += run.text.length;
    else this.totals.prose += run.text.length;
    if (run.heading === 1 && !run.link) this.totals.titles = this.titles.push(run);
  }

  open(landmark: Landmark, guessed: boolean, inContent: boolean): LandmarkRange {
    if (landmark === 'main') this.totals.mains++;
    const start = { ...this.totals };
    const range = { landmark, guessed, inContent, start, end: start };
    this.ranges.push(range);
    return range;
  }

  close(range: LandmarkRange): void {
    range.end = { ...this.totals };
  }

  markChrome(): void {
    const chosen = this.ranges.filter(({ landmark }) => landmark === 'chosen');
    if (chosen.length > 0) return this.markAllBut(chosen);
    const mains = this.ranges.filter((range) => range.landmark === 'main' && hasText(range));
    if (mains.length > 0) this.markAllBut(mains);
    // Some themes put the page's heading just above `main`.
    if (!mains.some((main) => amountIn(main, 'titles') > 0)) for (const title of this.titles) title.chrome = false;
    const chrome = this.ranges.filter((range) => this.isChrome(range));
    this.mark(chrome, true);
  }

  private isChrome(range: LandmarkRange): boolean {
    const { landmark, guessed, inContent } = range;
    if (landmark === 'main' || landmark === 'content' || amountIn(range, 'mains') > 0) return false;
    const prose = amountIn(range, 'prose');
    const linkText = amountIn(range, 'linkText');
    const hasTitle = amountIn(range, 'titles') > 0;
    const isLinkList = linkText >= MIN_LINK_LIST_SHARE * (prose + linkText);
    const holdsThePage = prose >= MIN_WRAPPER_PROSE_CHARS && prose >= MIN_WRAPPER_SHARE * this.totals.prose;
    if (holdsThePage && (hasTitle || (landmark !== 'footer' && !isLinkList))) return false;
    if (landmark === 'menu') return !guessed || isLinkList || (!inContent && amountIn(range, 'links') > 0);
    if (hasTitle && (inContent || amountIn(range, 'links') === 0)) return false;
    return !inContent || isLinkList;
  }

  private markAllBut(ranges: LandmarkRange[]): void {
    for (const item of this.items) item.chrome = true;
    this.mark(ranges, false);
  }

  /** Ranges are ordered by their start, so each item is visited once however deeply they nest. */
  private mark(ranges: LandmarkRange[], chrome: boolean): void {
    let index = 0;
    for (const { start, end } of ranges) {
      for (index = Math.max(index, start.items); index < end.items; index++)
        (this.items[index] as PageItem).chrome = chrome;
    }
  }
}

function amountIn({ start, end }: LandmarkRange, measure: keyof Totals): number {
  return end[measure] - start[measure];
}

function hasText(range: LandmarkRange): boolean {
  return amountIn(range, 'prose') + amountIn(range, 'linkText') > 0;
}

import type { TextRun } from '../page.ts';
import type { Landmark } from './landmarks.ts';

/** Anything that stands somewhere on the page: a run, a link, a field. */
export interface Placed {
  chrome: boolean;
}

/** Running totals. The difference of two tells what stands between them. */
interface Tally {
  items: number;
  prose: number;
  linkText: number;
  links: number;
  /** `h1` runs that are not links. */
  titles: number;
  mains: number;
}

export interface Region {
  landmark: Landmark;
  /** Guessed from an id or a class. */
  guessed: boolean;
  /** Inside an article, a section or `main`. */
  inContent: boolean;
  start: Tally;
  end: Tally;
}

/** From this share of link text on, a block within the content is a list of links rather than a note. */
const LINK_LIST_SHARE = 0.6;
/** A "menu" or "sidebar" with this much of the page's prose is the page. */
const WRAPPER_SHARE = 0.8;
const MIN_WRAPPER_PROSE = 200;

/** Tells chrome from content. That takes the whole page, so the verdicts are written last. */
export class Outline {
  private readonly items: Placed[] = [];
  private readonly titles: Placed[] = [];
  private readonly regions: Region[] = [];
  private readonly tally: Tally = { items: 0, prose: 0, linkText: 0, links: 0, titles: 0, mains: 0 };

  add(item: Placed): void {
    this.tally.items = this.items.push(item);
  }

  addLink(link: Placed): void {
    this.add(link);
    this.tally.links++;
  }

  addRun(run: TextRun): void {
    this.add(run);
    if (run.link) this.tally.linkText += run.text.length;
    else this.tally.prose += run.text.length;
    if (run.heading === 1 && !run.link) this.tally.titles = this.titles.push(run);
  }

  open(landmark: Landmark, guessed: boolean, inContent: boolean): Region {
    if (landmark === 'main') this.tally.mains++;
    const start = { ...this.tally };
    const region = { landmark, guessed, inContent, start, end: start };
    this.regions.push(region);
    return region;
  }

  close(region: Region): void {
    region.end = { ...this.tally };
  }

  markChrome(): void {
    const chosen = this.regions.filter(({ landmark }) => landmark === 'chosen');
    if (chosen.length > 0) return this.markAllBut(chosen);
    const mains = this.regions.filter((region) => region.landmark === 'main' && hasText(region));
    if (mains.length > 0) this.markAllBut(mains);
    // Some themes put the page's heading just above `main`.
    if (!mains.some((main) => amountIn(main, 'titles') > 0)) for (const title of this.titles) title.chrome = false;
    const chrome = this.regions.filter((region) => this.isChrome(region));
    this.mark(chrome, true);
  }

  private isChrome(region: Region): boolean {
    const { landmark, guessed, inContent } = region;
    if (landmark === 'main' || landmark === 'content' || amountIn(region, 'mains') > 0) return false;
    const prose = amountIn(region, 'prose');
    const linkText = amountIn(region, 'linkText');
    const hasTitle = amountIn(region, 'titles') > 0;
    const isLinkList = linkText >= LINK_LIST_SHARE * (prose + linkText);
    const holdsThePage = prose >= MIN_WRAPPER_PROSE && prose >= WRAPPER_SHARE * this.tally.prose;
    if (holdsThePage && (hasTitle || (landmark !== 'footer' && !isLinkList))) return false;
    if (landmark === 'menu') return !guessed || isLinkList || (!inContent && amountIn(region, 'links') > 0);
    if (hasTitle && (inContent || amountIn(region, 'links') === 0)) return false;
    return !inContent || isLinkList;
  }

  private markAllBut(regions: Region[]): void {
    for (const item of this.items) item.chrome = true;
    this.mark(regions, false);
  }

  /** Regions come in the order they began, so no item is visited twice however they nest. */
  private mark(regions: Region[], chrome: boolean): void {
    let index = 0;
    for (const { start, end } of regions) {
      for (index = Math.max(index, start.items); index < end.items; index++)
        (this.items[index] as Placed).chrome = chrome;
    }
  }
}

function amountIn({ start, end }: Region, measure: keyof Tally): number {
  return end[measure] - start[measure];
}

function hasText(region: Region): boolean {
  return amountIn(region, 'prose') + amountIn(region, 'linkText') > 0;
}

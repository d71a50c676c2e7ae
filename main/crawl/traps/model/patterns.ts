import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

const MAX_PATTERNS = 4000;
/** A week of days, each reached from its month's page, shows that the month lists them all. */
const MIN_GRID_PICKS = 7;

/** What a made-up address showed: whether the site knows where these pages end. */
export type Extent = 'unknown' | 'finite' | 'endless';

/** What the URLs of one pattern have brought. */
export interface PatternStats {
  fetched: number;
  novel: number;
  /** Redundant pages that led to a novel one. */
  ledToNovel: number;
  /** Redundant fetches since the last of either; and those of them that had no new link. */
  redundantRun: number;
  deadEnds: number;
  /** Answers that were cut off for their size or duration. */
  cutOff: number;
  /** The highest `counterOf` a URL that was novel or led to a novel one. */
  highest: number;
  /** Its headings are dates, whatever its addresses look like. */
  dated: boolean;
  /** Redundant dates that were reached from a page of another date, as days are from a month. */
  picked: number;
  /** 0 until a redundant page of it has had a new link. */
  cluster: number;
  extent: Extent;
}

/** Spelled out: V8 would give each record that is made by a spread a hidden class of its own. */
const emptyStats = (): PatternStats => ({
  fetched: 0,
  novel: 0,
  ledToNovel: 0,
  redundantRun: 0,
  deadEnds: 0,
  cutOff: 0,
  highest: 0,
  picked: 0,
  dated: false,
  cluster: 0,
  extent: 'unknown',
});

/** Its pages are all listed on coarser ones, so stepping through them is the slow way to anything. */
export const isPickedFromGrid = (pattern: PatternStats | undefined): boolean =>
  (pattern?.picked ?? 0) >= MIN_GRID_PICKS;

export const productivePages = (pattern: PatternStats | undefined): number =>
  pattern ? pattern.novel + pattern.ledToNovel : 0;

/** The yield of each URL pattern, by `url.patternId`. */
export class Patterns extends ModelPart {
  readonly stats = this.tables.records<PatternStats>('stats', MAX_PATTERNS);

  get(id: number): PatternStats | undefined {
    return this.stats.get(id);
  }

  edit(id: number): PatternStats {
    return this.stats.edit(id, this.get(id) ?? emptyStats());
  }

  /** Counts a request. */
  count({ patternId }: UrlFeatures): PatternStats {
    const pattern = this.edit(patternId);
    pattern.fetched++;
    return pattern;
  }

  /** One of its pages was novel or led to a novel one, so its run starts again. */
  renew(id: number, outcome: 'novel' | 'ledToNovel', counter: number): void {
    const pattern = this.edit(id);
    pattern[outcome]++;
    Object.assign(pattern, { redundantRun: 0, deadEnds: 0, highest: Math.max(pattern.highest, counter) });
  }
}

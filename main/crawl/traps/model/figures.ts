import { unpackFigures } from '../features/figures.ts';
import type { Fingerprints } from '../features/fingerprints.ts';
import { mix } from '../features/hash.ts';
import { familyOf, sectionOf } from '../features/spaces.ts';
import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

/** In a list, fewer new rows than this are a counter or a total. */
const MIN_FRESH_ROWS = 3;

/** What probes have shown of a pattern's figures. Noise changes by itself; computed figures follow from the address. */
export const Standing = { unknown: 0, content: 1, noise: 2, computed: 3 } as const;

export interface PageFigures {
  /** What to remember: a hash for each row that describes another page, and one for all the page's own rows. */
  hashes: number[];
  rows: number;
  /** Most rows describe other pages, or seem to. */
  isList: boolean;
  areNew: boolean;
  /** A hash of the page's own figures and of a time of day that may be a clock; 0 if it has neither. */
  reading: number;
}

/** The figures that the host has shown, and where they count as content. The `figures` detector finds that out. */
export class Figures extends ModelPart {
  private readonly seen = this.tables.set('seen');
  /** By `familyOf`, and by section for those of its families that have not been probed. */
  private readonly standings = this.tables.map('standings');
  /** Dated patterns that are known to end. There, one day's reading may well equal another's. */
  readonly series = this.tables.set('series');

  /** A page's own figures are taken together, since any one of them soon repeats. Their order does not count. */
  compare(url: UrlFeatures, { figures, loneTime, heading }: Fingerprints, mask?: ReadonlySet<number>): PageFigures {
    const rows = unpackFigures(figures, mask);
    const listed = rows.flatMap(({ hash, isListed }) => (isListed ? hash : []));
    // A day's one or two rates may stand beside links. Without a date, such a page is as likely a narrow filter's.
    const isReading = url.dated && rows.length < MIN_FRESH_ROWS && rows.length === listed.length;
    const ownRows = rows.filter(({ isListed }) => isReading || !isListed);
    const sum = ownRows.reduce((total, { hash }) => (total + hash) >>> 0, 0);
    const reading = (sum + loneTime) >>> 0;
    const own = reading && this.series.has(url.patternId) ? mix(reading, heading) : sum;
    const freshRows = listed.filter((hash) => !this.seen.has(hash)).length;
    const isList = listed.length >= Math.max(MIN_FRESH_ROWS, rows.length / 2);
    const areNew = isList ? freshRows >= Math.max(MIN_FRESH_ROWS, listed.length / 2) : own !== 0 && !this.seen.has(own);
    return { hashes: own ? [...listed, own] : listed, rows: rows.length, isList, areNew, reading };
  }

  remember({ hashes }: PageFigures): void {
    for (const hash of hashes) this.seen.add(hash);
  }

  standingOf(url: UrlFeatures): number {
    return this.standings.get(familyOf(url));
  }

  areContent(url: UrlFeatures): boolean {
    return this.standingAround(url) <= Standing.content;
  }

  areComputed(url: UrlFeatures): boolean {
    return this.standingAround(url) === Standing.computed;
  }

  /** A probe has shown it of this very form of address, and not just of its section. */
  isComputedFamily(url: UrlFeatures): boolean {
    return this.standingOf(url) === Standing.computed;
  }

  setStanding(url: UrlFeatures, standing: number): void {
    this.standings.set(familyOf(url), standing);
    if (standing > Standing.content) this.standings.set(mix(sectionOf(url), 1), standing);
  }

  private standingAround(url: UrlFeatures): number {
    return this.standingOf(url) || this.standings.get(mix(sectionOf(url), 1));
  }
}

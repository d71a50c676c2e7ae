import { daysBetween } from '../features/dates.ts';
import type { UrlFeatures } from '../features/url.ts';
import { ModelPart } from './base.ts';

/** A link that goes this far is "next year", and any shorter one "next". */
const MIN_LEAP_DAYS = 330;

/** A calendar's months and days may share a pattern, and be told apart by a word: `view=month`. */
const scaleOf = ({ patternId, tokens }: UrlFeatures): number =>
  tokens.reduce((sum, { kind, hash }) => (kind === 'word' ? (sum + hash) | 0 : sum), patternId);

/** Counts "next year" as the steps that it skips, so that a calendar is crawled outward from its start. */
export class Calendars extends ModelPart {
  /** Of a redundant page: the steps that the link to it skipped. */
  readonly skipped = this.tables.map('skipped');
  /** Of a scale: the days from one page to the next. */
  private readonly strides = this.tables.map('strides');

  learnStride(url: UrlFeatures, links: UrlFeatures[]): void {
    if (!url.dated) return;
    const longest = Math.max(0, ...links.map((link) => daysBetween(url, link)).filter((days) => days < MIN_LEAP_DAYS));
    if (longest > this.strides.get(scaleOf(url))) this.strides.set(scaleOf(url), longest);
  }

  stepsSkipped(from: UrlFeatures, to: UrlFeatures): number {
    const days = daysBetween(from, to);
    const stride = days >= MIN_LEAP_DAYS ? this.strides.get(scaleOf(to)) : 0;
    return stride && Math.round(days / stride) - 1;
  }
}

// Chooses the few pages that are fetched a second time, to see which of their differences come about by themselves.
import { placeOfEdit } from '../diff/edits.ts';
import { openEditsOf } from '../judge/fold-noise.ts';
import type { JudgedPage } from '../judge/page.ts';
import { fileSlot } from '../noise/slots.ts';

/** For one spot of a template: second fetches that showed nothing there, and all of them. */
const MAX_FRUITLESS_TRIES = 3;
const MAX_TRIES = 8;
/** For one host in one run. */
const MAX_FETCHES = { base: 16, shareOfDiffering: 0.03 };

/** Where a page has differences that no evidence explains. Text that was only added, or only removed, is no noise. */
export function spotsOf(page: JudgedPage): string[] {
  const { file } = page.difference;
  if (file) return page.fold ? [] : [`file ${fileSlot(page.key, file).id}`];
  const isCandidate = page.course === 'changed' || (page.course === 'new' && page.difference.twin);
  const edits = isCandidate && !page.fold ? openEditsOf(page).filter(({ isWatched }) => !isWatched) : [];
  const isReplaced = edits.some(({ before }) => before) && edits.some(({ after }) => after);
  const suspects = edits.filter(
    ({ kind, line }) => line.place !== '@status' && (page.course === 'changed' || kind === 'value'),
  );
  return isReplaced ? [...new Set(suspects.map((edit) => `${edit.kind} ${placeOfEdit(edit)}`))] : [];
}

/** The second fetches of one host. */
export class Sampler {
  private readonly spots = new Map<string, { pages: number; tries: number; fruitless: number }>();
  private differing = 0;
  private fetches = 0;

  /** Those with the most widespread spots first, since they clear the most pages. Then those nearest to the root. */
  order(pages: JudgedPage[]): JudgedPage[] {
    this.differing += pages.length;
    const spots = new Map(pages.map((page) => [page, spotsOf(page)]));
    for (const spot of [...spots.values()].flat()) this.of(spot).pages++;
    const spread = new Map(
      [...spots].map(([page, own]) => [page, Math.max(0, ...own.map((spot) => this.of(spot).pages))]),
    );
    return pages
      .filter((page) => spread.get(page))
      .sort((one, other) => (spread.get(other) ?? 0) - (spread.get(one) ?? 0) || one.urlId - other.urlId);
  }

  wants(spots: string[]): boolean {
    if (this.fetches >= MAX_FETCHES.base + MAX_FETCHES.shareOfDiffering * this.differing) return false;
    return spots
      .map((spot) => this.of(spot))
      .some(({ tries, fruitless }) => tries < MAX_TRIES && fruitless < MAX_FRUITLESS_TRIES);
  }

  /** The page's spots before its second fetch, and those that are left. */
  record(tried: string[], left: string[]): void {
    this.fetches++;
    for (const spot of tried) this.of(spot).tries++;
    for (const spot of left) this.of(spot).fruitless++;
  }

  private of(spot: string): { pages: number; tries: number; fruitless: number } {
    const known = this.spots.get(spot) ?? { pages: 0, tries: 0, fruitless: 0 };
    this.spots.set(spot, known);
    return known;
  }
}

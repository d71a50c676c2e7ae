import { resemble } from '../index/sketch.ts';
import { loadDetails, type Candidate } from './candidates.ts';
import type { Facets } from './facets.ts';

/** Near copies are looked for among this many of the best matches, whichever page of results is asked for. */
export const MAX_DEDUPLICATED_PAGES = 300;
/** Two versions of a page share most of their word pairs. Under different titles it takes more. */
const MIN_SIMILARITY = { sameTitle: 0.8, otherTitle: 0.9 };
/** Short pages from one template resemble each other, though their titles say that they are about different things. */
const MIN_WORDS_UNDER_OTHER_TITLE = 200;

/** Pages that differ in which of the query's words they have are never merged: the query tells them apart. */
function areNearCopies(one: Candidate, other: Candidate): boolean {
  const [a, b] = [one.page, other.page];
  if (!one.details || !other.details || a.spam !== b.spam || one.full !== other.full) return false;
  if (Math.min(a.length, b.length) < MIN_SIMILARITY.sameTitle * Math.max(a.length, b.length)) return false;
  if (one.scores.signatures[one.row] !== other.scores.signatures[other.row]) return false;
  if (a.digest === b.digest) return true;
  const sameTitle = one.details.title === other.details.title;
  if (!sameTitle && a.length < MIN_WORDS_UNDER_OTHER_TITLE) return false;
  return resemble(one.details.sketch, other.details.sketch, MIN_SIMILARITY[sameTitle ? 'sameTitle' : 'otherTitle']);
}

/** Lists each near copy under the best page of its kind, in place of a result of its own. */
export class Deduplicator {
  readonly kept: Candidate[] = [];
  private remaining = MAX_DEDUPLICATED_PAGES;

  constructor(private readonly facets: Facets) {}

  /** Takes the next best candidates. */
  async add(candidates: Candidate[]): Promise<void> {
    const compared = candidates.slice(0, this.remaining);
    this.remaining -= compared.length;
    await loadDetails(compared);
    for (const candidate of compared) {
      const original = this.kept.find((known) => areNearCopies(known, candidate));
      if (original) {
        original.nearCopies.push(candidate, ...candidate.nearCopies);
        this.facets.remove(candidate.url.host, candidate.page.language);
      } else this.kept.push(candidate);
    }
    for (const candidate of candidates.slice(compared.length)) this.kept.push(candidate);
  }
}

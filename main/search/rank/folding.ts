import { resemble } from '../index/sketch.ts';
import type { Candidate } from './candidates.ts';
import type { Facets } from './facets.ts';
import { loadDetails } from './load.ts';

/** Near copies are looked for among this many of the best matches, whichever page of results is asked for. */
export const FOLDED_WINDOW = 300;
const ALIKE = 0.8;
/** Under other titles, short pages from one template are about different things. */
const ALIKE_UNDER_OTHER_TITLE = 0.9;
const LEAST_WORDS_UNDER_OTHER_TITLE = 200;

/** What can be told without reading anything. */
function mayBeCopies(one: Candidate, other: Candidate): boolean {
  const [a, b] = [one.page, other.page];
  if (Math.min(a.length, b.length) < ALIKE * Math.max(a.length, b.length) || a.spam !== b.spam) return false;
  return one.scores.signatures[one.row] === other.scores.signatures[other.row] && one.full === other.full;
}

function areCopies(one: Candidate, other: Candidate): boolean {
  if (!one.details || !other.details || !mayBeCopies(one, other)) return false;
  if (one.page.digest === other.page.digest) return true;
  const sameTitle = one.details.title === other.details.title;
  if (!sameTitle && one.page.length < LEAST_WORDS_UNDER_OTHER_TITLE) return false;
  return resemble(one.details.sketch, other.details.sketch, sameTitle ? ALIKE : ALIKE_UNDER_OTHER_TITLE);
}

/** Folds each near copy into the best of its kind, unless the two differ in which of the query's words they have. */
export class Folding {
  readonly kept: Candidate[] = [];
  private room = FOLDED_WINDOW;

  constructor(private readonly facets: Facets) {}

  /** Takes the next best candidates. */
  async add(candidates: Candidate[]): Promise<void> {
    const window = candidates.slice(0, this.room);
    this.room -= window.length;
    await loadDetails(window);
    for (const candidate of window) {
      const original = this.kept.find((known) => areCopies(known, candidate));
      if (!original) this.kept.push(candidate);
      else {
        original.folded.push(candidate, ...candidate.folded);
        this.facets.withdraw(candidate.place.host, candidate.page.language);
      }
    }
    for (const candidate of candidates.slice(window.length)) this.kept.push(candidate);
  }
}

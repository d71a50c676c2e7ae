// Of the pages that show one passage, tells whose own text it is.
import type { Candidate } from './candidates.ts';
import type { PageName } from './page-names.ts';

/** A name mostly heads its text, so one that follows counts as this many times further away. */
const AFTER_FACTOR = 4;
/** A name that a page lacks counts as this far away. */
const MAX_DISTANCE_CHARS = 20_000;
/** Names within about a line of the passage are equally near. */
const LINE_CHARS = 100;
/** Tabs and breadcrumbs move a text a little, which says nothing. */
const EARLIER_FACTOR = 2;

/** A page that shows the passage, at the offset `at` of its text. */
export interface Showing {
  candidate: Candidate;
  /** In lower case. */
  title: string;
  text: string;
  at: number;
  name?: PageName;
}

const LATIN = /[a-z\d]/;

/** "zip" is not in "unzipped". A Korean name is in the word that adds a particle to it. */
function isWholeAt(text: string, at: number, name: string): boolean {
  const joins = (edge: number): boolean => LATIN.test(text.charAt(edge - 1)) && LATIN.test(text.charAt(edge));
  // A hash is shown cut to any length.
  return !joins(at) && (!joins(at + name.length) || /\d/.test(name));
}

/** The nearest place of a name on one side of an offset, or -1. */
function placeOf(name: string, text: string, from: number, step: 1 | -1): number {
  const next = (start: number): number => (step > 0 ? text.indexOf(name, start) : text.lastIndexOf(name, start));
  let at = next(from);
  while (at >= 0 && !isWholeAt(text, at, name)) at = at + step < 0 ? -1 : next(at + step);
  return at;
}

/** How far before the passage a page has a name, in its text or title. Failing that, how far after it. */
function distanceTo({ title, text, at }: Showing, name: PageName): number {
  const before = placeOf(name.text, text, at, -1);
  if (before >= 0) return at - before;
  if (title.includes(name.text)) return at;
  const after = name.inTitle ? placeOf(name.text, text, at, 1) : -1;
  return after >= 0 ? AFTER_FACTOR * (after - at) : Infinity;
}

const titleLengthOf = ({ candidate }: Showing): number => candidate.page.titleLength;

/** Of the pages with that name, or with a longer form of it, the one whose title and links say it; then the plainest. */
function pageNamed(showings: Showing[], subject: string): Showing | undefined {
  const claim = ({ name }: Showing): number => 2 * Number(name?.inTitle) + Number(name?.linked);
  return showings
    .filter(({ name }) => name && (name.text.includes(subject) || subject.includes(name.text)))
    .sort((a, b) => claim(b) - claim(a) || titleLengthOf(a) - titleLengthOf(b))[0];
}

/**
 * A listing puts a post's title above its text, and a diff the file's name. So the passage belongs to the name that is
 * nearest to it, by the geometric mean: a page that has two names about equally far away then says little.
 * Of the pages with one name only the plainest is asked, since a blame puts a commit's name on every line.
 */
function subjectOf(showings: Showing[]): string | undefined {
  const logDistance = (showing: Showing, name: PageName): number =>
    Math.log(LINE_CHARS + Math.min(distanceTo(showing, name), MAX_DISTANCE_CHARS));
  const names = new Map(showings.flatMap(({ name }) => (name ? [[name.text, name]] : [])));
  const asked = showings.filter((each) => !each.name || pageNamed(showings, each.name.text) === each);
  return [...names.values()]
    .map((name) => ({ name, sum: asked.reduce((sum, showing) => sum + logDistance(showing, name), 0) }))
    .sort((a, b) => a.sum - b.sum)[0]?.name.text;
}

/** Where no page has a name: its own page begins with a text, and a listing has it anywhere. */
function earliestOf(showings: Showing[]): Candidate | undefined {
  const [earliest] = showings.toSorted((a, b) => a.at - b.at);
  const [best] = showings;
  return (earliest && best && EARLIER_FACTOR * earliest.at < best.at ? earliest : best)?.candidate;
}

/** `showings` begins with the best match. */
export function ownerOf(showings: Showing[]): Candidate | undefined {
  const subject = subjectOf(showings);
  return subject === undefined ? earliestOf(showings) : pageNamed(showings, subject)?.candidate;
}

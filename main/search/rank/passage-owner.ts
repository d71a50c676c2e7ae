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

/** How far before the passage a page has a name, in its text or title. Failing that, how far after it. */
function distanceTo({ title, text, at }: Showing, name: PageName): number {
  const before = text.lastIndexOf(name.text, at);
  if (before >= 0) return at - before;
  if (title.includes(name.text)) return at;
  const after = name.inTitle ? text.indexOf(name.text, at) : -1;
  return after >= 0 ? AFTER_FACTOR * (after - at) : Infinity;
}

/**
 * A listing puts a post's title above its text, and a diff the file's name. So the passage belongs to the name that is
 * nearest to it, by the geometric mean: a page that has two names about equally far away then says little.
 */
function subjectOf(showings: Showing[]): string | undefined {
  const logDistance = (showing: Showing, name: PageName): number =>
    Math.log(LINE_CHARS + Math.min(distanceTo(showing, name), MAX_DISTANCE_CHARS));
  const names = new Map(showings.flatMap(({ name }) => (name ? [[name.text, name]] : [])));
  return [...names.values()]
    .map((name) => ({ name, sum: showings.reduce((sum, showing) => sum + logDistance(showing, name), 0) }))
    .sort((a, b) => a.sum - b.sum)[0]?.name.text;
}

const titleLengthOf = ({ candidate }: Showing): number => candidate.page.titleLength;
const countParts = ({ candidate }: Showing): number => candidate.url.key.split(/[/?&;]+(?=.)/).length;

/** Of the pages with that name, or with a longer form of it, the one whose title and links say it; then the plainest. */
function pageNamed(showings: Showing[], subject: string): Candidate | undefined {
  const claim = ({ name }: Showing): number => 2 * Number(name?.inTitle) + Number(name?.linked);
  return showings
    .filter(({ name }) => name && (name.text.includes(subject) || subject.includes(name.text)))
    .sort((a, b) => claim(b) - claim(a) || titleLengthOf(a) - titleLengthOf(b) || countParts(a) - countParts(b))[0]
    ?.candidate;
}

/** Where no page has a name: its own page begins with a text, and a listing has it anywhere. */
function earliestOf(showings: Showing[]): Candidate | undefined {
  const [earliest] = showings.toSorted((a, b) => a.at - b.at);
  return earliest && EARLIER_FACTOR * earliest.at < (showings[0]?.at ?? 0) ? earliest.candidate : undefined;
}

/** `showings` begins with the best match. */
export function ownerOf(showings: Showing[]): Candidate | undefined {
  const subject = subjectOf(showings);
  return subject === undefined ? earliestOf(showings) : pageNamed(showings, subject);
}

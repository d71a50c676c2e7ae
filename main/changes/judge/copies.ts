// Other addresses of one page.
import { isField } from '../diff/difference.ts';
import type { Edit } from '../diff/edits.ts';
import { opaqueDifference } from '../noise/slots.ts';
import { letterCount, textOf, wordsOf } from '../text/tokens.ts';
import { partsOfAddress } from '../twins.ts';
import { isViewCount } from './counts.ts';
import { openEditsOf } from './fold-noise.ts';
import { openEdits, type JudgedLine, type JudgedPage } from './page.ts';
import { isPager, isTotal, withoutPaging } from './paging.ts';

/** A board's row is mostly its link. A forum's reply has links too, and is the page's own text. */
const MIN_LINKED_SHARE = 0.25;
/** So many links that trade one opaque value for another carry a session. One may be a new version of a file. */
const MIN_SESSION_LINKS = 3;
/** Besides its headings, as "Posted in" under a new tag. */
const MAX_WORDS_OF_BARE_LIST = 3;
const PROVEN_COPIES = ['exact-copy', 'canonical-copy', 'view'];

function isNavigation(judged: JudgedLine, page: JudgedPage, isSameAddress: boolean): boolean {
  const { line } = judged;
  if (isField(line)) return false;
  if (isPager(judged, page.key) || (line.isChrome && !line.isHeading)) return true;
  if (!line.item) return false;
  if (!isSameAddress && [page.key, page.difference.twin?.key].includes(line.item.link)) return false;
  const linked = line.pieces.reduce((sum, { link, text }) => sum + (link ? letterCount(text) : 0), 0);
  return linked > 0 && linked >= MIN_LINKED_SHARE * letterCount(textOf(line));
}

function foldNewAddress(page: JudgedPage, byKey: Map<string, JudgedPage>): void {
  const { twin, isCut } = page.difference;
  if (!twin || isCut) return;
  const isFurtherPage = page.lines.some(
    ({ line, edits }) => !line.isChrome && edits.some(({ fold }) => fold === 'list'),
  );
  // Many boards show their list again under each post, with its total and the post's own row.
  const isSameAddress = withoutPaging(twin.key) === withoutPaging(page.key);
  const own = page.open
    .filter((line) => !isNavigation(line, page, isSameAddress) && !(isFurtherPage && line.line.item))
    .flatMap(openEdits)
    .filter((edit) => !(isSameAddress && isTotal(edit, Infinity)))
    .filter((edit) => !isViewCount(edit) && (edit.kind !== 'address' || edit.piece.media === edit.after));
  // Page 26 differs from page 25 in its numbers.
  if (own.every(({ kind }) => isFurtherPage && kind === 'value'))
    page.foldPage(isFurtherPage ? 'list' : 'copy', isFurtherPage ? undefined : byKey.get(twin.key));
}

/** A tag or a month that only lists posts, and comes or goes with them. */
function foldBareList(page: JudgedPage, posts: Map<string, JudgedPage>): void {
  const { excerpt = [] } = page.difference;
  const listed = excerpt.flatMap(({ item, isHeading }) => (isHeading && item ? (posts.get(item.link) ?? []) : []));
  if (listed[0]?.course === page.course) page.foldPage('list', listed[0]);
}

const ownWordsOf = ({ difference: { excerpt = [] } }: JudgedPage): number =>
  excerpt.reduce((sum, line) => sum + (line.item || line.isHeading ? 0 : wordsOf(textOf(line)).length), 0);

/** Folds the new addresses that are no new pages. */
export function foldNewCopies(pages: JudgedPage[]): void {
  const byKey = new Map(pages.map((page) => [page.key, page]));
  const fresh = pages.filter(({ course, fold }) => course === 'new' && !fold);
  for (const page of fresh) foldNewAddress(page, byKey);
  const left = pages.filter(({ isNews, course }) => isNews && course !== 'changed');
  const posts = new Map(
    left.filter((page) => ownWordsOf(page) > MAX_WORDS_OF_BARE_LIST).map((page) => [page.key, page]),
  );
  for (const page of left) if (!posts.has(page.key)) foldBareList(page, posts);
  for (const page of fresh.filter(({ change, difference }) => difference.target && change.beforeStatus === null))
    page.foldPage('copy', byKey.get(page.difference.target ?? ''));
}

/** A link that now leads to another address of the same page has not been edited. */
export function foldRenamedLinks(pages: JudgedPage[]): void {
  const twins = new Map(
    pages.flatMap(({ key, fold, difference }) => (fold === 'copy' ? [[key, difference.twin?.key]] : [])),
  );
  const edits = pages.flatMap((page) =>
    openEditsOf(page).flatMap((edit) => (edit.kind === 'address' ? { page, edit, session: sessionOf(edit) } : [])),
  );
  const carriers = new Map<string, Set<string>>();
  for (const { edit, session } of edits)
    if (session) carriers.set(session, (carriers.get(session) ?? new Set<string>()).add(edit.after));
  for (const { page, edit, session } of edits)
    if ((carriers.get(session)?.size ?? 0) >= MIN_SESSION_LINKS || twins.get(edit.after) === edit.before)
      page.foldEdits([edit], 'copy');
}

/** The opaque value that a link has gained in place of another, or ''. */
function sessionOf(edit: Edit): string {
  if (edit.piece.media === edit.after || opaqueDifference(edit) === undefined) return '';
  const known = partsOfAddress(edit.before);
  return partsOfAddress(edit.after)
    .filter((part) => !known.includes(part))
    .join();
}

/** One page under several known addresses changes, or goes, under all of them. */
export function foldKnownCopies(pages: JudgedPage[]): void {
  const first = new Map<string, JudgedPage>();
  const isCopy = ({ change }: JudgedPage): number => Number((change.was ?? 'indexed') !== 'indexed');
  const known = pages.filter((page) => page.isNews && page.course !== 'new');
  for (const page of known.sort((one, other) => isCopy(one) - isCopy(other))) {
    const { identity, title, isOpaque, excerpt } = page.difference;
    const edits = openEditsOf(page).map(({ before, after }) => [before, after]);
    const key = JSON.stringify([page.course, identity, edits]);
    const original = first.get(key);
    const hasText =
      title !== '' &&
      !isOpaque &&
      (page.course === 'gone' ? excerpt?.length : page.open.some(({ line }) => !isField(line)));
    if (original && hasText) page.foldPage('copy', original);
    else if (page.course === 'gone' && PROVEN_COPIES.includes(page.change.was ?? '')) page.foldPage('copy');
    else first.set(key, page);
  }
}

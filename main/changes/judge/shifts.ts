// The later pages of a list gain old posts from pages that this visit may not have seen lose them.
import { letterCount, wordsOf } from '../text/tokens.ts';
import type { Causes } from './causes.ts';
import { openEdits, type JudgedLine, type JudgedPage } from './page.ts';
import { hasPageNumber, isPager, withoutPaging } from './paging.ts';

/** A thread's replies are items too, but they link to a member's name, which is one short word. */
const MIN_TITLE = { words: 2, letters: 12 };

function isPost({ line: { item, isChrome } }: JudgedLine): boolean {
  if (!item || isChrome) return false;
  return wordsOf(item.text).length >= MIN_TITLE.words || letterCount(item.text) >= MIN_TITLE.letters;
}

/** A page that the list has grown by differs from another of its pages in its posts, its pager and its numbers. */
function isFurtherPage(page: JudgedPage): boolean {
  const { twin, isCut } = page.difference;
  if (!twin || isCut || withoutPaging(twin.key) !== withoutPaging(page.key)) return false;
  const added = page.open.filter(({ after }) => after);
  const isOfList = (judged: JudgedLine): boolean =>
    !!(judged.line.item ?? judged.line.isChrome) ||
    isPager(judged, page.key) ||
    openEdits(judged).every(({ kind }) => kind === 'value' || kind === 'address');
  return added.some(isPost) && added.every(isOfList);
}

export function foldShifts(page: JudgedPage, causes: Causes, edited: Set<JudgedLine>): void {
  const cause = hasPageNumber(page.key) ? causes.ofList(page) : undefined;
  if (!cause || cause === page) return;
  if (page.course === 'new') return isFurtherPage(page) ? page.foldPage('list', cause) : undefined;
  const posts = page.open.filter((judged) => isPost(judged) && judged.line.isWholeItem && !edited.has(judged));
  for (const side of [posts.filter(({ before }) => !before), posts.filter(({ after }) => !after)])
    if (new Set(side.map(({ line }) => line.item?.link)).size <= causes.countFor(page))
      page.foldEdits(side.flatMap(openEdits), 'list', cause);
}

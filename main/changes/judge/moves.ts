import { editsOf, type Edit } from '../diff/edits.ts';
import type { Noise } from '../noise/evidence.ts';
import { riseOf } from '../noise/slots.ts';
import { skeletonOf } from '../text/tokens.ts';
import { isRowCount, isViewCount } from './counts.ts';
import { isNoise } from './fold-noise.ts';
import type { JudgedLine, JudgedPage } from './page.ts';
import { isRowNumber, listOf } from './paging.ts';

/** A link to a post often carries the number of the list's page, so only its path is compared. */
const moveKeyOf = ({ line }: JudgedLine, page: JudgedPage): string =>
  [listOf(page.key), line.item?.text, line.item?.link.replace(/[?;].*/, ''), skeletonOf(line)].join('\n');

/** Folds the items that left one page of a list and came to another. Returns those that were edited on the way. */
export function foldMoves(pages: JudgedPage[], noise: Noise): Set<JudgedLine> {
  const removed = new Map<string, { page: JudgedPage; line: JudgedLine }[]>();
  for (const page of pages.filter(({ course }) => course === 'changed'))
    for (const line of page.open.filter((one) => !one.after && one.line.item)) {
      const key = moveKeyOf(line, page);
      removed
        .set(key, removed.get(key) ?? [])
        .get(key)
        ?.push({ page, line });
    }

  const edited = new Set<JudgedLine>();
  for (const page of pages)
    for (const line of page.lines.filter(({ before, after }) => after?.item && (!before || page.course === 'new'))) {
      const source = removed.get(moveKeyOf(line, page))?.find((other) => other.page !== page);
      if (!source) continue;
      const pair = { before: source.line.before, after: line.after };
      const comesWithMove = (edit: Edit): boolean =>
        edit.kind === 'address' ||
        isViewCount(edit) ||
        (isRowCount(edit) && !!riseOf(edit)) ||
        isRowNumber(edit, Infinity) ||
        isNoise(edit, pair, page, noise);
      source.page.foldEdits(source.line.edits, 'list');
      if (editsOf(pair).every(comesWithMove)) page.foldEdits(line.edits, 'list');
      else edited.add(line);
    }
  return edited;
}

import type { DiffRow, PageDiff } from '../../../shared/changes.ts';
import { comparableLines, isField, type Version } from '../diff/difference.ts';
import { editsOf } from '../diff/edits.ts';
import { alignLines, isPair } from '../diff/line-diff.ts';
import type { PartRules } from '../parts.ts';
import { rowOf, sameRow } from './show.ts';

const MAX_ROWS = 5000;
/** In a longer page, only this many lines that are the same are kept on each side of an edit. */
const CONTEXT_LINES = 2;

/** Any two versions of a page, whole. Nothing is folded but what the operator ignores. */
export function diffVersions(before: Version, after: Version, key: string, rules: PartRules): PageDiff {
  const lines = alignLines(...comparableLines(before, after)).filter((line) => isPair(line) || !isField(line.same));
  const isNearEdit = (at: number): boolean =>
    lines.slice(Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1).some(isPair);
  const shown = lines.length > MAX_ROWS ? lines.filter((_, at) => isNearEdit(at)) : lines;
  const rows = shown.slice(0, MAX_ROWS).map((line): DiffRow => {
    if (!isPair(line)) return sameRow(line.same);
    const rulings = editsOf(line).map((edit) => rules.ruleOn(edit, key));
    return rowOf(line, (index) => (rulings[index] === 'ignored' ? 'ignored' : null));
  });
  return { rows, isCut: shown.length > MAX_ROWS, hasNoText: !before.hasText || !after.hasText };
}

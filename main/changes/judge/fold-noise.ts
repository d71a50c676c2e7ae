import type { Edit } from '../diff/edits.ts';
import { followsClock } from '../noise/clocks.ts';
import type { Noise } from '../noise/evidence.ts';
import { fileSlot, riseOf, slotsOf, type Slot } from '../noise/slots.ts';
import type { PartRules } from '../parts.ts';
import { openEdits, type JudgedEdit, type JudgedLine, type JudgedPage } from './page.ts';

/** Two addresses of one page are fetched in any order, so their counter may as well fall. */
function slotsIn(page: JudgedPage, line: JudgedLine, edit: Edit): Slot[] {
  const reversed = { ...edit, before: edit.after, after: edit.before };
  return slotsOf(page.difference.twin && riseOf(reversed) ? reversed : edit, line, page.key);
}

/** Folds what the operator ignores, and what is known to change by itself. It may be called again with more evidence. */
export function foldNoise(page: JudgedPage, noise: Noise, rules: PartRules): void {
  const { file } = page.difference;
  if (file && noise.explains(fileSlot(page.key, file), page.urlId)) page.foldPage('noise');
  const candidates: { edit: JudgedEdit; slots: Slot[] }[] = [];
  const uses = new Map<number, number>();
  for (const line of page.lines)
    for (const edit of line.edits) {
      const rule = rules.ruleOn(edit, page.key);
      edit.isWatched = rule === 'watched';
      if (rule === 'ignored') page.foldEdits([edit], 'ignored');
      if (followsClock(edit, line, page.difference)) page.foldEdits([edit], 'noise');
      const slots = slotsIn(page, line, edit).filter((slot) => noise.explains(slot, page.urlId));
      for (const { id } of slots) uses.set(id, (uses.get(id) ?? 0) + 1);
      candidates.push({ edit, slots });
    }

  // A random line replaces another. A paragraph that is only added where one might stand is real.
  const rewritten = candidates.filter(({ slots }) => slots.some(({ isRewrite }) => isRewrite)).map(({ edit }) => edit);
  const isReplaced = rewritten.some(({ before }) => before) && rewritten.some(({ after }) => after);
  // "1,204 visits" may be noise and "10 visits" not. Only the words on both sides tell which is which.
  const holds = ({ id, isLoose, isRewrite }: Slot, { line }: Edit): boolean =>
    isRewrite ? isReplaced : !isLoose || !!line.item || uses.get(id) === 1;
  for (const { edit, slots } of candidates)
    if (slots.some((slot) => holds(slot, edit))) page.foldEdits([edit], 'noise');
}

/** Whether a line of one page, as it stands on another, differs only by noise. */
export function isNoise(
  edit: Edit,
  line: Pick<JudgedLine, 'before' | 'after'>,
  page: JudgedPage,
  noise: Noise,
): boolean {
  const isProven = (slot: Slot): boolean => !slot.isRewrite && noise.explains(slot, page.urlId);
  return followsClock(edit, line, page.difference) || slotsOf(edit, line, page.key).some(isProven);
}

export const openEditsOf = (page: JudgedPage): JudgedEdit[] => page.lines.flatMap(openEdits);

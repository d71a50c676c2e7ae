// The second step: of all that differs in a recrawl, what is news? This is the one place that says so.
import { setImmediate } from 'node:timers/promises';
import type { Judgement } from '../../model/changes.ts';
import type { Noise } from '../noise/evidence.ts';
import type { PartRules } from '../parts.ts';
import type { ChangeViews } from '../storage.ts';
import { earlierCauses } from './causes.ts';
import { foldKnownCopies, foldNewCopies, foldRenamedLinks } from './copies.ts';
import { LinkedCounts } from './counts.ts';
import { foldNoise } from './fold-noise.ts';
import { foldFoundLate } from './late.ts';
import { foldLists } from './lists.ts';
import { foldMoves } from './moves.ts';
import { judgedPage, type JudgedPage } from './page.ts';
import { foldRepeats } from './repeats.ts';

/** Raise it when edits are counted or folded in another way: every recrawl is then judged again. */
export const JUDGE_VERSION = 3;
const CHANGES_AT_ONCE = 100;

/** Sitemaps and feeds only list pages. A new empty page of a calendar, or a link that is only checked, is no page. */
function foldByKind(page: JudgedPage): void {
  const { became } = page.change;
  if (became === 'sitemap') page.foldPage('list');
  else if (page.course === 'new' && ['empty-page', 'checked', 'stylesheet'].includes(became)) page.foldPage('list');
}

/** Returns the judgements that differ from the stored ones. Changes that are not compared yet are left out. */
export async function judgeRecrawl(
  views: ChangeViews,
  recrawl: number,
  noise: Noise,
  rules: PartRules,
): Promise<Judgement[]> {
  const judgements: Judgement[] = [];
  const conclude = ({ judgement, change }: JudgedPage): void => {
    const fields = ['change', 'fold', 'underId', 'marks'] as const;
    if (fields.some((field) => judgement[field] !== change[field])) judgements.push(judgement);
  };

  const pages: JudgedPage[] = [];
  const counts = new LinkedCounts();
  for (
    let after = 0, rows;
    (rows = await views.changesOf(recrawl, after, CHANGES_AT_ONCE)).length > 0;
    await setImmediate()
  ) {
    after = rows.at(-1)?.id ?? after;
    for (const page of rows.flatMap((row) => judgedPage(row) ?? [])) {
      foldByKind(page);
      foldNoise(page, noise, rules);
      counts.add(page);
      // Most pages of a noisy site end here, and are not kept in memory.
      if (page.isNews && !page.change.isBlocked) pages.push(page);
      else conclude(page);
    }
  }

  pages.sort((one, other) => one.urlId - other.urlId);
  const known = noise.summary;
  counts.foldColumns(pages);
  counts.teach(noise, pages);
  if (noise.summary !== known) for (const page of pages) foldNoise(page, noise, rules);
  const edited = foldMoves(pages, noise);
  foldNewCopies(pages);
  foldRenamedLinks(pages);
  foldFoundLate(pages);
  await setImmediate();
  foldLists(pages, edited, await earlierCauses(views, recrawl, pages));
  foldKnownCopies(pages);
  foldRepeats(pages);
  // Copies that were last read in different visits are alike only without what the whole site has changed since.
  foldKnownCopies(pages);
  pages.forEach(conclude);
  return judgements;
}

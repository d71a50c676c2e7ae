import { hostnameOf } from '../../url/canonical.ts';
import { riseOf } from '../noise/slots.ts';
import { skeletonOf } from '../text/tokens.ts';
import { isViewCount } from './counts.ts';
import { openEditsOf } from './fold-noise.ts';
import { openEdits, type JudgedEdit, type JudgedLine, type JudgedPage } from './page.ts';

/** Two pages share a footer. In their own text, a few may well get the same correction, and each is then told. */
const MIN_PAGES = { chrome: 2, content: 5, viewCounts: 3 };

interface Repeat {
  pages: Map<JudgedPage, JudgedEdit[]>;
  minPages: number;
}

function repeatsIn(judged: JudgedLine): { key: string; edits: JudgedEdit[]; minPages: number }[] {
  const { line } = judged;
  if (line.place === '@status' || line.place === '@redirect') return [];
  // Counts that only other readers move give no evidence. They are told once, and the operator can ignore them.
  const counts = openEdits(judged).filter((edit) => riseOf(edit) && isViewCount(edit));
  const edits = openEdits(judged).filter((edit) => !counts.includes(edit));
  // A site's name is in every title, beside the page's own.
  const around = line.place === '@title' ? line.place : skeletonOf(line);
  const key = JSON.stringify([around, edits.map(({ before, after }) => [before, after])]);
  return [
    { key: 'view counts', edits: counts, minPages: MIN_PAGES.viewCounts },
    { key, edits, minPages: line.isChrome ? MIN_PAGES.chrome : MIN_PAGES.content },
  ].filter((repeat) => repeat.edits.length > 0);
}

/** The same edit on many pages is told once: for the first page that has no edit of its own, if there is one. */
export function foldRepeats(pages: JudgedPage[]): void {
  const repeats = new Map<string, Repeat>();
  for (const page of pages.filter(({ course, fold }) => course === 'changed' && !fold))
    for (const { key, edits, minPages } of page.open.flatMap(repeatsIn)) {
      const name = `${hostnameOf(page.key)} ${key}`;
      const repeat = repeats.get(name) ?? { pages: new Map<JudgedPage, JudgedEdit[]>(), minPages };
      repeats.set(name, repeat);
      repeat.pages.set(page, [...(repeat.pages.get(page) ?? []), ...edits]);
    }
  const widespread = [...repeats.values()].filter((repeat) => repeat.pages.size >= repeat.minPages);
  const shared = new Set(widespread.flatMap((repeat) => [...repeat.pages.values()].flat()));
  const hasOnlyShared = new Set(pages.filter((page) => openEditsOf(page).every((edit) => shared.has(edit))));
  for (const repeat of widespread) {
    const all = [...repeat.pages.keys()];
    const first = all.find((page) => hasOnlyShared.has(page)) ?? all[0];
    for (const [page, edits] of repeat.pages) if (page !== first) page.foldEdits(edits, 'repeat', first);
  }
}

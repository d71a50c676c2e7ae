// A recrawl also fetches what the first crawl had held back or left in its queue. Those pages are new only to us.
import type { Line } from '../../model/page-text.ts';
import { linksOf, type JudgedPage } from './page.ts';
import { withoutPaging } from './paging.ts';

const postsOf = (line: Line | undefined): string[] => linksOf(line).map(withoutPaging);

/** `pages` are in order of their URLs' ids, so each comes after the page that it was found on. */
export function foldFoundLate(pages: JudgedPage[]): void {
  // What a known page has only now come to link to is news, wherever it was found first.
  const gained = new Set(
    pages
      .filter(({ course }) => course === 'changed')
      .flatMap(({ open }) => open)
      .flatMap(({ before, after }) => postsOf(after).filter((post) => !postsOf(before).includes(post))),
  );
  const late = new Set<number | null>();
  for (const page of pages) {
    const { wasReachable, referrerId, beforeStatus } = page.change;
    // A page that used to answer 404 has really been published.
    if (page.course !== 'new' || (beforeStatus !== null && beforeStatus < 500) || gained.has(withoutPaging(page.key)))
      continue;
    if (!wasReachable && !late.has(referrerId)) continue;
    late.add(page.urlId);
    if (!page.fold) page.foldPage('late');
  }
}

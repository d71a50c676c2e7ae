// The pages that came or went, which are why lists differ.
import type { ChangeViews } from '../storage.ts';
import { judgedPage, type JudgedPage } from './page.ts';
import { withoutPaging } from './paging.ts';

const MAX_EARLIER_CAUSES = 200;
const MAX_FOLD_STEPS = 10;

/** A page that an earlier visit reported, and the addresses of what was folded under it as lists. */
export interface EarlierCause {
  page: JudgedPage;
  lists: string[];
}

/** A quick or stopped recrawl leaves most lists unread, so they show its new posts only in a later visit. */
export async function earlierCauses(views: ChangeViews, recrawl: number, pages: JudgedPage[]): Promise<EarlierCause[]> {
  const changed = pages.filter(({ course }) => course === 'changed');
  if (changed.length === 0) return [];
  const since = changed.reduce((first, { difference }) => Math.min(first, difference.beforeAt), Infinity);
  const heads = (await views.heads({ since }, false)).filter(
    (one) => one.recrawl < recrawl && one.change !== 'changed',
  );
  const stored = await views.byIds(heads.slice(0, MAX_EARLIER_CAUSES).map(({ id }) => id));
  const causes: EarlierCause[] = [];
  for (const page of stored.flatMap((change) => judgedPage(change) ?? [])) {
    const folded = await views.foldedUnder(page.id);
    causes.push({ page, lists: folded.flatMap(({ fold, href }) => (fold === 'list' ? href : [])) });
  }
  return causes;
}

export class Causes {
  private readonly byKey = new Map<string, JudgedPage>();
  /** For a link under another page number or session id, which the crawl may well have left alone. */
  private readonly byPost = new Map<string, JudgedPage>();
  private readonly byList = new Map<string, JudgedPage>();
  private readonly earlier: Set<JudgedPage>;
  private readonly ofThisVisit: number;

  constructor(pages: JudgedPage[], earlier: EarlierCause[]) {
    const own = new Set<JudgedPage>();
    for (const { page, lists } of earlier) {
      this.add(page.key, page);
      for (const list of lists) this.addList(list, page);
    }
    for (const page of pages.filter(({ course }) => course === 'new' || course === 'gone')) {
      let shown: JudgedPage | undefined = page;
      for (let steps = 0; shown?.fold && steps < MAX_FOLD_STEPS; steps++) shown = shown.foldedUnder(shown.fold);
      if (!shown?.isNews || shown.course !== page.course) continue;
      this.add(page.key, shown);
      own.add(shown);
    }
    this.earlier = new Set(earlier.map(({ page }) => page));
    this.ofThisVisit = own.size;
  }

  /** What a link leads to, if that came or went after `page` was last read. */
  linkedFrom(page: JudgedPage, link: string): JudgedPage | undefined {
    return this.unseenBy(page, this.byKey.get(link) ?? this.byPost.get(withoutPaging(link)));
  }

  /** A post that came to, or left, some page of the list that `page` belongs to. */
  ofList(page: JudgedPage): JudgedPage | undefined {
    return this.unseenBy(page, this.byList.get(withoutPaging(page.key)));
  }

  /** How many came or went after `page` was last read. */
  countFor(page: JudgedPage): number {
    return this.ofThisVisit + [...this.earlier].filter((cause) => this.unseenBy(page, cause)).length;
  }

  addList(key: string, cause: JudgedPage): void {
    const known = this.byList.get(withoutPaging(key));
    if (!known || known.change.recrawl < cause.change.recrawl) this.byList.set(withoutPaging(key), cause);
  }

  private add(key: string, cause: JudgedPage): void {
    this.byKey.set(key, cause);
    // A new page 4 is not what a link to page 1 leads to.
    const { twin } = cause.difference;
    if (!twin || withoutPaging(twin.key) !== withoutPaging(key)) this.byPost.set(withoutPaging(key), cause);
  }

  private unseenBy({ course, difference }: JudgedPage, cause: JudgedPage | undefined): JudgedPage | undefined {
    const isSeen = cause && course === 'changed' && this.earlier.has(cause) && cause.change.at <= difference.beforeAt;
    return isSeen ? undefined : cause;
  }
}

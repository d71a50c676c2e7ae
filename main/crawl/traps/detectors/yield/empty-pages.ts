// A calendar's empty months are indexed before anything shows that they are a trap. They are taken out afterwards.
import type { TrapKind } from '../../../../../shared/codes/traps.ts';
import { choicesOf, MIN_FILTER_CHOICES } from '../../features/links.ts';
import type { HostModel } from '../../model/host.ts';
import type { FetchedPage } from '../../model/page.ts';
import { SavedState } from '../../state/tables.ts';

/** In other traps a page without text of its own may be real, as a file is whose text a diff has shown. */
const KINDS_WITH_EMPTY_PAGES = new Set<TrapKind | undefined>(['calendar', 'endless-pager', 'facets']);

export class State extends SavedState {
  /** Redundant pages with no new word or figure, that are still in the index. */
  readonly empty = this.tables.set('empty');
}

export function noteIfEmpty({ empty }: State, page: FetchedPage): void {
  const { url, content, verdict, dated, step, recombined, fromNovelPage } = page;
  if (!content || verdict.exclude || content.fresh.all > 0 || content.fresh.figures) return;
  // A short page that a real one links to, such as /branch/york, may share its address's words with others by chance.
  // One that offers no filters may be a file whose text a diff has shown.
  const isFiltered = recombined && !fromNovelPage && choicesOf(page).length >= MIN_FILTER_CHOICES;
  if (dated || step || isFiltered) empty.add(url.id);
}

/** Reports the empty pages of each held cluster, except those that led to a novel page. */
export function excludeEmptyPages({ empty }: State, { pages, clusters, detections, outbox }: HostModel): void {
  for (const [id, key] of pages.urls.entries()) {
    if (!empty.has(id) || pages.isProductive(id)) continue;
    const record = detections.records.get(clusters.find(pages.clusters.get(id))?.detection ?? 0);
    if (!record?.reported || record.standing !== 'held' || !KINDS_WITH_EMPTY_PAGES.has(record.kind)) continue;
    empty.delete(id);
    outbox.findings.emptyPages.push(key);
  }
}

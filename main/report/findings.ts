import { LARGE_PAGE_BYTES, SLOW_PAGE_MS } from '../../shared/report.ts';
import { redirectChains } from './chains.ts';
import { lazyFinding, withoutAnchorText, type LazyFinding } from './lazy-finding.ts';
import { linkFaultsAmong } from './link-faults.ts';
import { isOnlyInSitemaps, referrersOf } from './referrers.ts';
import { batchesOf, type ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

function slowOrLarge(page: Selected<'slow-or-large'>): LazyFinding[] {
  const { ms, bytes, html } = page;
  return [
    ...(ms >= SLOW_PAGE_MS ? [lazyFinding('slow-pages', page, { ms })] : []),
    ...(html && bytes >= LARGE_PAGE_BYTES ? [lazyFinding('large-pages', page, { bytes })] : []),
  ];
}

async function orphansAmong({ views }: ReportSource, pages: Selected<'unlinked'>[]): Promise<LazyFinding[]> {
  const orphans: LazyFinding[] = [];
  for (const page of pages) {
    if (await isOnlyInSitemaps(views, page.id))
      orphans.push(lazyFinding('orphans', page, {}, (limit) => referrersOf(views, page.id, limit)));
  }
  return orphans;
}

/** Everything that the report lists, in batches. The kinds may come mixed. */
export async function* findingsOf(source: ReportSource): AsyncGenerator<LazyFinding[]> {
  const othersIn =
    (group: 'originals' | 'same-title', { id, pages }: Selected<'originals'>): LazyFinding['loadRelated'] =>
    async (limit) =>
      withoutAnchorText(await source.views.groupMembers(group, id, limit), pages - 1);

  for (const selection of ['shortfalls', 'failed-revisits'] as const)
    for await (const urls of batchesOf(source, selection)) yield await linkFaultsAmong(source, urls);
  yield await redirectChains(source);
  for await (const pages of batchesOf(source, 'originals'))
    yield pages.map((page) => lazyFinding('copies', page, { pages: page.pages }, othersIn('originals', page)));
  for await (const pages of batchesOf(source, 'slow-or-large')) yield pages.flatMap(slowOrLarge);
  for await (const pages of batchesOf(source, 'untitled'))
    yield pages.map((page) => lazyFinding('missing-titles', page));
  for await (const pages of batchesOf(source, 'same-title'))
    yield pages.map((page) =>
      lazyFinding('repeated-titles', page, { title: page.title, pages: page.pages }, othersIn('same-title', page)),
    );
  for await (const pages of batchesOf(source, 'unlinked')) yield await orphansAmong(source, pages);
  for await (const urls of batchesOf(source, 'changed'))
    yield urls.map((url) => lazyFinding('changes', url, { change: url.change }));
}

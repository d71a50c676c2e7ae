import { LARGE_PAGE_BYTES, SLOW_PAGE_MS } from '../../shared/report.ts';
import { redirectChains } from './chains.ts';
import { bare, found, type Found } from './found.ts';
import { holdersOf, isOnlyListed } from './referrers.ts';
import { shortfallsAmong } from './shortfalls.ts';
import { selected, type ReportSource } from './source.ts';
import type { Selected } from './storage.ts';

function slowOrLarge(page: Selected<'slow-or-large'>): Found[] {
  const { ms, bytes, html } = page;
  return [
    ...(ms >= SLOW_PAGE_MS ? [found('slow-pages', page, { ms })] : []),
    ...(html && bytes >= LARGE_PAGE_BYTES ? [found('large-pages', page, { bytes })] : []),
  ];
}

async function orphansAmong({ views }: ReportSource, pages: Selected<'unlinked'>[]): Promise<Found[]> {
  const orphans: Found[] = [];
  for (const page of pages) {
    if (await isOnlyListed(views, page.id))
      orphans.push(found('orphans', page, {}, (limit) => holdersOf(views, page.id, limit)));
  }
  return orphans;
}

/** Everything that the report lists, in batches. The kinds may come mixed. */
export async function* findingsOf(source: ReportSource): AsyncGenerator<Found[]> {
  const fellows =
    (group: 'originals' | 'same-title', { id, pages }: Selected<'originals'>): Found['relate'] =>
    async (limit) =>
      bare(await source.views.groupMembers(group, id, limit), pages - 1);

  for await (const urls of selected(source, 'shortfalls')) yield await shortfallsAmong(source, urls);
  yield await redirectChains(source);
  for await (const pages of selected(source, 'originals'))
    yield pages.map((page) => found('copies', page, { pages: page.pages }, fellows('originals', page)));
  for await (const pages of selected(source, 'slow-or-large')) yield pages.flatMap(slowOrLarge);
  for await (const pages of selected(source, 'untitled')) yield pages.map((page) => found('missing-titles', page));
  for await (const pages of selected(source, 'same-title'))
    yield pages.map((page) =>
      found('repeated-titles', page, { title: page.title, pages: page.pages }, fellows('same-title', page)),
    );
  for await (const pages of selected(source, 'unlinked')) yield await orphansAmong(source, pages);
  for await (const urls of selected(source, 'changed'))
    yield urls.map((url) => found('changes', url, { change: url.change }));
}

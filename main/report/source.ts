import { setImmediate } from 'node:timers/promises';
import type { Policy } from '../crawl/admission/policy.ts';
import type { Paged } from '../model/paging.ts';
import type { ReportCache, ReportViews, Selected, Selection } from './storage.ts';

export interface ReportSource {
  views: ReportViews;
  policy: Policy;
  cache?: ReportCache;
}

const URLS_PER_READ = 2000;

/** A selection in batches, less what the blacklist has come to cover since the rows were written. */
export async function* batchesOf<Name extends Selection>(
  { views, policy }: ReportSource,
  selection: Name,
): AsyncGenerator<Selected<Name>[]> {
  for (let after: number | null = 0; after !== null;) {
    // Lets other queries on this thread run: a search must not wait for a whole report.
    await setImmediate();
    const { rows, next }: Paged<Selected<Name>> = await views.auditedUrls(selection, after, URLS_PER_READ);
    yield rows.filter(({ key, url }) => policy.blockedBy({ key, href: url }) === null);
    after = next;
  }
}

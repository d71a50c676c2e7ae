import type { StoreViews } from '../interfaces/store.ts';
import { archiveViews } from './archive-views.ts';
import { changeViews } from './change-views.ts';
import { contentViews } from './content-views.ts';
import { crawlViews } from './crawl-views.ts';
import { fileViews } from './file-views.ts';
import { hostViews } from './host-views.ts';
import { missedViews } from './missed-views.ts';
import type { Queries } from './queries.ts';
import { replayViews } from './replay-views.ts';
import { revisitViews } from './revisit-views.ts';
import { savedSearchViews } from './saved-searches.ts';
import { tableViews } from './table-views.ts';
import { urlScans } from './url-scans.ts';
import { urlViews } from './url-views.ts';

export function viewsOf(db: Queries): StoreViews {
  return {
    ...crawlViews(db),
    ...urlViews(db),
    ...urlScans(db),
    ...tableViews(db),
    ...hostViews(db),
    ...revisitViews(db),
    ...savedSearchViews(db),
    ...archiveViews(db),
    ...fileViews(db),
    ...contentViews(db),
    ...missedViews(db),
    ...replayViews(db),
    changeHistory: changeViews(db),
  };
}

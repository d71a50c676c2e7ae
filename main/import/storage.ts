import type { CrawlStore, CrawlViews } from '../crawl/storage.ts';
import type { ClaimedUrl } from '../model/records.ts';

export interface ImportViews {
  /** These URLs as the frontier would give them out, whatever their state. */
  claimable(ids: number[]): Promise<ClaimedUrl[]>;
}

/** The storage that an import needs. */
export interface ImportStore extends CrawlStore {
  readonly views: CrawlViews & ImportViews & { lastUrlId(): Promise<number> };
}

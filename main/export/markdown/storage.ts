import type { UrlRow } from '../../../shared/urls.ts';
import type { HistoryViews } from '../../changes/storage.ts';
import type { Paged } from '../../model/paging.ts';
import type { ReplaySource } from '../../replay/storage.ts';
import type { ReportSource } from '../../report/source.ts';
import type { SearchSource } from '../../search/index/storage.ts';
import type { ExportViews } from '../storage.ts';

export interface ContentViews {
  /** Some of a host's indexed pages that are no larger than this, spread over it, and the same at every call. */
  samplePages(host: string, maxBytes: number, limit: number): Promise<{ id: number; fetch: number }[]>;
  /** The indexed pages whose site lets their text be kept. */
  keptPages(after: number, limit: number): Promise<Paged<{ id: number; key: string; url: string }>>;
  /** The key of a redirect's target, or of the page that this one is a copy of. */
  standInOf(key: string): Promise<string | null>;
}

export type PageRow = UrlRow & { id: number };

/** A crawl as the exports of its content read it. */
export interface ContentSource extends ReportSource {
  views: ExportViews &
    ContentViews &
    ReplaySource['views'] &
    HistoryViews & { url(key: string): Promise<PageRow | null> };
  search: SearchSource;
}

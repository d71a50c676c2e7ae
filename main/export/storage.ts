import type { LogEntry, LogKind } from '../../shared/progress.ts';
import type { TrapRow } from '../../shared/rules.ts';
import type { LogEvent } from '../../shared/text/log.ts';
import type { HeaderList, UrlRow, UrlState } from '../../shared/urls.ts';
import type { ChangeViews } from '../changes/storage.ts';
import type { Policy } from '../crawl/admission/policy.ts';
import type { Paged, PartialPage } from '../model/paging.ts';
import type { Scratch } from '../model/scratch.ts';
import type { ReplayViews } from '../replay/storage.ts';
import type { ReportViews } from '../report/storage.ts';
import type { TableViews } from '../table/storage.ts';

interface LogFilter {
  kind?: LogKind;
  /** Any part of an entry's URL or, unless `onlyShown`, of its codes and facts. */
  text: string;
  onlyShown?: boolean;
  /** Whether an entry's sentence has the text. Such an entry is found too. */
  says?: (event: LogEvent) => boolean;
}

export interface UrlFilter {
  state?: UrlState;
  host?: string;
  pattern?: string;
  containing?: string;
}

export interface LinkRecord {
  from: string;
  to: string;
  text: string;
  nofollow: boolean;
}

export interface StoredFetch {
  id: number;
  url: string;
  key: string;
  at: number;
  ms: number;
  status: number;
  bytes: number;
  requestHeaders: HeaderList;
  responseHeaders: HeaderList;
  /** Checksums of the body, and of the DOM that rendering made of it. Null where none was kept. */
  body: string | null;
  dom: string | null;
  /** The URL is blocked, or its current version forbids archiving. */
  withheld: boolean;
}

/** The storage that exports are made from. */
export interface ExportViews extends TableViews, ReportViews, ReplayViews {
  readonly changeHistory: ChangeViews;
  /** A deadline is a time by `performance.now()`. */
  urls(
    filter: UrlFilter,
    after: number,
    limit: number,
    deadline?: number,
  ): Promise<PartialPage<UrlRow & { id: number }>>;
  /** The links of the pages whose ids follow `after`. */
  links(after: number): Promise<Paged<LinkRecord>>;
  /** Newest first from `before`, or oldest first from `after`. */
  log(
    filter: LogFilter,
    from: { before?: number } | { after: number },
    limit: number,
    deadline?: number,
  ): Promise<PartialPage<LogEntry>>;
  /** Every fetch of every version, in order of id. */
  fetches(after: number, limit: number): Promise<Paged<StoredFetch>>;
  url(key: string): Promise<(UrlRow & { id: number }) | null>;
  detections(): Promise<Omit<TrapRow, 'ruling'>[]>;
  openScratch(): Scratch;
}

/** What a WARC file is made from. */
export interface ArchiveSource {
  views: ExportViews;
  policy: Policy;
}

import type { History, PatternRow } from '../../../shared/progress.ts';
import type { SavedSearch } from '../../../shared/saved-searches.ts';
import type { Connections, UrlRow } from '../../../shared/urls.ts';
import type { RevisitViews } from '../../crawl/quick/storage.ts';
import type { CrawlStore, CrawlViews } from '../../crawl/storage.ts';
import type { FileViews } from '../../export/files.ts';
import type { ContentViews } from '../../export/markdown/storage.ts';
import type { ExportViews } from '../../export/storage.ts';
import type { ImportViews } from '../../import/storage.ts';
import type { Paged, Slice } from '../../model/paging.ts';
import type { BriefUrl, ChangeCounts, HostRecord, ScannedUrl, UndoNote } from '../../model/records.ts';
import type { ReplayViews } from '../../replay/storage.ts';
import type { MissedViews } from '../../report/missed-storage.ts';
import type { SearchSource } from '../../search/index/storage.ts';

export interface SavedSearchViews {
  /** Each with its unread matches, or with those found at or after `since`. */
  savedSearches(since?: number): Promise<SavedSearch[]>;
}

/** The queries on a crawl. Any process can run them while another writes. */
export interface StoreViews
  extends
    CrawlViews,
    RevisitViews,
    SavedSearchViews,
    MissedViews,
    ExportViews,
    ImportViews,
    FileViews,
    ContentViews,
    ReplayViews {
  changes(): Promise<ChangeCounts>;
  /** Null if there is none. */
  undoNote(name: UndoNote): Promise<unknown>;

  url(key: string): Promise<(UrlRow & { id: number }) | null>;
  /** For those of the URLs whose title other pages have too: the heading to show in its place, if they have one. */
  ownTitles(ids: number[]): Promise<Map<number, string>>;
  /** Newest decision first. */
  recentUrls(limit: number): Promise<UrlRow[]>;
  /** As `scan` of all states, and quicker. URLs that have `containing` in none of their spellings may be left out. */
  scanBriefly(after: number, containing?: string): Promise<Paged<BriefUrl>>;
  /** What `scan` would give for the hosts whose name contains `name`, at once. Null if they have too many URLs. */
  urlsOfSmallHosts(name: string, containing: string): Promise<ScannedUrl[] | null>;
  connections(id: number): Promise<Connections>;
  /** How many URLs each blacklist rule has blocked. */
  ruleHits(rules: string[]): Promise<number[]>;

  /** Hosts with anything queued, held or fetched. Parked hosts come first, then the busiest. */
  hosts(filter: string, slice: Slice): Promise<{ rows: HostRecord[]; total: number }>;
  /** How many URLs of an origin each line of its robots.txt has kept out. */
  robotsHits(origin: string): Promise<{ line: number; urls: number }[]>;
  patterns(
    host: string | undefined,
    order: 'waiting' | 'size',
    slice: Slice,
  ): Promise<{ rows: PatternRow[]; total: number }>;
  history(): Promise<History>;
}

export interface StoreReader {
  readonly views: StoreViews;
  readonly search: SearchSource;
  close(): Promise<void>;
}

/** A crawl as its writer sees it. Writes are visible here at once, and to other processes once flushed. */
export interface Store extends CrawlStore {
  readonly views: StoreViews;
  /** Destroys the URLs and all that came from them. `scrub` must follow. */
  erase(ids: number[]): Promise<void>;
  /** Removes what erased URLs leave behind: mentions in the log and detections, empty hosts, bytes in free space. */
  scrub(isErased: (url: string) => boolean): Promise<void>;
  /** Deletes each URL's captures but those of its latest `keep` versions. */
  dropOldVersions(keep: number): Promise<void>;
  /** A write has failed. Nothing more can be written until the store is opened again. */
  readonly broken: boolean;
  /**
   * Returns a function that tells whether anything has been committed since. With `defer`, nothing is until `flush`.
   * A store that commits each write by itself has no such method.
   */
  watchCommit?(defer: boolean): () => boolean;
  /** Makes all writes durable. It also happens by itself within a fraction of a second. */
  flush(): Promise<void>;
  close(): Promise<void>;
}

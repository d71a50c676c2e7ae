import type { History, LogEntry, LogKind, PatternRow } from '../../shared/progress.ts';
import type { TrapRow } from '../../shared/rules.ts';
import type { Connections, Counts, UrlRow, UrlState } from '../../shared/urls.ts';
import type { SearchDocument } from '../search/document.ts';
import type { ArchiveViews } from './archive-views.ts';
import type { Batch } from './batch.ts';
import type {
  Capture,
  ChangeCounts,
  ClaimedUrl,
  IndexedPage,
  KnownUrl,
  Notes,
  OwnState,
  Parking,
  RedirectStep,
  ScannedUrl,
  StoredRobots,
  Verdict,
} from './records.ts';
import type { SearchSource } from './search-source.ts';

export interface Paged<Row> {
  rows: Row[];
  /** The cursor of the following page, or null after the last. */
  next: number | null;
}

export interface Found<Row> extends Paged<Row> {
  /** False where the deadline came before the page was full. `next` goes on from where the search got to. */
  complete?: false;
}

export interface UrlFilter {
  state?: UrlState;
  host?: string;
  pattern?: string;
  containing?: string;
}

export interface Slice {
  offset: number;
  limit: number;
}

export interface HostRecord {
  host: string;
  counts: Counts;
  parking: Parking | null;
}

export interface LinkRecord {
  from: string;
  to: string;
  text: string;
  nofollow: boolean;
}

/** What can be read of a crawl, by anyone, while one process writes it. */
export interface StoreViews extends ArchiveViews {
  notes(): Promise<Notes>;
  counts(): Promise<Counts>;
  changes(): Promise<ChangeCounts>;

  url(key: string): Promise<(UrlRow & { id: number }) | null>;
  /** A deadline is a time by `performance.now()`. */
  urls(filter: UrlFilter, after: number, limit: number, deadline?: number): Promise<Found<UrlRow & { id: number }>>;
  /** Newest decision first. */
  recentUrls(limit: number): Promise<UrlRow[]>;
  /**
   * Every URL in order of id, lightly, for rules to be tried on. A page may be empty and yet not the last.
   * URLs that have `containing` in none of their spellings may be left out.
   */
  scan(states: readonly OwnState[] | null, after: number, containing?: string): Promise<Paged<ScannedUrl>>;
  /** What `scan` would give of the hosts that have `name` in theirs, at once. Null where they have too many URLs for that. */
  fewUrlsOfHosts(name: string, containing: string): Promise<ScannedUrl[] | null>;
  /** The keys of the roots and of where they redirect to. */
  roots(): Promise<{ key: string; target: string | null }[]>;
  connections(id: number): Promise<Connections>;
  /** The links of the pages whose ids follow `after`. */
  links(after: number): Promise<Paged<LinkRecord>>;
  /** The current version, or that of an earlier fetch. Of a rendered page, its DOM. Null for a page that forbids archiving, and for a streamed file. */
  capture(id: number, fetchId?: number): Promise<Capture | null>;
  /** How many URLs each blacklist rule has taken. */
  hits(rules: string[]): Promise<number[]>;

  host(name: string): Promise<HostRecord | null>;
  /** Those with anything queued, held or fetched. Parked hosts come first, then the busiest. */
  hosts(filter: string, slice: Slice): Promise<{ rows: HostRecord[]; total: number }>;
  parkedHosts(): Promise<{ host: string; parking: Parking }[]>;
  robots(host: string): Promise<StoredRobots[]>;
  /** How many URLs of an origin each line of its robots.txt has kept out. */
  robotsHits(origin: string): Promise<{ line: number; urls: number }[]>;
  patterns(
    host: string | undefined,
    order: 'waiting' | 'size',
    slice: Slice,
  ): Promise<{ rows: PatternRow[]; total: number }>;
  detections(): Promise<Omit<TrapRow, 'ruling'>[]>;
  history(): Promise<History>;
  /** Newest first from `before`, or oldest first from `after`. */
  log(
    filter: { kind?: LogKind; text: string },
    from: { before?: number } | { after: number },
    limit: number,
    deadline?: number,
  ): Promise<Found<LogEntry>>;
}

export interface StoreReader {
  readonly views: StoreViews;
  readonly search: SearchSource;
  close(): Promise<void>;
}

/** The queue of URLs to fetch, a host at a time. */
export interface Frontier {
  hostsWithWork(): Promise<string[]>;
  /** When the host's next URL may be fetched: `now` or later. Null where it has none within `maxDepth`. */
  nextDue(host: string, now: number, maxDepth: number | null): Promise<number | null>;
  /** Marks the first `limit` URLs that are due as being fetched. Each must be settled or returned by an update. */
  claim(host: string, limit: number, now: number, maxDepth: number | null): Promise<ClaimedUrl[]>;
  /** Makes all that is queued of an origin wait until `notBefore`, with the verdict's reason. */
  putOff(origin: string, notBefore: number, verdict: Verdict): Promise<void>;
  /** Ends every wait, or those of one host. */
  clearWaits(host?: string): Promise<void>;
  /** Queues again what a process that died had claimed, and drops its unfinished files. Returns how many. */
  recover(): Promise<number>;
  /** Queues what was fetched for a revisit, bar permanent redirects and pages found gone since `goneSince`. Returns how many. */
  queueRevisits(goneSince: number): Promise<number>;
  /** Queues again what an origin's robots.txt kept out. */
  requeueDisallowed(origin: string): Promise<void>;
}

/** What the engine must know of earlier pages to decide on new ones. */
export interface Lookups {
  /** The visited set. It is exact: a key is absent only if the crawl has not met it. */
  known(keys: Iterable<string>): Promise<Map<string, KnownUrl>>;
  /** Indexed pages that have one of the checksums or keys, or that name one of `canonicals` as theirs. */
  indexedPages(by: { checksums: string[]; keys: string[]; canonicals: string[] }): Promise<IndexedPage[]>;
  /** The URL and those that its redirects and refreshes lead through, each once. */
  redirectsFrom(key: string): Promise<RedirectStep[]>;
  /** A page that the host has served, other than those given. */
  goodPage(host: string, exceptIds: number[]): Promise<IndexedPage | null>;
  detectorState(prefix: string): Promise<Map<string, Uint8Array>>;
}

/** The search index, beyond what `settle` does to it. */
export interface IndexUpkeep {
  /** A little work on anchor text, PageRank and spam. Returns true while there is more. */
  maintain(final: boolean): Promise<boolean>;
  /** Ids of pages whose entry an older analyser made. */
  stale(limit: number): Promise<number[]>;
  /** With no document the entry is dropped. */
  replace(id: number, document: SearchDocument | null): Promise<void>;
  overruleSpam(id: number, honest: boolean): Promise<void>;
}

/** A crawl as its writer sees it. Writes are visible here at once, and to others and after a crash once committed. */
export interface Store {
  readonly views: StoreViews;
  readonly frontier: Frontier;
  readonly lookups: Lookups;
  readonly index: IndexUpkeep;
  /** Returns the hosts that now have more in their queue. */
  settle(batch: Batch): Promise<Set<string>>;
  /** Destroys the URLs and all that came from them. `scrub` must follow. */
  erase(ids: number[]): Promise<void>;
  /** Removes what erased URLs leave behind: notes that `mentions` matches, emptied hosts, and traces in free space. */
  scrub(mentions: (url: string) => boolean): Promise<void>;
  /** A write has failed. Nothing more can be written until the store is opened again. */
  readonly broken: boolean;
  /** Happens by itself within a fraction of a second. */
  commit(): Promise<void>;
  /** The share of the Bloom filter's bits that are set. */
  bloomFill(): number;
  close(): Promise<void>;
}

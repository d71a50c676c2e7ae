import type { TrapRow } from '../../shared/rules.ts';
import type { Counts } from '../../shared/urls.ts';
import type { Batch } from '../model/batch.ts';
import type { Paged } from '../model/paging.ts';
import type {
  Capture,
  ClaimedUrl,
  HostRecord,
  IndexedPage,
  KnownUrl,
  Notes,
  OwnState,
  Parking,
  RedirectStep,
  ScannedUrl,
  StoredRobots,
  Verdict,
} from '../model/records.ts';
import type { SearchDocument } from '../model/search-document.ts';

/** The queue of URLs to fetch, a host at a time. */
export interface Frontier {
  hostsWithWork(): Promise<string[]>;
  /** When the host's next URL may be fetched: `now` or later. Null where it has none within `maxDepth`. */
  nextDue(host: string, now: number, maxDepth: number | null): Promise<number | null>;
  /** Marks the first `limit` URLs that are due as being fetched. Each must be settled or returned by an update. */
  claim(host: string, limit: number, now: number, maxDepth: number | null): Promise<ClaimedUrl[]>;
  /** Makes all that is queued of an origin wait until `notBefore`, with the verdict's reason. */
  defer(origin: string, notBefore: number, verdict: Verdict): Promise<void>;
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
export interface IndexMaintenance {
  /** A little work on anchor text, PageRank and spam. Returns true while there is more. */
  maintain(final: boolean): Promise<boolean>;
  /** Ids of pages whose entry an older analyser made. */
  stale(limit: number): Promise<number[]>;
  /** With no document the entry is dropped. */
  replace(id: number, document: SearchDocument | null): Promise<void>;
  overruleSpam(id: number, honest: boolean): Promise<void>;
}

/** What the crawl reads back of its own records. */
export interface CrawlViews {
  /** The keys of the roots and of where they redirect to. */
  roots(): Promise<{ key: string; target: string | null }[]>;
  notes(): Promise<Notes>;
  detections(): Promise<Omit<TrapRow, 'ruling'>[]>;
  parkedHosts(): Promise<{ host: string; parking: Parking }[]>;
  counts(): Promise<Counts>;
  /**
   * Every URL in order of id, lightly, for rules to be tried on. A page may be empty and yet not the last.
   * URLs that have `containing` in none of their spellings may be left out.
   */
  scan(states: readonly OwnState[] | null, after: number, containing?: string): Promise<Paged<ScannedUrl>>;
  /** The current version, or that of an earlier fetch. Of a rendered page, its DOM. Null for a page that forbids archiving, and for a streamed file. */
  capture(id: number, fetchId?: number): Promise<Capture | null>;
  host(name: string): Promise<HostRecord | null>;
  robots(host: string): Promise<StoredRobots[]>;
}

/** The storage that a crawl needs. Writes are visible here at once, and to other processes once flushed. */
export interface CrawlStore {
  readonly views: CrawlViews;
  readonly frontier: Frontier;
  readonly lookups: Lookups;
  readonly index: IndexMaintenance;
  /** Returns the hosts that now have more in their queue. */
  commit(batch: Batch): Promise<Set<string>>;
  /** The share of the Bloom filter's bits that are set. */
  bloomFill(): number;
}

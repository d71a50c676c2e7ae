import type { ChangeViews } from '../changes/storage.ts';
import type { LearntRule } from '../../shared/link-rules.ts';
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
import type { EarlierValues, UrlSnapshot } from '../model/snapshots.ts';
import type { Totals } from '../model/totals.ts';
import type { UrlSelection } from './revisits.ts';

/** The URLs that wait to be fetched, for the first time or again, in one queue for each host. */
export interface Frontier {
  hostsWithWork(): Promise<string[]>;
  /** When the host's next URL may be fetched: `now` or later. Null if it has none within `maxDepth`. */
  nextDue(host: string, now: number, maxDepth: number | null): Promise<number | null>;
  /** Marks the first `limit` due URLs as `fetching`. Each must later be committed, as a visit or as an update. */
  claim(host: string, limit: number, now: number, maxDepth: number | null): Promise<ClaimedUrl[]>;
  /** Requeues claims that were never committed, as after a kill, and drops unfinished downloads. Returns how many. */
  recover(): Promise<number>;
  /** Makes the origin's queued URLs wait until `notBefore`, with the verdict's reason. */
  defer(origin: string, notBefore: number, verdict: Verdict): Promise<void>;
  /** Makes every waiting URL due, or those of one host. */
  clearWaits(host?: string): Promise<void>;
  /** Puts the URLs back into the queue, without their verdicts. Returns how many. */
  requeue(urls: UrlSelection): Promise<number>;
  snapshots(ids: number[]): Promise<UrlSnapshot[]>;
  /** Writes the values back, with no other effect. A URL that was fetched after `since` keeps its verdict. */
  restore(earlier: EarlierValues, since: number): Promise<number>;
  /** Forgets what the last recrawl found, and queues a revisit of each URL with fresh attempts. Returns how many. */
  queueRevisits(urls: UrlSelection): Promise<number>;
  /** Queues further revisits in the recrawl that is under way. Returns how many. */
  addRevisits(urls: UrlSelection): Promise<number>;
}

/** What the engine must know of earlier pages to decide on new ones. */
export interface Lookups {
  /** The visited set. It is exact: a key is absent only if the crawl has not met it. */
  known(keys: Iterable<string>): Promise<Map<string, KnownUrl>>;
  /** Indexed pages that have one of the checksums or keys, or whose rel=canonical names one of `canonicals`. */
  indexedPages(by: { checksums: string[]; keys: string[]; canonicals: string[] }): Promise<IndexedPage[]>;
  /** Of each of these pages, the ids of the held URLs that its stored version links to. */
  heldLinks(ids: number[]): Promise<Map<number, Set<number>>>;
  /** The URL and the chain of redirects and refreshes that starts at it, each step once. */
  redirectsFrom(key: string): Promise<RedirectStep[]>;
  /** Any indexed page of the host other than those given, to test whether the host still answers. */
  goodPage(host: string, exceptIds: number[]): Promise<IndexedPage | null>;
  /** Indexed pages of the URL's host: its referrer, some of its pattern, and those found just before and after it. */
  pagesNear(id: number): Promise<IndexedPage[]>;
  /** Ids of pages whose state is `indexed` and that have no entry in the index, in order. */
  missingFromIndex(after: number, limit: number): Promise<number[]>;
  detectorState(prefix: string): Promise<Map<string, Uint8Array>>;
}

/** Work on the search index that is not part of a commit. */
export interface IndexMaintenance {
  /** A slice of link analysis (anchor text, PageRank, spam). True while there is more. `final`: the run is ending. */
  maintain(final: boolean): Promise<boolean>;
  /** Ids of pages whose entry an older analyser made. */
  stale(limit: number): Promise<number[]>;
  /** Replaces a stale entry. With no document, as for a capture that cannot be read, the old entry stays in use. */
  replace(id: number, document: SearchDocument | null): Promise<void>;
  overruleSpam(id: number, honest: boolean): Promise<void>;
}

/** What the crawl reads back of its own records. */
export interface CrawlViews {
  /** The keys of the roots and of where they redirect to. */
  roots(): Promise<{ key: string; target: string | null }[]>;
  notes(): Promise<Notes>;
  readonly changeHistory: ChangeViews;
  detections(): Promise<Omit<TrapRow, 'ruling'>[]>;
  parkedHosts(): Promise<{ host: string; parking: Parking }[]>;
  counts(): Promise<Counts>;
  totals(): Promise<Totals>;
  /**
   * The URLs whose state or whose revisit's is one of these (null for all), in order of id, with the few columns that
   * rules need. A page may be empty and yet not the last.
   */
  scan(states: readonly OwnState[] | null, after: number): Promise<Paged<ScannedUrl>>;
  /** The current version or an earlier fetch; for a rendered page, its DOM. Null for noarchive and large downloads. */
  capture(id: number, fetchId?: number): Promise<Capture | null>;
  /** Some page links to it outside its header, footer and menus. */
  isLinkedFromContent(id: number): Promise<boolean>;
  host(name: string): Promise<HostRecord | null>;
  robots(host: string): Promise<StoredRobots[]>;
  /** The link rules that were learnt on one host, or on all. */
  linkRules(host?: string): Promise<LearntRule[]>;
}

/** The storage that a crawl needs. Writes are visible here at once, and to other processes once flushed. */
export interface CrawlStore {
  readonly views: CrawlViews;
  readonly frontier: Frontier;
  readonly lookups: Lookups;
  readonly index: IndexMaintenance;
  /** Writes the batch whole or not at all. Returns the hosts whose queue has grown. */
  commit(batch: Batch): Promise<Set<string>>;
  /** The share of the Bloom filter's bits that are set. */
  bloomFill(): number;
}

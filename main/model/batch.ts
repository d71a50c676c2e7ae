import type { Sample } from '../../shared/progress.ts';
import type { Detection } from '../../shared/rules.ts';
import type { Change, HeaderList } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';
import type { ChangeBatch } from './changes.ts';
import type { LinkRulesNote } from './link-rules.ts';
import type { PageLink } from './link.ts';
import type { PageSummary } from './page-summary.ts';
import type { LogRecord, Notes, OwnState, Parking, Role, StoredRobots, UndoNote, Verdict } from './records.ts';
import type { SavedSearchBatch } from './saved-searches.ts';
import type { SearchDocument } from './search-document.ts';

/** The rank of a URL that goes before all others of its host. */
export const FRONT_RANK = -1;

/** The rank of a URL that the operator asked for by name. It goes before even those, and no limit keeps it back. */
export const REQUESTED_RANK = -2;

/** As the depth limit of a claim: the budget is spent, so only URLs of that rank are left. */
export const REQUESTED_ONLY = -1;

/** The `notBefore` of a URL that waits, however long, until its host is tried again. */
export const UNTIL_HOST_RETRY = -1;

/** A new URL. Ignored if the store has it by now. */
export interface Discovery extends Address {
  host: string;
  pattern: string;
  role: Role;
  verdict: Verdict;
  blockedBy: string | null;
  depth: number;
  rank: number;
  hops: number;
  referrerId: number | null;
  lineage: string | null;
}

/** Changes the fields that are given. */
export interface UrlUpdate {
  id: number;
  /** The state, or revisit's state, that the verdict was based on. If it has changed since, the verdict is dropped. */
  expectedState?: OwnState;
  /** See `keepsResult`, `endsRevisit` and `leavesIndex` in effects.ts for what it changes. */
  verdict?: Verdict;
  /** The key of the page that it is a copy of, with a `duplicate` verdict. */
  copyOf?: string;
  blockedBy?: string | null;
  href?: string;
  role?: Role;
  rank?: number;
  attempts?: number;
  notBefore?: number;
  lineage?: string | null;
  /** A shorter path from a root. The pages that this one links to get a lower depth too. */
  shorterPath?: { depth: number; referrerId: number | null };
}

/** The body compressed with raw deflate, or the name of a large download whose parts came in earlier batches. */
export type StoredBody = { checksum: string; packed: Uint8Array } | { checksum: string; file: string };

export interface FetchRecord {
  at: number;
  ms: number;
  status: number;
  bytes: number;
  requestHeaders: HeaderList;
  responseHeaders: HeaderList;
  body: StoredBody | null;
  /** The DOM after rendering. */
  dom?: StoredBody;
  /** Where the body was read as a page. */
  summary?: PageSummary;
}

export interface IndexEntry {
  document: SearchDocument;
  /** The index may keep the page's title and terms, but not its text. */
  noarchive: boolean;
}

/** What a response holds. It replaces what the URL held before. */
export interface Content {
  title: string | null;
  checksum: string | null;
  /** A digest of the text that clocks and counters do not change. */
  gist: string | null;
  similarity: string | null;
  canonical: string | null;
  /** Keys: of the page that this is a copy of, and of where it redirects or refreshes to. */
  copyOf: string | null;
  target: string | null;
  links: Pick<PageLink, 'key' | 'text' | 'nofollow' | 'chrome'>[];
  /** For the index: an entry, a mark that the page is gone, or nothing. */
  entry: IndexEntry | 'gone' | null;
}

/** A request that was made, and what came of it. Ignored if the URL was erased meanwhile. */
export interface VisitRecord {
  id: number;
  verdict: Verdict;
  /** The verdict is the one that the URL had when it was claimed, as after a 304. */
  confirms?: boolean;
  status: number | null;
  fetch: FetchRecord | null;
  /** Null leaves the stored version in place: after a 304, an error or a failure. */
  content: Content | null;
  change: Change | null;
  /** Whether it brought something new; null where the detectors did not look. */
  isNovel: boolean | null;
  retry?: { attempts: number; notBefore: number; rank: number };
}

/** One commit. Discoveries are written first, then visits, updates and releases, so each can refer to those before. */
export interface Batch {
  /** A part of a large download, compressed with raw deflate. Positions count from 0. */
  filePart?: { file: string; position: number; packed: Uint8Array };
  /** A download that was abandoned: its parts are deleted. */
  dropFile?: string;
  discoveries?: Discovery[];
  visits?: VisitRecord[];
  updates?: UrlUpdate[];
  /** Queues held URLs: a sample of `limit` from the group, or with null all of it. */
  releases?: { group: string; limit: number | null }[];
  /** For the current versions of pages that an earlier release stored, by the URL's id. */
  summaries?: Map<number, PageSummary>;
  detections?: Detection[];
  /** An empty value deletes the entry. */
  detectorState?: Map<string, Uint8Array>;
  robots?: StoredRobots;
  parking?: { host: string; parking: Parking | null };
  certificates?: { origin: string; host: string; endsAt: number }[];
  sample?: Sample;
  notes?: Partial<Notes> & Partial<Record<UndoNote | LinkRulesNote, unknown>>;
  log?: LogRecord[];
  savedSearches?: SavedSearchBatch;
  /** A batch whose notes give `recrawls` also begins that recrawl's history. */
  changes?: ChangeBatch;
}

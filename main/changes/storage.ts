import type { Fold, PageVersion, SiteVisit } from '../../shared/changes.ts';
import type { Change, HeaderList } from '../../shared/urls.ts';
import type { NoiseEvidence, Sighting } from '../model/changes.ts';
import type { Capture } from '../model/records.ts';
import type { Address } from '../url/address.ts';

export interface Recrawl {
  id: number;
  /** What its changes were last judged by. Null if they never were. */
  basis: string | null;
  /** Some of its changes wait to be compared or judged. */
  isPending: boolean;
}

/** One page in one recrawl. */
export interface StoredChange extends Omit<Sighting, 'host'>, Address {
  id: number;
  recrawl: number;
  at: number;
  afterFetch: number | null;
  /** Null until the two versions have been compared. */
  packed: Uint8Array | null;
  /** The difference that it is packed against, if any. */
  sample: Uint8Array | null;
  /** Null until it has been judged. */
  change: Change | null;
  fold: Fold | null;
  underId: number | null;
  marks: string | null;
  isRead: boolean;
  /** The page forbids keeping a copy by now, so none of its text may be shown. */
  isWithheld: boolean;
  isBlocked: boolean;
  /** The page that its URL was first found on. */
  referrerId: number | null;
  /** The first crawl knew its URL, or it was found on a page that an earlier recrawl had found late. */
  wasReachable: boolean;
  /** The heading to show, where other pages have its title too. Only `byIds` gives it. */
  ownTitle?: string;
}

/** Enough to count, sort and filter a change without its text. */
export type ChangeHead = Pick<
  StoredChange,
  'id' | 'urlId' | 'recrawl' | 'href' | 'seen' | 'change' | 'fold' | 'isRead'
>;

export interface StoredAnswer {
  at: number;
  status: number;
  headers: HeaderList;
  bytes: number;
  /** Of its body, if that is kept. */
  checksum: string | null;
}

/** A page that a new address may turn out to show. */
export interface KnownPage {
  id: number;
  key: string;
  title: string;
  /** The page that the crawl takes it for a copy of. */
  copyOf: number | null;
}

/** The history of a crawl. Blocked URLs are left out of all that is listed or counted. */
export interface ChangeViews {
  /** Both are newest first. */
  recrawls(): Promise<Recrawl[]>;
  visits(): Promise<SiteVisit[]>;
  /** In order of id. */
  changesOf(recrawl: number, after: number, limit: number): Promise<StoredChange[]>;
  ofUrls(recrawl: number, urlIds: number[]): Promise<StoredChange[]>;
  /** Those that wait to be compared, in order of id. */
  uncompared(after: number, limit: number): Promise<StoredChange[]>;
  byIds(ids: number[]): Promise<StoredChange[]>;
  /** The news, or what was folded, of one recrawl or of all since a time. Latest recrawl first. */
  heads(period: { recrawl: number } | { since: number }, folded: boolean): Promise<ChangeHead[]>;
  foldedUnder(id: number): Promise<ChangeHead[]>;
  /** The ids of the URLs that the latest recrawl found so, or of their originals. */
  urlsFound(change: Change): Promise<number[]>;
  evidence(fromRecrawl: number, toRecrawl: number): Promise<NoiseEvidence[]>;
  answer(urlId: number, fetchId: number): Promise<StoredAnswer | null>;
  /** The answers that differ from the one before them, newest first. */
  versions(urlId: number): Promise<PageVersion[]>;
  /** The host's latest pages that have text. */
  pagesOf(host: string, limit: number): Promise<KnownPage[]>;
}

/** What is read of a store to compare its captures. */
export interface HistoryViews {
  readonly changeHistory: ChangeViews;
  capture(id: number, fetchId?: number): Promise<Capture | null>;
}

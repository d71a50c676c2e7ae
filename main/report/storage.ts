import type { HeaderList, UrlRow } from '../../shared/urls.ts';
import type { Paged } from '../model/paging.ts';
import type { Role } from '../model/records.ts';
import type { Totals } from '../model/totals.ts';

export interface AuditedUrl extends Pick<UrlRow, 'url' | 'status'> {
  id: number;
  key: string;
}

/** `evidence` is JSON. */
export interface StoredVerdict extends Pick<UrlRow, 'state' | 'reason'> {
  evidence: string | null;
}

/** The fetch that brought a version of a URL. `headers` is JSON, and `body` the checksum of what was kept. */
export interface StoredVersion {
  fetchId: number;
  at: number;
  ms: number;
  bytes: number;
  headers: string;
  body: string | null;
}

type Nullable<Row> = { [Name in keyof Row]: Row[Name] | null };

/** Named lists of URLs, each with its extra columns. */
export interface Selections {
  /** Without pages that only refresh to another. `headers` is JSON. */
  indexed: { headers: string | null; canonical: string | null };
  changed: { change: string };
  /** All but those that were never requested because they lie outside the crawl, are held, or simply wait. */
  decided: StoredVerdict &
    Nullable<StoredVersion> & {
      role: Role;
      title: string | null;
      canonical: string | null;
      copyOf: number | null;
      target: number | null;
      fetchedAt: number | null;
      /** Set where fetching it again has failed, and its capture is kept. */
      failure: string | null;
      failureEvidence: string | null;
    };
}

export type Selection = keyof Selections;
export type Selected<Name extends Selection> = AuditedUrl & Selections[Name];

/** A URL that links or redirects to another, or uses it as an asset. */
export interface Referrer extends Pick<UrlRow, 'url' | 'state' | 'reason'> {
  id: number;
  text: string;
}

export interface Certificate {
  origin: string;
  endsAt: number;
  /** When it was first met. */
  seenAt: number;
}

export interface AuditViews {
  /** Changes with every fetch and every decision. */
  stamp(): Promise<string>;
  /** The ids that any of these URLs link to. */
  linkTargets(ids: number[]): Promise<number[]>;
  /** The DOM where there is one, under raw deflate. */
  bodies(fetchIds: number[]): Promise<{ fetchId: number; headers: HeaderList; packed: Uint8Array; isDom: boolean }[]>;
  /** Oldest first. */
  certificates(): Promise<Certificate[]>;
  /** The log's entry for the start of the latest recrawl, and the id of its last entry of all. */
  latestRecrawl(): Promise<{ logId: number; at: number; lastLogId: number } | null>;
  /** The log's decisions with ids past `after` and up to `last`, in order. Waiting and blocks are left out. */
  decisions(after: number, last: number): Promise<(StoredVerdict & { urlId: number })[]>;
  /** Each URL's last answer before that time that was neither an error nor a 304. */
  versionsBefore(ids: number[], time: number): Promise<(StoredVersion & { urlId: number; status: number })[]>;
}

/** Keeps what was read from a large site's pages, in parts. It can be made again, so it may be lost at any time. */
export interface ReportCache {
  readReportCache(): Promise<Uint8Array[]>;
  /** No parts deletes it. */
  writeReportCache(parts: Uint8Array[]): Promise<void>;
}

/** The storage that the report is made from. */
export interface ReportViews {
  readonly audit: AuditViews;
  totals(): Promise<Totals>;
  /** In order of id. Blocked URLs are left out. */
  auditedUrls<Name extends Selection>(selection: Name, after: number, limit: number): Promise<Paged<Selected<Name>>>;
  /** In order of id. Blocked URLs are left out. */
  referrers(id: number, after: number, limit: number): Promise<Paged<Referrer>>;
  /** The addresses of the pages that the crawl took for copies of this one. */
  copiesOf(id: number, limit: number): Promise<string[]>;
  /** How many URLs past `after` link to this one, whatever has become of them. */
  countReferrers(id: number, after: number): Promise<number>;
}

import type { UrlRow } from '../../shared/urls.ts';
import type { Paged } from '../model/paging.ts';
import type { Role } from '../model/records.ts';
import type { Totals } from '../model/totals.ts';

export interface AuditedUrl extends Pick<UrlRow, 'url' | 'status'> {
  id: number;
  key: string;
}

/** Named lists of URLs, each with its extra columns. A column costs time in every row, so none has more than it needs. */
export interface Selections {
  /** Without pages that only refresh to another. `headers` is JSON. */
  indexed: { headers: string | null };
  /** Failed, skipped or deferred URLs, and assets that are copies of a page. `linked`: a live page links to it. */
  shortfalls: Pick<UrlRow, 'state' | 'reason'> & { role: Role; evidence: string | null; linked: number };
  /** Pages whose capture is kept though fetching them again failed. The state, reason and status are the revisit's. */
  'failed-revisits': Selections['shortfalls'];
  /** The hops of chains and loops. */
  redirects: Pick<UrlRow, 'state'> & { target: number; evidence: string | null };
  /** Pages that have copies. `pages` counts them all. */
  originals: { pages: number };
  /** Of the indexed HTML pages that share a title, the first. */
  'same-title': { title: string; pages: number };
  'slow-or-large': { ms: number; bytes: number; html: number };
  untitled: object;
  changed: { change: string };
  /** Pages in a sitemap that no indexed page links to directly. */
  unlinked: object;
}

export type Selection = keyof Selections;
export type Selected<Name extends Selection> = AuditedUrl & Selections[Name];

/** A URL that links or redirects to another, or uses it as an asset. */
export interface Referrer extends Pick<UrlRow, 'url' | 'state' | 'reason'> {
  id: number;
  text: string;
}

/** The storage that the report is made from. */
export interface ReportViews {
  totals(): Promise<Totals>;
  /** In order of id. Blocked URLs are left out. */
  auditedUrls<Name extends Selection>(selection: Name, after: number, limit: number): Promise<Paged<Selected<Name>>>;
  /** In order of id. Blocked URLs are left out. */
  referrers(id: number, after: number, limit: number): Promise<Paged<Referrer>>;
  /** How many URLs past `after` link to this one, whatever has become of them. */
  countReferrers(id: number, after: number): Promise<number>;
  /** The rest of a group whose first page is in `originals` or `same-title`. */
  groupMembers(group: 'originals' | 'same-title', id: number, limit: number): Promise<string[]>;
}

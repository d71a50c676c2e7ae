import type { HeaderList, UrlRow } from '../../shared/urls.ts';
import type { Role } from './records.ts';
import type { Paged } from './store.ts';

export interface AuditedUrl extends Pick<UrlRow, 'url' | 'status'> {
  id: number;
  key: string;
}

/** Lists of URLs, with what each tells besides. A column costs time in every row, so none has more than is needed. */
export interface Selections {
  /** Without pages that only refresh to another. `headers` is JSON. */
  indexed: { headers: string | null };
  /** Failed, kept out or put off, and assets that are copies of a page. `linked`: a page that is still there holds it. */
  shortfalls: Pick<UrlRow, 'state' | 'reason'> & { role: Role; evidence: string | null; linked: number };
  /** Steps of chains and loops. */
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
export interface Holder extends Pick<UrlRow, 'url' | 'state' | 'reason'> {
  id: number;
  text: string;
}

export interface StoredFetch {
  id: number;
  url: string;
  key: string;
  at: number;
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

/** What reports and archives are made from. */
export interface ArchiveViews {
  /** In order of id. Blocked URLs are left out. */
  auditedUrls<Name extends Selection>(selection: Name, after: number, limit: number): Promise<Paged<Selected<Name>>>;
  /** In order of id. Blocked URLs are left out. */
  holders(id: number, after: number, limit: number): Promise<Paged<Holder>>;
  /** How many URLs past `after` link to this one, whatever has become of them. */
  countHolders(id: number, after: number): Promise<number>;
  /** The rest of a group whose first page is in `originals` or `same-title`. */
  fellows(group: 'originals' | 'same-title', id: number, limit: number): Promise<string[]>;
  /** Every fetch of every version, in order of id. */
  fetches(after: number, limit: number): Promise<Paged<StoredFetch>>;
  /** One part of a body, under raw deflate, or null past the last. A body that was not streamed has only part 0. */
  bodyPart(checksum: string, position: number): Promise<Uint8Array | null>;
}

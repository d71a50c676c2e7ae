import type { HeaderList, UrlRow } from '../../shared/urls.ts';
import type { Role } from './records.ts';
import type { Paged } from './store.ts';

/** A URL with all that the report asks of it. */
export interface AuditedUrl extends Pick<
  UrlRow,
  'url' | 'state' | 'reason' | 'evidence' | 'status' | 'title' | 'change'
> {
  id: number;
  key: string;
  role: Role;
  copyOf: number | null;
  /** Of a redirect or refresh. */
  target: number | null;
  /** The fetch that brought the current version. */
  version: { ms: number; bytes: number; headers: HeaderList } | null;
}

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

/**
 * The store leaves out the many URLs with nothing to report; the report judges the rest.
 * `notable`: failed, kept out, redirected, changed, slow, large, untitled, a copy or its original, or a sitemap.
 * `same-title`: indexed under a title that another page has. `unlinked`: pages that no page links to directly.
 */
export type Selection = 'indexed' | 'notable' | 'same-title' | 'unlinked';

/** What reports and archives are made from. */
export interface ArchiveViews {
  /** In order of id. Blocked URLs are left out. */
  auditedUrls(selection: Selection, after: number, limit: number): Promise<Paged<AuditedUrl>>;
  /** In order of id. Blocked URLs are left out. */
  holders(id: number, after: number, limit: number): Promise<Paged<Holder>>;
  /** Every fetch of every version, in order of id. */
  fetches(after: number, limit: number): Promise<Paged<StoredFetch>>;
  /** One part of a body, under raw deflate, or null past the last. A body that was not streamed has only part 0. */
  bodyPart(checksum: string, position: number): Promise<Uint8Array | null>;
}

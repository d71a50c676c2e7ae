import type { Facts } from '../../shared/codes/phrases.ts';
import type { HeaderList } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';

/** One stored response. */
export interface ReplayCapture {
  /** The address that was requested. */
  url: string;
  key: string;
  fetch: number;
  at: number;
  status: number;
  bytes: number;
  headers: HeaderList;
  /** Checksums for `bodyPart`: of the body, and of the DOM that rendering made of it. Null where none was kept. */
  body: string | null;
  dom: string | null;
}

export interface ReplayUrl {
  reason: string | null;
  evidence: Facts | null;
  /** The fetch that brought its current version. */
  current: number | null;
  /** Its current version forbids archiving. */
  noarchive: boolean;
  /** All but the 304s, newest first. */
  captures: ReplayCapture[];
}

export interface ReplayViews {
  replayUrl(key: string): Promise<ReplayUrl | null>;
  /** Fetched URLs whose key begins with `prefix` and holds all of `parts`, with the time of their latest fetch. */
  fetchedUnder(prefix: string, parts: string[], limit: number): Promise<{ key: string; at: number }[]>;
  /** The parameters for which URLs under `prefix` are held as aliases. */
  aliasNamesUnder(prefix: string): Promise<string[]>;
  /** When each visit began, oldest first. Visit 0 is the first crawl, and visit 1 the first recrawl. */
  visitStarts(): Promise<{ visit: number; startedAt: number }[]>;
  /** One part of a body, under raw deflate, or null past the last. */
  bodyPart(checksum: string, position: number): Promise<Uint8Array | null>;
}

/** A crawl as replay reads it. An open crawl of the service is one. */
export interface ReplaySource {
  views: ReplayViews;
  policy: {
    blockedBy(address: Address): string | null;
    ignored: { fold(address: Address): { address: Address } | undefined };
  };
}

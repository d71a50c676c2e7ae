import type { Facts } from '../../shared/codes/phrases.ts';
import type { Reason } from '../../shared/codes/reasons.ts';
import type { Problem } from '../../shared/problem.ts';
import type { Ending, LogKind, Phase } from '../../shared/progress.ts';
import type { Happening } from '../../shared/text/log.ts';
import type { Change, Counts, HeaderList, UrlState } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';

/** A URL's state apart from the blacklist, which lies over it and can be lifted. */
export type OwnState = Exclude<UrlState, 'blocked'>;

/** `root` includes where a root redirects to. `listed` is a sitemap's entry. An `asset` was first met as an image, style or script. */
export type Role = 'root' | 'page' | 'listed' | 'sitemap' | 'asset';

export interface Verdict {
  state: OwnState;
  reason?: Reason | null;
  evidence?: Facts | null;
  /** For a held URL: the group that can be released, and the detection that it counts towards. */
  group?: string;
  detection?: string | null;
}

/** Enough to decide on a link to a URL that the crawl has met. */
export interface KnownUrl {
  id: number;
  state: OwnState;
  reason: Reason | null;
  depth: number;
}

export interface ScannedUrl extends KnownUrl, Address {
  role: Role;
  blockedBy: string | null;
  detection: string | null;
}

export interface ClaimedUrl extends Address {
  id: number;
  role: Role;
  depth: number;
  rank: number;
  hops: number;
  attempts: number;
  lineage: string | null;
  referrer: Address | null;
  /** Set for a revisit: the verdict that stands if nothing has changed. */
  earlier: Verdict | null;
  /** The latest version that is stored. */
  version: { checksum: string | null; gist: string | null; headers: HeaderList } | null;
}

/** A fetched page as the original of possible copies. */
export interface IndexedPage extends Address {
  id: number;
  checksum: string;
  gist: string | null;
  similarity: string | null;
  canonical: string | null;
}

export interface RedirectStep extends Address {
  id: number;
  state: OwnState;
  attempts: number;
  evidence: Facts | null;
}

export interface Capture {
  url: string;
  at: number;
  headers: HeaderList;
  /** Under raw deflate. */
  packed: Uint8Array;
}

export interface StoredRobots {
  origin: string;
  host: string;
  status: number;
  body: Uint8Array;
  fetchedAt: number;
  expiresAt: number;
}

export interface Parking {
  reason: Reason;
  evidence: Facts;
  /** Where the host named a time, in ms since 1970. No run goes back sooner. */
  until?: number;
}

export interface LogRecord {
  kind: Exclude<LogKind, 'decision'>;
  code: Happening;
  reason?: Reason;
  facts?: Facts;
}

/** Small facts about the crawl as a whole. */
export interface Notes {
  /** `running` and `paused` with no process behind them mean that it was interrupted. */
  phase: Exclude<Phase, 'interrupted'>;
  ending: Ending | null;
  problem: Problem | null;
  elapsedMs: number;
  linksBack: number;
  recrawls: number;
  endedAt: number | null;
  /** Digests of the blacklist, and of the other rules and settings, that the rows were last reconciled with. */
  blacklistApplied: string | null;
  policyApplied: string | null;
}

export const blankNotes: Notes = {
  phase: 'stopped',
  ending: null,
  problem: null,
  elapsedMs: 0,
  linksBack: 0,
  recrawls: 0,
  endedAt: null,
  blacklistApplied: null,
  policyApplied: null,
};

export type ChangeCounts = Record<Change, number>;

export interface HostRecord {
  host: string;
  counts: Counts;
  parking: Parking | null;
}

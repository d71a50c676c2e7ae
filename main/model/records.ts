import type { Facts } from '../../shared/codes/phrases.ts';
import type { Reason } from '../../shared/codes/reasons.ts';
import type { Problem } from '../../shared/problem.ts';
import type { Ending, LogKind, Phase } from '../../shared/progress.ts';
import type { LogCode } from '../../shared/text/log.ts';
import type { Change, HeaderList, RevisitState, UrlState } from '../../shared/urls.ts';
import type { Address } from '../url/address.ts';
import type { Totals } from './totals.ts';

/** A URL's state apart from the blacklist. A block only hides it, so that undo can bring it back. */
export type OwnState = Exclude<UrlState, 'blocked'>;

/** The states of a URL that has a good capture. It keeps its state while it is fetched again: see `keepsResult`. */
export const CAPTURED_STATES: readonly OwnState[] = ['indexed', 'fetched', 'duplicate', 'redirected'];

/** The states of a URL whose request was made and has a result. */
export const FETCHED_STATES: readonly OwnState[] = [...CAPTURED_STATES, 'failed'];

/** The reasons of a `failed` URL that the site does not have. */
export const GONE_REASONS: readonly Reason[] = ['not-found', 'gone', 'soft-404'];

export const isGone = ({ state, reason }: Pick<KnownUrl, 'state' | 'reason'>): boolean =>
  state === 'failed' && reason !== null && GONE_REASONS.includes(reason);

/**
 * `requested`: the operator asked for this one page. It and `root` include their redirects' targets.
 * `listed`: met in a sitemap. `asset`: met as an image, style or script.
 */
export type Role = 'root' | 'requested' | 'page' | 'listed' | 'sitemap' | 'feed' | 'asset';

/** It is fetched for the addresses that it lists. A `feed` is one that a page's head names. */
export const listsPages = (role: Role): boolean => role === 'sitemap' || role === 'feed';

/** What was decided about a URL, and why. */
export interface Verdict {
  state: OwnState;
  reason?: Reason | null;
  evidence?: Facts | null;
  /** For a held URL: the group that can be released, and the detection that it counts towards. */
  group?: string;
  detection?: string | null;
  /** Overrides what `keepsResult` in effects.ts says of such a verdict. */
  keepsResult?: boolean;
}

/** Enough to decide on a link to a URL that the crawl has met. */
export interface KnownUrl {
  id: number;
  state: OwnState;
  reason: Reason | null;
  depth: number;
}

/** Enough to try rules on a stored URL. */
export interface ScannedUrl extends KnownUrl, Address {
  role: Role;
  blockedBy: string | null;
  detection: string | null;
  revisit: RevisitState | null;
  revisitReason: Reason | null;
}

/** Enough to tell whether a rule matches a stored URL, and what the URL counts as. */
export type BriefUrl = Pick<ScannedUrl, 'key' | 'href' | 'state' | 'blockedBy' | 'revisit'>;

/** A URL taken from the frontier to be fetched. */
export interface ClaimedUrl extends Address {
  id: number;
  role: Role;
  depth: number;
  rank: number;
  hops: number;
  attempts: number;
  lineage: string | null;
  referrer: Address | null;
  /** It has a result already, which may be a failure. */
  isRevisit: boolean;
  /** The verdict on its good capture, which stands if nothing has changed. */
  earlier: Verdict | null;
  /** Its last answer was a 404, a 410 or a notice that it has been removed. */
  wasGone?: boolean;
  /** A root links to it outside its menus and footer. Looked up only for an address with a query. */
  isInRootContent?: boolean;
  /** The status of its last answer. */
  status: number | null;
  /** The latest version that is stored. */
  version: {
    fetchId: number;
    title: string | null;
    checksum: string | null;
    gist: string | null;
    headers: HeaderList;
  } | null;
}

/** An indexed page, with what tells whether a new page is a copy of it. */
export interface IndexedPage extends Address {
  id: number;
  checksum: string;
  gist: string | null;
  similarity: string | null;
  canonical: string | null;
}

export interface RedirectStep extends Address {
  id: number;
  /** The state of its revisit, if it has one. */
  state: OwnState;
  attempts: number;
  evidence: Facts | null;
}

/** A stored response. */
export interface Capture {
  url: string;
  at: number;
  headers: HeaderList;
  /** The body, compressed with raw deflate. */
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

/** Why no more requests go to a host for now, such as a ban or an expired certificate. */
export interface Parking {
  reason: Reason;
  evidence: Facts;
  /** The time that the host asked us to wait for, in ms since 1970. No run tries it sooner. */
  until?: number;
}

export interface LogRecord {
  kind: Exclude<LogKind, 'decision'>;
  code: LogCode;
  reason?: Reason;
  facts?: Facts;
  /** Where it did not happen just now, as in an archive. */
  at?: number;
}

/** Small facts about the crawl as a whole. */
export interface Notes {
  /** `running` and `paused` with no process behind them mean that it was interrupted. */
  phase: Exclude<Phase, 'interrupted'>;
  ending: Ending | null;
  problem: Problem | null;
  elapsedMs: number;
  /** Links to pages that were fetched already: the cycles that the crawl did not follow. */
  linksBack: number;
  /** Requests sent, and those of them that brought nothing new. */
  requests: number;
  wasted: number;
  /** What `elapsedMs` was when the latest run began, and whether the time limit ended that run. */
  runStartMs: number;
  outOfTime: boolean;
  recrawls: number;
  /** The latest of them. URLs with an id above `lastUrlId` were found since it began. */
  recrawl: { startedAt: number; quick: boolean; lastUrlId: number } | null;
  endedAt: number | null;
  /** The schedule started the latest run, and the end of the app or of `serve` stopped it. */
  stoppedByExit: boolean;
  /** Hosts, each with the time until which it asked us to wait. */
  retryAfters: [string, number][];
  /** Digests of the blacklist, and of the other rules and settings, that the rows were last reconciled with. */
  blacklistApplied: string | null;
  policyApplied: string | null;
  /** The detectors' settings at that time, as JSON. Null in a crawl of release 0.1.0. */
  trapsApplied: string | null;
  /** The crawl is from an earlier release, and the pages that its migration gave back may not be in the index yet. */
  upgradePending: boolean;
}

/** The name of a note that holds part of the undo history. Such notes may be large, so each is read by itself. */
export type UndoNote = `undo:${string}`;

export const blankNotes: Notes = {
  phase: 'stopped',
  ending: null,
  problem: null,
  elapsedMs: 0,
  linksBack: 0,
  requests: 0,
  wasted: 0,
  runStartMs: 0,
  outOfTime: false,
  recrawls: 0,
  recrawl: null,
  endedAt: null,
  stoppedByExit: false,
  retryAfters: [],
  blacklistApplied: null,
  policyApplied: null,
  trapsApplied: null,
  upgradePending: false,
};

/** In a cluster each worker counts these from zero, and the store adds them up. */
export const SUMMED_NOTES = { linksBack: 0, requests: 0, wasted: 0 } as const satisfies Partial<Notes>;

export type ChangeCounts = Record<Change, number>;

export interface HostRecord extends Totals {
  host: string;
  parking: Parking | null;
}

import { z } from 'zod';
import { Facts } from './codes/phrases.ts';

export const UrlState = z.enum([
  'queued',
  'fetching',
  'indexed',
  'fetched',
  'duplicate',
  'redirected',
  'failed',
  'skipped',
  'held',
  'blocked',
]);
export type UrlState = z.infer<typeof UrlState>;

export const Counts = z.record(UrlState, z.number());
export type Counts = z.infer<typeof Counts>;

export function noCounts(): Counts {
  return Object.fromEntries(UrlState.options.map((state) => [state, 0])) as Counts;
}

/** The number of URLs whose fetch has ended, in success or failure. */
export function countFetched(counts: Counts): number {
  return counts.indexed + counts.fetched + counts.duplicate + counts.redirected + counts.failed;
}

/** A status, a host's row or a pattern's. */
export interface Progress {
  counts: Counts;
  revisits: number;
}

/** The number of URLs that wait to be fetched, for the first time or again. */
export const countWaiting = ({ counts, revisits }: Progress): number => counts.queued + revisits;

/** The number of fetched URLs that do not wait to be fetched again. */
export const countDone = ({ counts, revisits }: Progress): number => countFetched(counts) - revisits;

/** What a recrawl found. */
export const Change = z.enum(['new', 'changed', 'gone', 'unchanged']);
export type Change = z.infer<typeof Change>;

/**
 * What became of fetching a URL again. Its own state stays that of its last result meanwhile, also if the revisit fails
 * or our rules leave it out.
 */
export const RevisitState = z.enum(['queued', 'fetching', 'failed', 'skipped', 'held']);
export type RevisitState = z.infer<typeof RevisitState>;

export const Revisit = z.object({ state: RevisitState, reason: z.string().nullable(), evidence: Facts.nullable() });
export type Revisit = z.infer<typeof Revisit>;

export const UrlRow = z.object({
  url: z.string(),
  state: UrlState,
  reason: z.string().nullable(),
  status: z.number().nullable(),
  depth: z.number(),
  referrer: z.string().nullable(),
  evidence: Facts.nullable(),
  pattern: z.string(),
  title: z.string().nullable(),
  fetchedAt: z.number().nullable(),
  change: Change.nullable(),
  /** Null if no revisit is planned, or the last one brought a result. */
  revisit: Revisit.nullable(),
});
export type UrlRow = z.infer<typeof UrlRow>;

/** For a URL that the crawl has not discovered, `seen` is false and the rest says what would happen to it. */
export const Why = UrlRow.extend({ depth: z.number().nullable(), seen: z.boolean() });
export type Why = z.infer<typeof Why>;

export const HeaderList = z.array(z.tuple([z.string(), z.string()]));
export type HeaderList = z.infer<typeof HeaderList>;

export const LinkRow = z.object({ url: z.string(), state: UrlState, text: z.string(), nofollow: z.boolean() });
export type LinkRow = z.infer<typeof LinkRow>;

export const FetchRow = z.object({
  id: z.number(),
  at: z.number(),
  status: z.number(),
  ms: z.number(),
  bytes: z.number(),
  hasBody: z.boolean(),
  requestHeaders: HeaderList,
  responseHeaders: HeaderList,
});
export type FetchRow = z.infer<typeof FetchRow>;

/** A URL's links, copies and fetches. Each list has at most 100 entries; the totals count them all. */
export const Connections = z.object({
  /** From a root down to this URL. */
  path: z.array(z.string()),
  /** A, B, C, A: a shortest path of links from this URL back to itself. Empty if there is no short one. */
  cycle: z.array(z.string()),
  linksIn: z.array(LinkRow),
  linksInTotal: z.number(),
  linksOut: z.array(LinkRow),
  linksOutTotal: z.number(),
  copies: z.array(z.string()),
  /** Newest first. */
  fetches: z.array(FetchRow),
});
export type Connections = z.infer<typeof Connections>;

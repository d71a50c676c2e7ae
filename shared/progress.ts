import { z } from 'zod';
import { Facts } from './codes/phrases.ts';
import { Problem } from './problem.ts';
import { Change, Counts } from './urls.ts';

/** The `withinMs` that the window gives a scan, such as a filtered listUrls, before it shows a partial result. */
export const QUICK_SCAN_MS = 100;

/** `interrupted`: its process crashed or was killed. `stopped`: by the operator, or by a problem. */
export const Phase = z.enum(['running', 'paused', 'stopped', 'interrupted', 'finished']);
export type Phase = z.infer<typeof Phase>;

/** Why a finished crawl ended. With `budget` and `parked`, URLs or revisits are still queued. */
export const Ending = z.enum(['complete', 'budget', 'parked']);
export type Ending = z.infer<typeof Ending>;

const TimeRange = z.object({
  minSeconds: z.number(),
  /** Null while the queue is refilled as fast as it is fetched. */
  maxSeconds: z.number().nullable(),
});

/** How long a crawl will still take, and the host or the limit that decides it. */
export const TimeLeft = TimeRange.extend({ host: z.string().nullable(), limit: z.enum(['time', 'pages']).nullable() });
export type TimeLeft = z.infer<typeof TimeLeft>;

export const Status = z.object({
  phase: Phase,
  counts: Counts,
  /** Fetched URLs that wait to be fetched again. In `counts` they keep their state, and are not `queued`. */
  revisits: z.number(),
  /** Pages that could not be fetched again. Their last good capture stays in use. */
  failedRevisits: z.number(),
  ending: Ending.nullable(),
  /** What stopped the crawl, or why no root could be fetched. */
  problem: Problem.nullable(),
  /** Time spent running, over all runs. */
  elapsedMs: z.number(),
  pagesPerSecond: z.number(),
  /** The middle of `timeLeft`. Null while the frontier is still growing, or nothing runs. */
  secondsLeft: z.number().nullable(),
  timeLeft: TimeLeft.nullable(),
  /** The time limit ended the last run. Its `ending` is `budget`. */
  outOfTime: z.boolean(),
  /** Every request sent, over all runs, and how many of them brought nothing new. */
  requests: z.number(),
  wasted: z.number(),
  /** Detections that the operator has neither blocked nor allowed. */
  traps: z.number(),
  /** Links that led to a URL already known. */
  linksBack: z.number(),
  parkedHosts: z.number(),
  /** Set if it has ended only because hosts asked it to wait: when the first of them may be tried again. */
  resumesAt: z.number().optional(),
  /** What the latest recrawl found; null before the first recrawl. */
  changes: z.record(Change, z.number()).nullable(),
  /** Another process is crawling, so no events arrive here and the status must be polled. */
  elsewhere: z.boolean(),
});
export type Status = z.infer<typeof Status>;

export const WaitKind = z.enum([
  'delay',
  'crawl-delay',
  'slow-answers',
  'errors',
  'copies',
  'retry-after',
  'page-retry',
  'robots',
  'host-limit',
  'address-limit',
  'concurrency',
  'rate-limit',
  'bandwidth',
  'reading',
  'checking',
  'offline',
  'budget',
  'paused',
  'parked',
]);
export type WaitKind = z.infer<typeof WaitKind>;

/** `until` is in ms since 1970. A parked host also has a reason, for `describeReason`. */
export const Wait = z.object({
  kind: WaitKind,
  until: z.number().nullable(),
  reason: z.string().optional(),
  evidence: Facts.optional(),
});
export type Wait = z.infer<typeof Wait>;

/** Moving averages over a host's latest requests in this run. */
export const HostRates = z.object({
  /** From one request to the next. */
  intervalMs: z.number().nullable(),
  /** Since the last one. */
  silentMs: z.number(),
  /** The share that got no answer, or a status of 400 or more. */
  errorShare: z.number(),
  /** URLs fetched, and how many new ones were queued for each. */
  pages: z.number(),
  foundPerPage: z.number(),
  /** URLs that were queued past the depth limit. */
  tooDeep: z.number(),
});
export type HostRates = z.infer<typeof HostRates>;

/** What only a running engine knows of a host. */
export const HostActivity = z.object({
  inFlight: z.number(),
  gapMs: z.number().nullable(),
  /** The part of the gap that stays: the setting, or Crawl-delay. */
  leastGapMs: z.number().optional(),
  rates: HostRates.optional(),
  responseMs: z.number().nullable(),
  /** Null while the host is being fetched from, or has nothing queued. */
  wait: Wait.nullable(),
});
export type HostActivity = z.infer<typeof HostActivity>;

export const HostRow = HostActivity.extend({
  host: z.string(),
  counts: Counts,
  revisits: z.number(),
  requestsPerMinute: z.number(),
  /** Null unless it is being crawled. */
  timeLeft: TimeRange.nullable(),
  /** The gap that the operator set for this host alone. */
  ownDelayMs: z.number().nullable(),
});
export type HostRow = z.infer<typeof HostRow>;

export const HostOrder = z.enum(['host', 'fetched', 'queued', 'rate', 'errors', 'time-left']);
export type HostOrder = z.infer<typeof HostOrder>;

export const RobotsView = z.object({
  origin: z.string(),
  status: z.number(),
  text: z.string(),
  fetchedAt: z.number(),
  expiresAt: z.number(),
  ignored: z.boolean(),
  crawlDelayMs: z.number().nullable(),
  /** The lines, counted from 1, that have kept URLs out. */
  deciding: z.array(z.object({ line: z.number(), urls: z.number() })),
});
export type RobotsView = z.infer<typeof RobotsView>;

export const RobotsAnswer = z.object({
  allowed: z.boolean(),
  line: z.number().nullable(),
  rule: z.string().nullable(),
});
export type RobotsAnswer = z.infer<typeof RobotsAnswer>;

export const PatternRow = z.object({
  host: z.string(),
  /** Can be passed as the rule of block, hold, allow and moveToFront. */
  pattern: z.string(),
  counts: Counts,
  revisits: z.number(),
  /** URLs found in the last minute or so. */
  growth: z.number(),
  /** The share of its fetches that brought something new; null before the first. */
  yield: z.number().nullable(),
});
export type PatternRow = z.infer<typeof PatternRow>;

/** One interval of running time. The outcomes are totals over its `seconds`. */
export const Sample = z.object({
  at: z.number(),
  seconds: z.number(),
  indexed: z.number(),
  fetched: z.number(),
  duplicate: z.number(),
  redirected: z.number(),
  failed: z.number(),
  queued: z.number(),
  held: z.number(),
  responseMs: z.number().nullable(),
});
export type Sample = z.infer<typeof Sample>;

export const History = z.object({
  /** The whole crawl, in at most 240 samples. */
  samples: z.array(Sample),
  statuses: z.array(z.object({ status: z.number(), responses: z.number() })),
  depths: z.array(z.object({ depth: z.number(), counts: Counts })),
});
export type History = z.infer<typeof History>;

export const LogKind = z.enum(['decision', 'operator', 'host', 'trap', 'crawl']);
export type LogKind = z.infer<typeof LogKind>;

/** `describeLogEntry` makes the sentence. For a decision, `code` is the state that the URL was given. */
export const LogEntry = z.object({
  id: z.number(),
  at: z.number(),
  kind: LogKind,
  code: z.string(),
  url: z.string().nullable(),
  reason: z.string().nullable(),
  facts: Facts.nullable(),
});
export type LogEntry = z.infer<typeof LogEntry>;

export const Diagnostics = z.object({
  memoryBytes: z.number(),
  folderBytes: z.number(),
  /** Null for a database. */
  freeDiskBytes: z.number().nullable(),
  /** Null unless the crawl is running. */
  engine: z
    .object({
      inFlight: z.number(),
      bytesToRead: z.number(),
      pagesToSettle: z.number(),
      activeHosts: z.number(),
      /** The share of the Bloom filter's bits that are set. */
      bloomFill: z.number(),
    })
    .nullable(),
});
export type Diagnostics = z.infer<typeof Diagnostics>;

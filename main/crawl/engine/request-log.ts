import type { HostRates } from '../../../shared/progress.ts';
import type { Batch, VisitRecord } from '../../model/batch.ts';
import type { Notes } from '../../model/records.ts';
import type { Traffic, TrafficRow } from '../../model/traffic.ts';
import type { Address } from '../../url/address.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { FetchResult } from '../fetch/types.ts';
import { HostMeter } from './host-meter.ts';

/** "Recent" is the last minute of running time, or less where that has more requests than are kept. */
const RECENT_MS = 60_000;
const MAX_RECENT_REQUESTS = 10_000;
const MAX_RECENT_FINDS = 50_000;
const MAX_TREND_MS = 20_000;

interface LoggedRequest {
  at: number;
  host: string;
  /** Null for robots.txt, which belongs to no pattern. */
  key: string | null;
  /** Worked out when it is first asked for. */
  pattern: string | null;
  outcome: 'useful' | 'wasted' | null;
  leftQueue: boolean;
}

/** The URLs of one pattern that one batch queued. */
interface Find {
  at: number;
  host: string;
  pattern: string;
  urls: number;
}

interface RequestLogSetup {
  /** Running time, so that a pause leaves the figures as they were. */
  now(): number;
  maxDepth(): number | null;
  patternOf(key: string): string;
}

function outcomeOf({ verdict: { state, reason }, isNovel, retry, change }: VisitRecord): LoggedRequest['outcome'] {
  if (change === 'unchanged') return null;
  if (retry || state === 'failed' || state === 'duplicate' || reason === 'soft-404') return 'wasted';
  return isNovel === null ? null : isNovel ? 'useful' : 'wasted';
}

function dropOlder(entries: { at: number }[], since: number, maxEntries: number): void {
  const first = entries.findIndex(({ at }) => at >= since);
  entries.splice(0, Math.max(first < 0 ? entries.length : first, entries.length - maxEntries));
}

/** Every request that an engine sent lately, and what came of it. Nothing is added up until it is asked for. */
export class RequestLog {
  readonly totals: Pick<Notes, 'requests' | 'wasted'>;
  private readonly requests: LoggedRequest[] = [];
  private readonly finds: Find[] = [];
  /** By the id of the URL. */
  private readonly uncommitted = new Map<number, LoggedRequest>();
  private readonly meters = new Map<string, HostMeter>();
  private since: number;

  constructor(
    private readonly setup: RequestLogSetup,
    { requests, wasted }: RequestLog['totals'],
  ) {
    this.totals = { requests, wasted };
    this.since = setup.now();
  }

  /** A URL from the queue has an `id`, by which its commit says what it brought. */
  requested({ key, id }: Address & { id?: number }, result: FetchResult, isRobots: boolean): void {
    const [at, host] = [this.setup.now(), hostnameOf(key)];
    const request = { at, host, key: isRobots ? null : key, pattern: null, outcome: null, leftQueue: false };
    this.requests.push(request);
    this.totals.requests++;
    if (id === undefined || result.kind === 'aborted') return;
    this.uncommitted.set(id, request);
    this.meter(host).requested(at, result.kind === 'failure' || result.status >= 400);
  }

  committed({ visits = [], discoveries = [], updates = [] }: Batch): void {
    for (const visit of visits) this.countVisit(visit);
    // The answers of a host that is down, or has banned us, are not stored: their URLs go back into the queue.
    for (const { id, verdict } of updates) if (verdict?.state === 'queued') this.recordOutcome(id, 'wasted');
    const [at, maxDepth] = [this.setup.now(), this.setup.maxDepth() ?? Infinity];
    for (const { host, pattern, verdict, blockedBy, depth } of discoveries) {
      if (verdict.state !== 'queued' || blockedBy !== null) continue;
      if (depth > maxDepth) this.meter(host).tooDeep++;
      else this.meter(host).found(1);
      const last = this.finds.at(-1);
      if (last?.at === at && last.pattern === pattern) last.urls++;
      else this.finds.push({ at, host, pattern, urls: 1 });
    }
  }

  rates(host: string): HostRates | undefined {
    return this.meters.get(host)?.rates(this.setup.now());
  }

  paceChanged(which: (host: string) => boolean): void {
    for (const [host, meter] of this.meters) if (which(host)) meter.paceChanged();
  }

  /** Forgets what is no longer recent. To be called every second or so. */
  expire(): void {
    const oldestKept = this.requests.at(-MAX_RECENT_REQUESTS)?.at ?? -Infinity;
    this.since = Math.max(this.since, this.setup.now() - RECENT_MS, oldestKept);
    dropOlder(this.requests, this.since, MAX_RECENT_REQUESTS);
    dropOlder(this.finds, this.setup.now() - MAX_TREND_MS, MAX_RECENT_FINDS);
  }

  traffic(): Traffic {
    this.expire();
    const now = this.setup.now();
    const ms = Math.max(0, now - this.since);
    // Every queue begins empty, so over the whole of a young run each would seem to grow.
    const trendMs = Math.min(MAX_TREND_MS, ms / 2);
    const rows = new Map<string, TrafficRow>();
    const rowOf = (host: string, pattern: string | null): TrafficRow => {
      let row = rows.get(pattern ?? host);
      if (!row)
        rows.set(pattern ?? host, (row = { host, pattern, requests: 0, useful: 0, wasted: 0, entered: 0, left: 0 }));
      return row;
    };
    const count = (row: TrafficRow, { at, outcome, leftQueue }: LoggedRequest): void => {
      row.requests++;
      if (outcome) row[outcome]++;
      if (leftQueue && at >= now - trendMs) row.left++;
    };
    const totals = { requests: this.requests.length, useful: 0, wasted: 0 };
    for (const request of this.requests) {
      const { host, key, outcome } = request;
      if (outcome) totals[outcome]++;
      count(rowOf(host, null), request);
      if (key !== null) count(rowOf(host, (request.pattern ??= this.setup.patternOf(key))), request);
    }
    for (const { at, host, pattern, urls } of this.finds)
      if (at >= now - trendMs) for (const part of [null, pattern]) rowOf(host, part).entered += urls;
    return { ...totals, seconds: ms / 1000, trendSeconds: trendMs / 1000, rows: [...rows.values()] };
  }

  private countVisit(visit: VisitRecord): void {
    const request = this.recordOutcome(visit.id, outcomeOf(visit));
    if (!request) return;
    request.leftQueue = !visit.retry;
    this.meter(request.host).fetched();
    if (visit.retry) this.meter(request.host).found(1);
  }

  private recordOutcome(id: number, outcome: LoggedRequest['outcome']): LoggedRequest | undefined {
    const request = this.uncommitted.get(id);
    if (!request) return undefined;
    this.uncommitted.delete(id);
    request.outcome = outcome;
    if (outcome === 'wasted') this.totals.wasted++;
    return request;
  }

  private meter(host: string): HostMeter {
    let meter = this.meters.get(host);
    if (!meter) this.meters.set(host, (meter = new HostMeter()));
    return meter;
  }
}

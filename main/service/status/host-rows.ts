import type { HostActivity, HostOrder, HostRow } from '../../../shared/progress.ts';
import { countFetched, countWaiting } from '../../../shared/urls.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import type { HostRecord } from '../../model/records.ts';
import { countQueued, countSpent, countWaitingRevisits } from '../../model/totals.ts';
import { hostTimeLeft } from './estimate.ts';

const IDLE: HostActivity = { inFlight: 0, gapMs: null, responseMs: null, wait: null };

function waitOf(record: HostRecord, budget: number | null, activity: HostActivity): HostRow['wait'] {
  const { parking } = record;
  if (parking)
    return { kind: 'parked', until: parking.until ?? null, reason: parking.reason, evidence: parking.evidence };
  return budget === 0 && countQueued(record) > 0 ? { kind: 'budget', until: null } : activity.wait;
}

/** A host that has fallen silent, as during a Retry-After, is no longer going at its earlier rate. */
function requestsPerMinute({
  rates,
  wait,
  counts,
  revisits,
}: Pick<HostRow, 'rates' | 'wait' | 'counts' | 'revisits'>): number {
  const resting =
    wait?.kind === 'parked' || wait?.kind === 'budget' || counts.queued + counts.fetching + revisits === 0;
  if (!rates?.intervalMs || resting) return 0;
  return Math.round(600_000 / Math.max(rates.intervalMs, rates.silentMs)) / 10;
}

/** What the store has of a host, with what a running engine knows of it. */
export function hostRow(record: HostRecord, policy: Policy, activity = IDLE): HostRow {
  const { host, counts } = record;
  const { maxPagesPerHost } = policy.settings;
  const budget = maxPagesPerHost && Math.max(0, maxPagesPerHost - countSpent(record));
  const row = {
    host,
    counts,
    revisits: countWaitingRevisits(record),
    ...activity,
    wait: waitOf(record, budget, activity),
  };
  return {
    ...row,
    requestsPerMinute: requestsPerMinute(row),
    timeLeft: hostTimeLeft(row, budget, Date.now()),
    ownDelayMs: policy.hostDelays.get(host) ?? null,
  };
}

const byName = new Intl.Collator('en', { numeric: true }).compare;

const measures: Record<Exclude<HostOrder, 'host'>, (row: HostRow) => number> = {
  fetched: ({ counts }) => countFetched(counts),
  queued: countWaiting,
  rate: (row) => row.requestsPerMinute,
  // A host that is failing now has few failed URLs yet, since each is first retried. Its share breaks the tie.
  errors: ({ counts, rates }) => counts.failed + (rates?.errorShare ?? 0),
  'time-left': ({ timeLeft }) => timeLeft?.minSeconds ?? -1,
};

/** Names go from A to Z and figures from the largest down, unless `reverse` is set. */
export function sortHosts(rows: HostRow[], order: HostOrder, reverse: boolean): HostRow[] {
  const measure = order === 'host' ? () => 0 : measures[order];
  return rows.toSorted((a, b) => (reverse ? -1 : 1) * (measure(b) - measure(a) || byName(a.host, b.host)));
}

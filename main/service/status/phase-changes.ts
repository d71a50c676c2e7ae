// The batches that record a change of a crawl's phase.
import type { Facts } from '../../../shared/codes/phrases.ts';
import { CrawldeckError, toProblem, type Problem } from '../../../shared/problem.ts';
import type { UrlRow } from '../../../shared/urls.ts';
import type { Batch } from '../../model/batch.ts';
import { CAPTURED_STATES } from '../../model/records.ts';
import { countQueued } from '../../model/totals.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';

const MAX_CHECKED_ROOTS = 100;

/** Why the URL was not fetched, or with `again`, why it was not even asked for in this recrawl. */
function obstacleOf({ url, state, reason, evidence, revisit }: UrlRow, again: boolean): Facts | null {
  if (revisit?.reason && revisit.state !== 'failed') return { ...revisit.evidence, url, reason: revisit.reason };
  const isObstacle = again ? !CAPTURED_STATES.some((captured) => captured === state) : state !== 'redirected';
  return reason && isObstacle ? { ...evidence, url, reason } : null;
}

/**
 * If the crawl got no page at all, or a recrawl none again, the reason that a root gives. So neither a mistyped root nor
 * a site that is away looks like a success.
 */
async function rootProblem(views: StoreViews): Promise<Problem | null> {
  const { indexed, fetched, duplicate } = await views.counts();
  const hasPages = indexed + fetched + duplicate > 0;
  if (hasPages) {
    const { recrawls } = await views.notes();
    if (recrawls === 0 || Object.values(await views.changes()).some((urls) => urls > 0)) return null;
  }
  const roots = await Promise.all((await views.roots()).slice(0, MAX_CHECKED_ROOTS).map(({ key }) => views.url(key)));
  // A root that was fetched and then blocked by the operator is no failure.
  if (roots.some((root) => root?.state === 'blocked' && root.status !== null)) return null;
  const obstacle = roots.map((root) => root && obstacleOf(root, hasPages)).find(Boolean);
  return obstacle ? toProblem(new CrawldeckError('no-root-fetched', obstacle)) : null;
}

/** A run that only a new sign-in can take further has not succeeded, however many pages it got. */
async function signInProblem(views: StoreViews): Promise<Problem | null> {
  const { host, parking } = (await views.parkedHosts()).find(({ parking }) => parking.reason === 'signed-out') ?? {};
  return host ? toProblem(new CrawldeckError('signed-out', { ...parking?.evidence, host })) : null;
}

/** Records that a run has nothing left to do or no time left, and why any URLs are still queued. */
export async function finishedBatch(views: StoreViews, timeIsUp = false): Promise<Batch> {
  const totals = await views.totals();
  // Other workers of a cluster may still have requests in flight, which go back into the queue.
  const queued = countQueued(totals) + (timeIsUp ? totals.counts.fetching : 0);
  const outOfTime = timeIsUp && queued > 0;
  const parked = !outOfTime && (await views.parkedHosts()).length > 0;
  const ending = queued === 0 ? 'complete' : parked ? 'parked' : 'budget';
  return {
    notes: {
      phase: 'finished',
      ending,
      outOfTime,
      problem: (await signInProblem(views)) ?? (await rootProblem(views)),
      endedAt: Date.now(),
    },
    log: [
      ...(outOfTime ? [{ kind: 'crawl', code: 'out-of-time' } as const] : []),
      { kind: 'crawl', code: 'finished', facts: { queued } },
    ],
  };
}

export async function startedBatch(views: StoreViews): Promise<Batch> {
  const runStartMs = (await views.notes()).elapsedMs;
  return {
    notes: { phase: 'running', ending: null, problem: null, outOfTime: false, stoppedByExit: false, runStartMs },
    log: [{ kind: 'crawl', code: 'started' }],
  };
}

export function pausedBatch(paused: boolean): Batch {
  const phase = paused ? 'paused' : 'running';
  return { notes: { phase }, log: [{ kind: 'operator', code: paused ? 'paused' : 'resumed' }] };
}

export function stoppedBatch(): Batch {
  return { notes: { phase: 'stopped', endedAt: Date.now() }, log: [{ kind: 'operator', code: 'stopped' }] };
}

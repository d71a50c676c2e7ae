// The batches that record a change of a crawl's phase.
import { CrawldeckError, toProblem, type Problem } from '../../../shared/problem.ts';
import type { Batch } from '../../model/batch.ts';
import type { StoreViews } from '../../store/interfaces/store.ts';

const MAX_CHECKED_ROOTS = 100;

/** If the crawl got no page at all, the reason that a root gives. So a mistyped root never looks like a success. */
async function rootProblem(views: StoreViews): Promise<Problem | null> {
  const { indexed, fetched, duplicate } = await views.counts();
  if (indexed + fetched + duplicate > 0) return null;
  const roots = await Promise.all((await views.roots()).slice(0, MAX_CHECKED_ROOTS).map(({ key }) => views.url(key)));
  // A root that was fetched and then blocked by the operator is no failure.
  if (roots.some((root) => root?.state === 'blocked' && root.status !== null)) return null;
  const root = roots.find((row) => row?.reason && row.state !== 'redirected');
  return root?.reason
    ? toProblem(new CrawldeckError('no-root-fetched', { ...root.evidence, url: root.url, reason: root.reason }))
    : null;
}

/** Records that a run has nothing left to do, and why any URLs are still queued. */
export async function finishedBatch(views: StoreViews): Promise<Batch> {
  const { queued } = await views.counts();
  const parked = (await views.parkedHosts()).length > 0;
  const ending = queued === 0 ? 'complete' : parked ? 'parked' : 'budget';
  return {
    notes: { phase: 'finished', ending, problem: await rootProblem(views), endedAt: Date.now() },
    log: [{ kind: 'crawl', code: 'finished', facts: { queued } }],
  };
}

export function startedBatch(): Batch {
  return { notes: { phase: 'running', ending: null, problem: null }, log: [{ kind: 'crawl', code: 'started' }] };
}

export function pausedBatch(paused: boolean): Batch {
  const phase = paused ? 'paused' : 'running';
  return { notes: { phase }, log: [{ kind: 'operator', code: paused ? 'paused' : 'resumed' }] };
}

export function stoppedBatch(): Batch {
  return { notes: { phase: 'stopped', endedAt: Date.now() }, log: [{ kind: 'operator', code: 'stopped' }] };
}

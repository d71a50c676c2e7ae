import { CrawldeckError, toProblem, type Problem } from '../../shared/problem.ts';
import type { Batch } from '../model/batch.ts';
import type { Notes } from '../model/records.ts';
import type { StoreViews } from '../store/store.ts';

const MOST_ROOTS_LOOKED_AT = 100;

/** Why a crawl has nothing to show, if that is so. */
async function rootProblem(views: StoreViews): Promise<Problem | null> {
  const { indexed, fetched, duplicate } = await views.counts();
  if (indexed + fetched + duplicate > 0) return null;
  const roots = await Promise.all(
    (await views.roots()).slice(0, MOST_ROOTS_LOOKED_AT).map(({ key }) => views.url(key)),
  );
  if (roots.some((root) => root?.state === 'blocked' && root.status !== null)) return null;
  const root = roots.find((row) => row?.reason && row.state !== 'redirected');
  return root?.reason
    ? toProblem(new CrawldeckError('no-root-fetched', { ...root.evidence, url: root.url, reason: root.reason }))
    : null;
}

/** What is to be said of a run that has nothing left to do. */
async function endingOf(views: StoreViews): Promise<Pick<Notes, 'ending' | 'problem'>> {
  const { queued } = await views.counts();
  const parked = (await views.parkedHosts()).length > 0;
  return { ending: queued === 0 ? 'complete' : parked ? 'parked' : 'budget', problem: await rootProblem(views) };
}

export async function finishOf(views: StoreViews): Promise<Batch> {
  const { queued } = await views.counts();
  return {
    notes: { phase: 'finished', ...(await endingOf(views)), endedAt: Date.now() },
    log: [{ kind: 'crawl', code: 'finished', facts: { queued } }],
  };
}

export function stopOf(): Batch {
  return { notes: { phase: 'stopped', endedAt: Date.now() }, log: [{ kind: 'operator', code: 'stopped' }] };
}

// A cluster's phase is kept in the database. Any process may change it, and the workers follow.
import { CrawldeckError } from '../../../shared/problem.ts';
import type { Phase, Status } from '../../../shared/progress.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { secondsToTimeLimit } from '../../crawl/engine/budget.ts';
import { clearForRun } from '../../crawl/engine/parking.ts';
import type { Batch } from '../../model/batch.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import type { Store, StoreViews } from '../../store/interfaces/store.ts';
import { crawlTimeLeft, longestOf } from '../status/estimate.ts';
import { finishedBatch, pausedBatch, startedBatch, stoppedBatch } from '../status/phase-changes.ts';
import { countOpenTraps, interrupted, isUnderWay, storedStatus } from '../status/status.ts';

/** `interrupted`: the notes say that it is under way, but it has no worker. */
export async function phaseOf(database: CrawlDatabase, views: StoreViews): Promise<Phase> {
  const notes = await views.notes();
  return isUnderWay(notes) && (await database.workers()).length === 0 ? 'interrupted' : notes.phase;
}

/** `decide` runs under the lock, and returns nothing to leave the phase as it is. */
function changePhase(
  database: CrawlDatabase,
  store: Store,
  decide: (phase: Phase) => Promise<Batch | undefined>,
): Promise<void> {
  return database.exclusively('settings', async () => {
    const batch = await decide(await phaseOf(database, store.views));
    if (!batch) return;
    await store.commit(batch);
    await database.notifyWorkers();
  });
}

/** Begins a run, unless one is under way. `onlyJoining` restarts a stopped crawl, not a finished or interrupted one. */
export function startRun(database: CrawlDatabase, store: Store, onlyJoining: boolean): Promise<void> {
  return changePhase(database, store, async (phase) => {
    if (phase === 'running' || phase === 'paused') return undefined;
    if (onlyJoining && phase !== 'stopped') return undefined;
    await clearForRun(store);
    return startedBatch(store.views);
  });
}

export async function setPaused(database: CrawlDatabase, store: Store, paused: boolean): Promise<void> {
  await changePhase(database, store, async (phase) => {
    if (phase !== 'running' && phase !== 'paused') throw new CrawldeckError('not-running');
    return phase === (paused ? 'paused' : 'running') ? undefined : pausedBatch(paused);
  });
  await database.waitForWorkers();
}

/** A worker acknowledges this by leaving, with everything saved. */
export async function stopAll(database: CrawlDatabase, store: Store): Promise<void> {
  await changePhase(database, store, async (phase) =>
    phase === 'finished' || phase === 'stopped' ? undefined : stoppedBatch(),
  );
  await database.waitForWorkers();
}

export function endAtTimeLimit(database: CrawlDatabase, store: Store): Promise<void> {
  return changePhase(database, store, async (phase) =>
    phase === 'running' ? finishedBatch(store.views, true) : undefined,
  );
}

export function stopIfNoWorkers(database: CrawlDatabase, store: Store): Promise<void> {
  return changePhase(database, store, async (phase) => (phase === 'interrupted' ? stoppedBatch() : undefined));
}

/** The status of all workers together. `isWorker`: this process is one of them. */
export async function clusterStatus(
  database: CrawlDatabase,
  views: StoreViews,
  policy: Policy,
  isWorker: boolean,
): Promise<Status> {
  const workers = await database.workers();
  const status = await storedStatus(views, await countOpenTraps(views, policy));
  if (!isUnderWay(status)) return status;
  if (workers.length === 0 && !isWorker) return interrupted(status);
  const reports = workers.flatMap(({ report }) => report ?? []);
  const rate = reports.reduce((sum, report) => sum + report.pagesPerSecond, 0);
  if (status.phase !== 'running') return { ...status, elsewhere: !isWorker };
  const running = { ...status, elsewhere: !isWorker, pagesPerSecond: Math.round(rate * 10) / 10 };
  const slowest = longestOf(reports.flatMap(({ timeLeft }) => timeLeft ?? []));
  const toLimit = secondsToTimeLimit(policy.settings, status.elapsedMs - (await views.notes()).runStartMs);
  return { ...running, ...crawlTimeLeft(slowest, running, policy.settings, toLimit) };
}

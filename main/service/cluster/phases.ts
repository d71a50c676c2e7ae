import { CrawldeckError } from '../../../shared/problem.ts';
import type { Status } from '../../../shared/progress.ts';
import type { Policy } from '../../crawl/admission/policy.ts';
import { clearForRun } from '../../crawl/engine/parking.ts';
import type { Batch } from '../../model/batch.ts';
import type { Notes } from '../../model/records.ts';
import type { CrawlDatabase } from '../../store/crawl-database.ts';
import type { Store, StoreViews } from '../../store/store.ts';
import { stopOf } from '../ending.ts';
import { countOpenTraps, interrupted, isUnderWay, storedStatus } from '../status.ts';

/** `deserted`: it is under way by its notes, but has no worker. */
type Standing = Notes['phase'] | 'deserted';

export async function standingOf(home: CrawlDatabase, views: StoreViews): Promise<Standing> {
  const notes = await views.notes();
  return isUnderWay(notes) && (await home.workers()).length === 0 ? 'deserted' : notes.phase;
}

/** The phase is kept in the database, and the workers follow it. `decide` returns nothing to leave it as it is. */
function changePhase(
  home: CrawlDatabase,
  store: Store,
  decide: (standing: Standing) => Promise<Batch | undefined>,
): Promise<void> {
  return home.exclusively('settings', async () => {
    const batch = await decide(await standingOf(home, store.views));
    if (!batch) return;
    await store.commit(batch);
    await home.announce();
  });
}

/** Begins a run, unless one is under way. A worker that is `onlyJoining` takes a finished or deserted crawl as it finds it. */
export function startRun(home: CrawlDatabase, store: Store, { onlyJoining }: { onlyJoining: boolean }): Promise<void> {
  return changePhase(home, store, async (standing) => {
    if (standing === 'running' || standing === 'paused') return undefined;
    if (onlyJoining && standing !== 'stopped') return undefined;
    await clearForRun(store);
    return { notes: { phase: 'running', ending: null, problem: null }, log: [{ kind: 'crawl', code: 'started' }] };
  });
}

export async function setPaused(home: CrawlDatabase, store: Store, paused: boolean): Promise<void> {
  await changePhase(home, store, async (standing) => {
    if (standing !== 'running' && standing !== 'paused') throw new CrawldeckError('not-running');
    const phase = paused ? 'paused' : 'running';
    if (standing === phase) return undefined;
    return { notes: { phase }, log: [{ kind: 'operator', code: paused ? 'paused' : 'resumed' }] };
  });
  await home.inForce();
}

/** A worker acknowledges this by leaving, with everything saved. */
export async function stopAll(home: CrawlDatabase, store: Store): Promise<void> {
  await changePhase(home, store, async (standing) =>
    standing === 'finished' || standing === 'stopped' ? undefined : stopOf(),
  );
  await home.inForce();
}

export function stopIfDeserted(home: CrawlDatabase, store: Store): Promise<void> {
  return changePhase(home, store, async (standing) => (standing === 'deserted' ? stopOf() : undefined));
}

/** Of all workers together. `working`: this process is one of them. */
export async function clusterStatus(
  home: CrawlDatabase,
  views: StoreViews,
  policy: Policy,
  working: boolean,
): Promise<Status> {
  const workers = await home.workers();
  const status = await storedStatus(views, await countOpenTraps(views, policy));
  if (!isUnderWay(status)) return status;
  if (workers.length === 0 && !working) return interrupted(status);
  const reports = workers.flatMap(({ report }) => report ?? []);
  const rate = reports.reduce((sum, report) => sum + report.pagesPerSecond, 0);
  return {
    ...status,
    elsewhere: !working,
    pagesPerSecond: status.phase === 'running' ? Math.round(rate * 10) / 10 : 0,
    secondsLeft: status.phase === 'running' ? (reports[0]?.secondsLeft ?? null) : null,
  };
}

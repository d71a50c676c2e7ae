import { setTimeout as sleep } from 'node:timers/promises';
import { toProblem } from '../../../shared/problem.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import type { CrawlWriter } from '../writing/crawl-writer.ts';

/** While a crawl runs, a command waits this long for the rows to follow its rule, which is in force already. */
const MAX_RECONCILE_WAIT_MS = 1500;
/** Shorter, since in a cluster the command has already waited for the workers. */
const MAX_CLUSTER_RECONCILE_WAIT_MS = 400;

/** Runs `reconcile`. Returns false if the crawl is running and that is still under way at the deadline. */
export async function waitForRows(
  { emit }: ServiceContext,
  writer: CrawlWriter,
  reconcile: () => Promise<unknown>,
): Promise<boolean> {
  const hasWorkers = (await writer.location.workers()).length > 0;
  const waitMs = hasWorkers ? MAX_CLUSTER_RECONCILE_WAIT_MS : MAX_RECONCILE_WAIT_MS;
  const reconciled = reconcile().then(() => true);
  if (!writer.run && !hasWorkers) return reconciled;
  const complete = await Promise.race([reconciled, sleep(waitMs, false, { ref: false })]);
  if (!complete) reconciled.catch((error: unknown) => emit({ type: 'problem', problem: toProblem(error) }));
  return complete;
}

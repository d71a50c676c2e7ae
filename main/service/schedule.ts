import type { Service } from '../../shared/commands.ts';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { isUnderWay } from './status/status.ts';

const CHECK_EVERY_MS = 15_000;

/** Starts each recrawl that is due. */
export async function startDueRecrawls(
  service: Service,
  now: number,
  onProblem: (problem: Problem) => void,
  failed = new Set<string>(),
): Promise<void> {
  for (const { id, nextRecrawlAt, status } of await service.listCrawls({})) {
    const occurrence = `${nextRecrawlAt} ${id}`;
    if (nextRecrawlAt === null || nextRecrawlAt > now || !status || isUnderWay(status) || failed.has(occurrence))
      continue;
    await service.recrawl({ crawl: id }).catch((error: unknown) => {
      // Reported once, and not at every check while it stays due.
      failed.add(occurrence);
      onProblem(toProblem(error));
    });
  }
}

/** Starts scheduled recrawls until the returned function is called. */
export function startScheduler(service: Service, onProblem: (problem: Problem) => void): () => void {
  const failed = new Set<string>();
  // A library that cannot be read is reported where it is listed.
  const timer = setInterval(
    () => void startDueRecrawls(service, Date.now(), onProblem, failed).catch(() => undefined),
    CHECK_EVERY_MS,
  );
  return () => clearInterval(timer);
}

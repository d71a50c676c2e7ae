import type { Service } from '../../shared/commands.ts';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { isUnderWay } from './status.ts';

const LOOK_EVERY_MS = 15_000;

/** Starts each recrawl that is due. */
export async function startDueRecrawls(
  service: Service,
  now: number,
  onProblem: (problem: Problem) => void,
  failed = new Set<string>(),
): Promise<void> {
  for (const { id, nextRecrawlAt, status } of await service.listCrawls({})) {
    const appointment = `${nextRecrawlAt} ${id}`;
    if (nextRecrawlAt === null || nextRecrawlAt > now || !status || isUnderWay(status) || failed.has(appointment))
      continue;
    await service.recrawl({ crawl: id }).catch((error: unknown) => {
      // Said once, not every time that it is still due.
      failed.add(appointment);
      onProblem(toProblem(error));
    });
  }
}

/** Keeps the crawls' schedules until the returned function is called. */
export function keepSchedules(service: Service, onProblem: (problem: Problem) => void): () => void {
  const failed = new Set<string>();
  // A library that cannot be read is reported where it is listed.
  const timer = setInterval(
    () => void startDueRecrawls(service, Date.now(), onProblem, failed).catch(() => undefined),
    LOOK_EVERY_MS,
  );
  return () => clearInterval(timer);
}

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

/**
 * Resumes each crawl whose wait for a host ended within the period, and returns how many. One whose time came while the
 * app was closed is left to the operator.
 */
export async function resumeWhenDue(
  service: Service,
  { from, to }: { from: number; to: number },
  onProblem: (problem: Problem) => void,
): Promise<number> {
  const due = (await service.listCrawls({})).filter(({ status }) => {
    const at = status?.resumesAt ?? -Infinity;
    return at > from && at <= to;
  });
  for (const { id } of due) await service.resume({ crawl: id }).catch((error: unknown) => onProblem(toProblem(error)));
  return due.length;
}

/** Starts scheduled recrawls, and resumes crawls that were asked to wait, until the returned function is called. */
export function startScheduler(service: Service, onProblem: (problem: Problem) => void): () => void {
  const failed = new Set<string>();
  let checkedAt = Date.now();
  const check = async (): Promise<void> => {
    const period = { from: checkedAt, to: (checkedAt = Date.now()) };
    await resumeWhenDue(service, period, onProblem);
    await startDueRecrawls(service, period.to, onProblem, failed);
  };
  // A library that cannot be read is reported where it is listed.
  const timer = setInterval(() => void check().catch(() => undefined), CHECK_EVERY_MS);
  return () => clearInterval(timer);
}

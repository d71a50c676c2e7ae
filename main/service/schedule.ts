import type { Service } from '../../shared/commands.ts';
import { toProblem, type Problem } from '../../shared/problem.ts';
import { isUnderWay } from './status/status.ts';
import type { CrawlWriter } from './writing/crawl-writer.ts';
import type { Writers } from './writing/writers.ts';

const CHECK_EVERY_MS = 15_000;

/** Starts each recrawl that is due, and returns those crawls. */
export async function startDueRecrawls(
  service: Service,
  now: number,
  onProblem: (problem: Problem) => void,
  failed = new Set<string>(),
): Promise<string[]> {
  const started: string[] = [];
  for (const { id, nextRecrawlAt, recrawlQuick, status } of await service.listCrawls({})) {
    const occurrence = `${nextRecrawlAt} ${id}`;
    if (nextRecrawlAt === null || nextRecrawlAt > now || !status || isUnderWay(status) || failed.has(occurrence))
      continue;
    try {
      await service.recrawl({ crawl: id, quick: recrawlQuick });
      started.push(id);
    } catch (error) {
      // Reported once, and not at every check while it stays due.
      failed.add(occurrence);
      onProblem(toProblem(error));
    }
  }
  return started;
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

/** Starts scheduled recrawls, resumes crawls that were asked to wait, and checks the saved searches after each run. */
export class Scheduler {
  private readonly failed = new Set<string>();
  /** The crawls whose present run the schedule has started. */
  private readonly started = new Set<string>();
  private checkedAt = Date.now();
  private work: Promise<unknown> = Promise.resolve();
  private isClosing = false;
  // The wall clock is read each time, so a time that passed while the computer slept is due on waking.
  private readonly timer = setInterval(() => void this.check(), CHECK_EVERY_MS);

  constructor(
    private readonly service: Service,
    private readonly onProblem: (problem: Problem) => void,
  ) {}

  check(now = Date.now()): Promise<void> {
    return this.enqueue(async () => {
      const period = { from: this.checkedAt, to: (this.checkedAt = now) };
      await resumeWhenDue(this.service, period, this.onProblem);
      for (const id of await startDueRecrawls(this.service, now, this.onProblem, this.failed)) this.started.add(id);
    });
  }

  runEnded(crawl: string): void {
    void this.enqueue(async () => {
      this.started.delete(crawl);
      await this.service.checkSavedSearches({ crawl });
    });
  }

  /** Stops the scheduled runs, and notes that it was not the operator's wish, so that their schedules go on. */
  async close(writers: Writers): Promise<void> {
    clearInterval(this.timer);
    this.isClosing = true;
    await this.work;
    for (const crawl of this.started) {
      if ((await writers.stop(crawl))?.phase !== 'stopped') continue;
      const note = (writer: CrawlWriter): Promise<void> => writer.write({ notes: { stoppedByExit: true } });
      await writers.command('status', { crawl }, note).catch((error: unknown) => this.onProblem(toProblem(error)));
    }
  }

  /** A library or a crawl that cannot be read is reported where it is listed. */
  private enqueue(job: () => Promise<void>): Promise<void> {
    return (this.work = this.work.then(() => (this.isClosing ? undefined : job())).catch(() => undefined));
  }
}

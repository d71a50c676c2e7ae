import type { CrawlConfig } from '../../model/crawl-config.ts';
import type { Notes } from '../../model/records.ts';

const HOUR_MS = 3_600_000;

/**
 * When the schedule starts the next recrawl. A time in the past is due at once, however many were missed while the
 * computer slept. Null without a schedule, and for a crawl that the operator has stopped.
 */
export async function nextRecrawlTime(
  { createdAt, scheduledAt, recrawlEveryHours, recrawlAt }: CrawlConfig,
  { phase, endedAt, stoppedByExit }: Notes,
): Promise<number | null> {
  if (phase === 'stopped' && !stoppedByExit) return null;
  const since = endedAt ?? createdAt;
  if (recrawlAt === null) return recrawlEveryHours === null ? null : Math.round(since + recrawlEveryHours * HOUR_MS);
  const { Cron } = await import('croner');
  const [hour, minute] = recrawlAt.time.split(':').map(Number);
  // A time that had passed before the schedule was set was not missed.
  const after = new Date(Math.max(since, scheduledAt ?? 0));
  return new Cron(`${minute} ${hour} * * ${recrawlAt.days.join()}`).nextRun(after)?.getTime() ?? null;
}

import { describeReason } from '../../shared/codes/reasons.ts';
import type { Service } from '../../shared/commands.ts';
import type { Status } from '../../shared/progress.ts';
import { completenessLines } from './completeness-command.ts';
import { interruption, type Connection } from './connection.ts';
import type { CrawlOptions } from './crawl-options.ts';
import { askMissed, missedLines, savedFilesLine, watchForMissed } from './missed.ts';
import { count, EXIT, print, statusLines, tell } from './output.ts';
import { ProgressDisplay } from './progress-display.ts';
import { failOnFindings, type FailOnOptions } from './report-command.ts';
import { matchLines } from './watch-commands.ts';

/** The one page that was fetched comes after the root's redirects, so it is among the first URLs. */
const MAX_URLS_BEFORE_ROOT = 25;

/** Why a crawl got no further than its root, if it did not. */
async function explainDeadEnd(service: Service, crawl: string, { counts, ending }: Status): Promise<string | null> {
  const pages = counts.indexed + counts.fetched + counts.duplicate;
  if (ending !== 'complete' || pages !== 1 || counts.failed > 0) return null;
  const { rows } = await service.listUrls({ crawl, limit: MAX_URLS_BEFORE_ROOT });
  const root = rows.find(({ state }) => state === 'indexed' || state === 'fetched');
  if (!root) return null;
  const { linksOut, linksOutTotal } = await service.inspect({ crawl, url: root.url });
  const first = linksOut.find(({ state }) => state !== 'skipped') ?? linksOut[0];
  if (!first)
    return `The crawl ended at ${root.url}: it has no links to follow (links that a script adds are seen only with --render).`;
  const { url, reason, evidence } = await service.why({ crawl, url: first.url });
  const because = reason === null ? '' : ` ${url} (${reason}): ${describeReason(reason, evidence, 'cli')}`;
  return `The crawl ended at ${root.url}: none of its ${count(linksOutTotal, 'link')} led to a page.${because}`;
}

/** Starts a run, shows it until it ends or is interrupted, and sets the exit status by how it did. */
export async function followCrawl(
  { service, subscribe }: Connection,
  options: CrawlOptions & FailOnOptions,
  start: () => Promise<{ id: string; status: Status | null }>,
): Promise<{ crawl: string; status: Status; gotIn: boolean }> {
  const display = new ProgressDisplay();
  const interrupted = interruption();
  if (!options.quiet) subscribe(watchForMissed(service, () => display.clear()));
  const ended = new Promise<Status>((resolve) => {
    subscribe((event) => (event.type === 'ended' ? resolve(event.status) : !options.quiet && display.show(event)));
  });
  const { id: crawl, status: first } = await start();
  // `resume` may only have unpaused a crawl that another process runs. Then there is nothing to wait for.
  const elsewhere = first?.elsewhere ? first : undefined;
  const status = elsewhere ?? (await Promise.race([ended, interrupted.then(() => service.leaveCrawl({ crawl }))]));
  const { phase, problem } = status;
  display.clear();
  // It fails where the crawl did, as when the database is away.
  const report = await askMissed(service, crawl).catch(() => null);
  // An ended session is the crawl's problem, and told as such.
  const missed = report?.missed.filter(({ kind }) => kind !== problem?.code) ?? [];
  const remark = problem?.message ?? (missed.length > 0 ? null : await explainDeadEnd(service, crawl, status));
  if (remark !== null) tell(remark);
  // The connection prints its warnings.
  await service.checkCredentials({ crawl }).catch(() => undefined);
  const newMatches = elsewhere ? [] : await service.checkSavedSearches({ crawl }).catch(() => []);
  if (options.json || !problem)
    print(options, { ...status, ...report, folder: crawl, ...(newMatches.length > 0 && { newMatches }) }, [
      ...statusLines(status),
      report && savedFilesLine(report),
      ...newMatches.flatMap(matchLines),
      `Saved in ${crawl}`,
    ]);
  missedLines(missed, options).forEach(tell);
  if (phase === 'finished' && !problem && !options.quiet)
    (await completenessLines(service, crawl, options)).forEach(tell);
  process.exitCode = problem ? EXIT.failed : phase === 'finished' || elsewhere ? EXIT.done : EXIT.interrupted;
  if (phase === 'finished' && !problem && options.failOn) await failOnFindings(service, crawl, options);
  return { crawl, status, gotIn: report?.gotIn ?? false };
}

import type { Command } from 'commander';
import { describeLoss, type ImportProgress } from '../../shared/import.ts';
import { CrawldeckError } from '../../shared/problem.ts';
import { define, type CommonOptions } from './command.ts';
import { interruption, withService } from './connection.ts';
import { crawlOption } from './missed.ts';
import { CLEAR_LINE, count, describeCounts, EXIT, isLiveTerminal, percent, print, tell } from './output.ts';

const PLAIN_LINE_EVERY_MS = 5000;
/** The crawl's log has more. */
const MAX_TOLD_LOSSES = 20;

type ImportOptions = CommonOptions & { name?: string; quiet?: boolean };

/** One line that is rewritten on a terminal; elsewhere, a plain line now and then. */
function progressDisplay(): (progress: ImportProgress) => void {
  let dueAt = performance.now() + PLAIN_LINE_EVERY_MS;
  return ({ stage, done, total }) => {
    const line =
      stage === 'reading'
        ? `Reading: ${percent(done / (total || 1))}`
        : `Storing: ${done.toLocaleString('en')} of ${count(total, 'capture')}`;
    if (isLiveTerminal()) process.stderr.write(CLEAR_LINE + line);
    else if (performance.now() >= dueAt) {
      dueAt = performance.now() + PLAIN_LINE_EVERY_MS;
      tell(line);
    }
  };
}

function importFiles(files: string[], options: ImportOptions): Promise<void> {
  return withService(async ({ service, subscribe }) => {
    const { name, data: folder, quiet, json } = options;
    const show = progressDisplay();
    if (!quiet) subscribe((event) => event.type === 'importing' && show(event));
    void interruption().then(() => service.cancelImport({}));
    const result = await service
      .importArchives({ files, name, folder, remember: false })
      .finally(() => !quiet && isLiveTerminal() && process.stderr.write(CLEAR_LINE))
      .catch((error: unknown) => {
        if (!(error instanceof CrawldeckError && error.code === 'import-cancelled')) throw error;
        tell(error.message);
        process.exitCode = EXIT.interrupted;
      });
    if (!result) return;
    const { captures, visits, lost, losses, status } = result;
    for (const loss of losses.slice(0, MAX_TOLD_LOSSES)) tell(describeLoss(loss, 'cli'));
    if (lost > MAX_TOLD_LOSSES)
      tell(`${count(lost - MAX_TOLD_LOSSES, 'more part')} left out: see "crawldeck export log".`);
    print(options, result, [
      `Imported ${count(captures, 'capture')} of ${count(visits, 'visit')}${lost > 0 ? `, and left out ${count(lost, 'part')}` : ''}${status ? `: ${describeCounts(status)}` : ''}.`,
      !!status?.counts.queued && 'The queued URLs are linked but not in the archive. "crawldeck resume" fetches them.',
    ]);
    if (!json && !quiet)
      tell(
        `Next: crawldeck search WORDS, crawldeck replay or crawldeck report${folder === undefined ? '' : `, each with${crawlOption(options)}`}`,
      );
  });
}

export function addImportCommand(program: Command): void {
  define(program, 'import <file...>', 'make a crawl of WARC or WACZ files, with no request', [
    'import site.wacz',
    'import march.warc.gz april.warc.gz --data ./site',
  ])
    .option('--name <name>', "the crawl's name in the library (default: from the first file)")
    .option('--quiet', 'show no progress')
    .action(importFiles);
}

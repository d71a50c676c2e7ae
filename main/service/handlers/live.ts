import type { CheckedInput, Output } from '../../../shared/commands.ts';
import type { Status } from '../../../shared/progress.ts';
import { CrawlFolder } from '../../store/crawl-folder.ts';
import type { ActiveRun } from '../crawl-run.ts';
import type { ReadCrawl } from '../readers.ts';
import { countOpenTraps, hostRow, interrupted, isUnderWay, storedStatus } from '../status.ts';
import { handToWriter } from '../writer-channel.ts';
import type { Handlers, Workbench } from './types.ts';

const WRITER_SILENCE_MS = 3000;

type LiveName = 'status' | 'listHosts' | 'diagnostics';

/** Queries that an engine can answer better than the store alone, in this process or another. */
export function liveHandlers({ writers, readers }: Workbench): Handlers<LiveName> {
  async function ask<Name extends LiveName>(
    name: Name,
    input: CheckedInput<Name>,
    answer: (crawl: ReadCrawl, run: ActiveRun | undefined) => Promise<Output<Name>>,
    fromElsewhere: (output: Output<Name>) => Output<Name> = (output) => output,
  ): Promise<Output<Name>> {
    return readers.read(input.crawl, async (crawl) => {
      const run = await writers.runOf(input.crawl);
      const folder = new CrawlFolder(input.crawl);
      const elsewhere = !run && !writers.has(input.crawl) && folder.hasWriter;
      const reply = elsewhere ? await handToWriter(folder, name, input, WRITER_SILENCE_MS).catch(() => null) : null;
      return reply?.ok
        ? fromElsewhere(reply.value as Output<Name>)
        : answer(crawl, run?.engine.phase === 'stopping' ? undefined : run);
    });
  }

  async function statusWithoutEngine({ views, policy, home }: ReadCrawl): Promise<Status> {
    const folder = new CrawlFolder(home.id);
    const status = await storedStatus(views, await countOpenTraps(views, policy));
    const run = await writers.runOf(folder.path);
    if (run || !isUnderWay(status)) return run?.withoutRoom ?? status;
    return !writers.has(folder.path) && folder.hasWriter ? { ...status, elsewhere: true } : interrupted(status);
  }

  return {
    status: (input) =>
      ask(
        'status',
        input,
        (crawl, run) => run?.reporter.status() ?? statusWithoutEngine(crawl),
        (status) => ({ ...status, elsewhere: isUnderWay(status) }),
      ),

    listHosts: (input) =>
      ask('listHosts', input, async ({ views, policy }, run) => {
        const { rows, total } = await (run?.views ?? views).hosts(input.filter, input);
        return { rows: rows.map((record) => hostRow(record, policy, run?.engine.activity(record.host))), total };
      }),

    diagnostics: (input) =>
      ask('diagnostics', input, async (_, run) => ({
        memoryBytes: process.memoryUsage.rss(),
        ...new CrawlFolder(input.crawl).usage(),
        engine: run?.engine.diagnostics() ?? null,
      })),
  };
}

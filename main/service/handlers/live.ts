import { serviceOver, type CheckedInput, type Output } from '../../../shared/commands.ts';
import type { Handlers } from '../input/handler-table.ts';
import type { OpenCrawl } from '../queries/readers.ts';
import type { ServiceContext } from '../runs/coordinator.ts';
import { rankCosts } from '../status/costs.ts';
import { hostRow, sortHosts } from '../status/host-rows.ts';
import { isUnderWay, trapRows } from '../status/status.ts';
import { forwardToWriter } from '../writing/writer-channel.ts';
import { coordinatorOf } from './coordinator-of.ts';

/** If the process that is crawling takes longer, the answer is made from the store alone. */
const FORWARD_TIMEOUT_MS = 3000;

/** The most that `listPatterns` gives at once. */
const MAX_COSTED_PATTERNS = 5000;
const ALL_HOSTS = { offset: 0, limit: 2 ** 31 - 1 };

type LiveName = 'status' | 'listHosts' | 'listCosts' | 'diagnostics';

/** Queries that a running engine can answer better than the store alone, in this process or in the lock's holder. */
export function liveHandlers(context: ServiceContext): Handlers<LiveName> {
  const { writers, readers } = context;

  function ask<Name extends LiveName>(
    name: Name,
    input: CheckedInput<Name>,
    answer: (crawl: OpenCrawl) => Promise<Output<Name>>,
    adaptForwarded: (output: Output<Name>) => Output<Name> = (output) => output,
  ): Promise<Output<Name>> {
    return readers.read(input.crawl, async (crawl) => {
      const reply = writers.isLockedByAnotherProcess(crawl.location)
        ? await forwardToWriter(crawl.location, name, input, FORWARD_TIMEOUT_MS).catch(() => null)
        : null;
      return reply?.ok ? adaptForwarded(reply.value as Output<Name>) : answer(crawl);
    });
  }

  return {
    status: (input) =>
      ask(
        'status',
        input,
        (crawl) => coordinatorOf(context, input.crawl).status(crawl),
        (status) => ({ ...status, elsewhere: isUnderWay(status) }),
      ),

    listHosts: (input) =>
      ask('listHosts', input, async (crawl) => {
        const { views, activityOf } = await coordinatorOf(context, input.crawl).liveHosts(crawl);
        const { filter, order, reverse, offset, limit } = input;
        // Only an engine knows the rates, so the store cannot sort by them.
        const { rows: records, total } = await views.hosts(filter, order ? ALL_HOSTS : input);
        const rows = records.map((record) => hostRow(record, crawl.policy, activityOf(record.host)));
        return { rows: order ? sortHosts(rows, order, reverse).slice(offset, offset + limit) : rows, total };
      }),

    listCosts: (input) =>
      ask('listCosts', input, async (crawl) => {
        const live = await coordinatorOf(context, input.crawl).liveHosts(crawl);
        const traffic = live.traffic();
        // On the query thread: it sums the counts of every pattern.
        const { rows: patterns } = await serviceOver(context.dispatch).listPatterns({
          crawl: input.crawl,
          order: traffic.length > 0 ? 'waiting' : 'size',
          limit: MAX_COSTED_PATTERNS,
        });
        return rankCosts({ traffic, patterns, traps: await trapRows(crawl.views, crawl.policy) }, input.limit);
      }),

    diagnostics: (input) =>
      ask('diagnostics', input, async ({ location }) => {
        const engine = (await writers.runOf(input.crawl))?.engine;
        return {
          memoryBytes: process.memoryUsage.rss(),
          ...(await location.diskUsage()),
          engine: engine && engine.phase !== 'stopping' ? engine.diagnostics() : null,
        };
      }),
  };
}

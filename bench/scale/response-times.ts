import { setTimeout as sleep } from 'node:timers/promises';
import { createService } from '../../main/service/service.ts';
import { serviceOver } from '../../shared/commands.ts';
import type { Counts } from '../../shared/urls.ts';
import type { GeneratedWeb } from '../support/generated-web.ts';
import { median } from '../support/timed.ts';
import { queriesAfterBlock, screenQueries, type Queries } from './queries.ts';

const POLL_MS = 50;

async function milliseconds(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Opens a crawl as the app does, and times its screens, a resume and a block, in milliseconds. */
export async function measureResponseTimes(crawl: string, library: string, web: GeneratedWeb) {
  const { dispatch, close } = createService({ library, schedules: true });
  const service = serviceOver(dispatch);
  const times: Record<string, number> = {};
  const untilRequests = async (count: number) => {
    for (const goal = web.log.length + count; web.log.length < goal;) await sleep(1);
  };
  const time = async (queries: Queries) => {
    for (const [name, ask] of Object.entries(queries))
      times[name] = median([await milliseconds(ask), await milliseconds(ask), await milliseconds(ask)]);
  };
  const untilCounts = async (areRight: (counts: Counts) => boolean) => {
    while (!areRight((await service.status({ crawl })).counts)) await sleep(POLL_MS);
  };
  // The rule leaves only the roots.
  const areBlocked = ({ queued, indexed }: Counts) => queued + indexed <= web.origins.length;
  const timeChange = async (name: string, change: () => Promise<unknown>, areRight: (counts: Counts) => boolean) => {
    const [counts, rows] = await Promise.all([milliseconds(() => untilCounts(areRight)), milliseconds(change)]);
    Object.assign(times, { [`${name}, to the right counts`]: counts, [`${name}, to the last row`]: rows });
  };
  try {
    times['Open, to the first screen'] = await milliseconds(async () => {
      await service.openCrawl({ folder: crawl });
      await Promise.all([service.history({ crawl }), service.recentUrls({ crawl }), service.listHosts({ crawl })]);
    });
    await time(screenQueries(service, crawl, web));

    times['Resume, to the first request'] = await milliseconds(() =>
      Promise.all([service.resume({ crawl, settings: { maxPages: null } }), untilRequests(1)]),
    );
    await untilRequests(web.origins.length + 1000);
    const askedAt = performance.now();
    const blocking = service.block({ crawl, rule: '*.html' });
    const [counted] = await Promise.all([milliseconds(() => untilCounts(areBlocked)), blocking, sleep(2000)]);
    times['Block, to the right counts'] = counted;
    const lastMatch = web.log.findLast(({ path }) => path.endsWith('.html'))!;
    times['Block, to the last matching request'] = Math.max(0, lastMatch.at - askedAt);

    await service.stop({ crawl });
    await time(queriesAfterBlock(service, crawl));
    await timeChange(
      'Undo the block',
      () => service.undo({ crawl }),
      ({ blocked }) => blocked === 0,
    );
    await timeChange('Block again', () => service.block({ crawl, rule: '*.html' }), areBlocked);
    return times;
  } finally {
    await close();
  }
}

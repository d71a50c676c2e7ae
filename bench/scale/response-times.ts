import { setTimeout as sleep } from 'node:timers/promises';
import { createService } from '../../main/service/service.ts';
import { serviceOver } from '../../shared/commands.ts';
import type { GeneratedWeb } from '../support/generated-web.ts';
import { median } from '../support/timed.ts';
import { queriesAfterBlock, screenQueries, type Queries } from './queries.ts';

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
    await Promise.all([blocking, sleep(2000)]);
    const lastMatch = web.log.findLast(({ path }) => path.endsWith('.html'))!;
    times['Block, to the last matching request'] = Math.max(0, lastMatch.at - askedAt);

    await service.stop({ crawl });
    await time(queriesAfterBlock(service, crawl));
    times['Undo the block, to the last row'] = await milliseconds(() => service.unblock({ crawl, rule: '*.html' }));
    times['Block again, to the last row'] = await milliseconds(() => service.block({ crawl, rule: '*.html' }));
    return times;
  } finally {
    await close();
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { serviceOver, type Service } from '../../shared/commands.ts';
import { createService } from '../../main/service/service.ts';
import { markOf, type GeneratedWeb } from '../support/generated-web.ts';
import { median } from '../support/timed.ts';

export async function milliseconds(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** What the screens ask for when they open, and what their filters ask for when little matches. */
function questions(service: Service, crawl: string, web: GeneratedWeb): Record<string, () => Promise<unknown>> {
  const url = web.urlOf(1, 1);
  const host = new URL(url).hostname;
  return {
    Crawls: () => service.listCrawls({}),
    'Monitor: counts': () => service.status({ crawl }),
    'Monitor: charts': () => service.history({ crawl }),
    'Monitor: feed': () => service.recentUrls({ crawl }),
    'Monitor: picture': () => service.listPatterns({ crawl, order: 'size' }),
    Frontier: () => service.listPatterns({ crawl }),
    'Frontier: a host': () => service.listPatterns({ crawl, host }),
    'Frontier: queued URLs': () => service.listUrls({ crawl, state: 'queued' }),
    'Frontier: failed URLs': () => service.listUrls({ crawl, state: 'failed' }),
    "Frontier: a host's URLs": () => service.listUrls({ crawl, host }),
    Hosts: () => service.listHosts({ crawl }),
    'Hosts: filtered': () => service.listHosts({ crawl, filter: '.77' }),
    Traps: () => service.listTraps({ crawl }),
    Blacklist: () => service.listRules({ crawl }),
    'Blacklist: preview of a prefix': () => service.previewBlock({ crawl, rule: `${web.origins[1]}/news/` }),
    'Blacklist: preview of a glob': () => service.previewBlock({ crawl, rule: '*/news/*' }),
    Inspector: () => service.inspect({ crawl, url }),
    Search: () => service.search({ crawl, query: markOf(1, 1, 1) }),
    Report: () => service.report({ crawl, limit: 50, relatedLimit: 50 }),
    Log: () => service.listLog({ crawl }),
    'Log: filtered': () => service.listLog({ crawl, filter: 'nothing has this' }),
    Diagnostics: () => service.diagnostics({ crawl }),
    Settings: () => service.getSetup({ crawl }),
  };
}

/** Opens a crawl as the app does, and times its screens, going on with it, and a block. In milliseconds. */
export async function measureHandling(crawl: string, library: string, web: GeneratedWeb) {
  const { dispatch, close } = createService({ library, schedules: true });
  const service = serviceOver(dispatch);
  const times: Record<string, number> = {};
  const untilRequests = async (count: number) => {
    for (const goal = web.log.length + count; web.log.length < goal;) await sleep(1);
  };
  try {
    times['Open, to the first screen'] = await milliseconds(async () => {
      await service.openCrawl({ folder: crawl });
      await Promise.all([service.history({ crawl }), service.recentUrls({ crawl }), service.listHosts({ crawl })]);
    });
    for (const [name, ask] of Object.entries(questions(service, crawl, web)))
      times[name] = median([await milliseconds(ask), await milliseconds(ask), await milliseconds(ask)]);

    times['Resume, to the first request'] = await milliseconds(() =>
      Promise.all([service.resume({ crawl, settings: { maxPages: null } }), untilRequests(1)]),
    );
    await untilRequests(web.origins.length + 1000);
    const askedAt = performance.now();
    const blocking = service.block({ crawl, rule: '*.html' });
    await Promise.all([blocking, sleep(2000)]);
    const lastMatch = web.log.findLast(({ path }) => path.endsWith('.html'))!;
    times['Block, to the last matching request'] = Math.max(0, lastMatch.at - askedAt);
    return times;
  } finally {
    await close();
  }
}

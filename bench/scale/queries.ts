// The queries that the window's screens send, with their page sizes. Filters match nothing, which is the slowest case.
import type { Service } from '../../shared/commands.ts';
import { QUICK_SCAN_MS } from '../../shared/progress.ts';
import { markOf, type GeneratedWeb } from '../support/generated-web.ts';

export type Queries = Record<string, () => Promise<unknown>>;

const PAGE = 500;
const NOTHING = 'nothing has this';

/** The window first asks with a deadline, and asks again without one if that answer is incomplete. */
function inTwoSteps(name: string, ask: (deadline: { withinMs?: number }) => Promise<unknown>): Queries {
  return { [name]: () => ask({ withinMs: QUICK_SCAN_MS }), [`${name} (the whole answer)`]: () => ask({}) };
}

export function screenQueries(service: Service, crawl: string, web: Pick<GeneratedWeb, 'urlOf'>): Queries {
  const url = web.urlOf(1, 1);
  const { hostname: host, host: site, origin } = new URL(url);
  const pattern = `${site}/news/{name}.html`;
  const urls = { crawl, limit: PAGE, withinMs: QUICK_SCAN_MS };
  const preview = (rule: string) => (deadline: object) => service.previewBlock({ crawl, rule, ...deadline });
  return {
    Crawls: () => service.listCrawls({}),
    'Monitor: counts': () => service.status({ crawl }),
    'Monitor: charts': () => service.history({ crawl }),
    'Monitor: feed': () => service.recentUrls({ crawl }),
    'Monitor: treemap': () => service.listPatterns({ crawl, order: 'size', limit: 600 }),
    'Monitor: workers': () => service.listWorkers({ crawl }),
    Frontier: () => service.listPatterns({ crawl, limit: 400 }),
    'Frontier: a host': () => service.listPatterns({ crawl, host, limit: 400 }),
    'Frontier: all URLs': () => service.listUrls(urls),
    'Frontier: queued URLs': () => service.listUrls({ ...urls, state: 'queued' }),
    'Frontier: indexed URLs': () => service.listUrls({ ...urls, state: 'indexed' }),
    'Frontier: failed URLs': () => service.listUrls({ ...urls, state: 'failed' }),
    "Frontier: a host's URLs": () => service.listUrls({ ...urls, host }),
    "Frontier: a pattern's queued URLs": () => service.listUrls({ ...urls, host, pattern, state: 'queued' }),
    ...inTwoSteps('Frontier: filtered', (deadline) =>
      service.listUrls({ crawl, limit: PAGE, containing: NOTHING, ...deadline }),
    ),
    Hosts: () => service.listHosts({ crawl }),
    'Hosts: filtered': () => service.listHosts({ crawl, filter: '.77' }),
    'Hosts: robots.txt': () => service.hostRobots({ crawl, host }),
    Traps: () => service.listTraps({ crawl }),
    Blacklist: () => service.listRules({ crawl }),
    'Blacklist: presets': () => service.listPresets({}),
    'Blacklist: rules for a URL': () => service.why({ crawl, url }),
    'Preview: a URL': () => preview(`exact:${url}`)({}),
    'Preview: a pattern': () => preview(pattern)({}),
    'Preview: a prefix': () => preview(`${origin}/news/`)({}),
    'Preview: a host': () => preview(host)({}),
    ...inTwoSteps('Preview: a glob', preview('*/news/*')),
    ...inTwoSteps('Preview: a parameter', preview('param:sid')),
    ...inTwoSteps('Preview: an expression', preview('re:(news|works)/.*7\\.html$')),
    Inspector: () => service.inspect({ crawl, url }),
    'Inspector: cached copy': () => service.cachedCopy({ crawl, url }),
    Search: () => service.search({ crawl, query: markOf(1, 1, 1) }),
    Report: () => service.report({ crawl, limit: 50, relatedLimit: 50 }),
    Log: () => service.listLog({ crawl, limit: PAGE }),
    'Log: of traps': () => service.listLog({ crawl, kind: 'trap', limit: PAGE }),
    ...inTwoSteps('Log: filtered', (deadline) => service.listLog({ crawl, filter: NOTHING, limit: PAGE, ...deadline })),
    Diagnostics: () => service.diagnostics({ crawl }),
    Settings: () => service.getSetup({ crawl }),
  };
}

/** For a crawl in which a rule has blocked nearly every URL. */
export function queriesAfterBlock(service: Service, crawl: string): Queries {
  const urls = { crawl, limit: PAGE, withinMs: QUICK_SCAN_MS };
  return {
    'After the block: Blacklist': () => service.listRules({ crawl }),
    'After the block: blocked URLs': () => service.listUrls({ ...urls, state: 'blocked' }),
    'After the block: indexed URLs': () => service.listUrls({ ...urls, state: 'indexed' }),
  };
}

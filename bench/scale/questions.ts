// What the window's screens ask of a crawl, with their page sizes, and what their filters ask when little matches.
import type { Service } from '../../shared/commands.ts';
import { FIRST_ANSWER_MS } from '../../shared/progress.ts';
import { markOf, type GeneratedWeb } from '../support/generated-web.ts';

export type Questions = Record<string, () => Promise<unknown>>;

const PAGE = 500;
const NOTHING = 'nothing has this';

/** The window asks for a first answer, and for the whole only where that one is not complete. */
function inTwoSteps(name: string, ask: (hurry: { withinMs?: number }) => Promise<unknown>): Questions {
  return { [name]: () => ask({ withinMs: FIRST_ANSWER_MS }), [`${name} (the whole answer)`]: () => ask({}) };
}

export function questions(service: Service, crawl: string, web: Pick<GeneratedWeb, 'urlOf'>): Questions {
  const url = web.urlOf(1, 1);
  const { hostname: host, host: site, origin } = new URL(url);
  const pattern = `${site}/news/{name}.html`;
  const urls = { crawl, limit: PAGE, withinMs: FIRST_ANSWER_MS };
  const preview = (rule: string) => (hurry: object) => service.previewBlock({ crawl, rule, ...hurry });
  return {
    Crawls: () => service.listCrawls({}),
    'Monitor: counts': () => service.status({ crawl }),
    'Monitor: charts': () => service.history({ crawl }),
    'Monitor: feed': () => service.recentUrls({ crawl }),
    'Monitor: picture': () => service.listPatterns({ crawl, order: 'size', limit: 600 }),
    'Monitor: workers': () => service.listWorkers({ crawl }),
    Frontier: () => service.listPatterns({ crawl, limit: 400 }),
    'Frontier: a host': () => service.listPatterns({ crawl, host, limit: 400 }),
    'Frontier: all URLs': () => service.listUrls(urls),
    'Frontier: queued URLs': () => service.listUrls({ ...urls, state: 'queued' }),
    'Frontier: indexed URLs': () => service.listUrls({ ...urls, state: 'indexed' }),
    'Frontier: failed URLs': () => service.listUrls({ ...urls, state: 'failed' }),
    "Frontier: a host's URLs": () => service.listUrls({ ...urls, host }),
    "Frontier: a pattern's queued URLs": () => service.listUrls({ ...urls, host, pattern, state: 'queued' }),
    ...inTwoSteps('Frontier: filtered', (hurry) =>
      service.listUrls({ crawl, limit: PAGE, containing: NOTHING, ...hurry }),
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
    ...inTwoSteps('Log: filtered', (hurry) => service.listLog({ crawl, filter: NOTHING, limit: PAGE, ...hurry })),
    Diagnostics: () => service.diagnostics({ crawl }),
    Settings: () => service.getSetup({ crawl }),
  };
}

/** Once a rule has taken nearly every URL. */
export function questionsAfterBlock(service: Service, crawl: string): Questions {
  const urls = { crawl, limit: PAGE, withinMs: FIRST_ANSWER_MS };
  return {
    'After the block: Blacklist': () => service.listRules({ crawl }),
    'After the block: blocked URLs': () => service.listUrls({ ...urls, state: 'blocked' }),
    'After the block: indexed URLs': () => service.listUrls({ ...urls, state: 'indexed' }),
  };
}

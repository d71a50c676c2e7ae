import type { CheckedInput, Output } from '../../../shared/commands.ts';
import type { RuleRow } from '../../../shared/rules.ts';
import type { Connections } from '../../../shared/urls.ts';
import { writeRuleList } from '../../crawl/lists/rule-list.ts';
import { OriginRobots } from '../../crawl/robots/origin-robots.ts';
import { decodeRobots } from '../../crawl/robots/rules.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import { exportChunk } from '../../export/chunks.ts';
import { OpenExports } from '../../export/open-exports.ts';
import { buildReport } from '../../report/report.ts';
import { checkRules } from '../checks.ts';
import type { Handlers } from '../handlers/types.ts';
import type { ReadCrawl, Readers } from '../readers.ts';
import { trapRows } from '../status.ts';
import { previewBlock } from './preview.ts';
import { cachedCopy, searchCrawls } from './search-queries.ts';
import { explainUrl, findUrl } from './why.ts';

type CrawlQueryName =
  | 'why'
  | 'inspect'
  | 'listUrls'
  | 'recentUrls'
  | 'hostRobots'
  | 'listPatterns'
  | 'listTraps'
  | 'history'
  | 'listLog'
  | 'listRules'
  | 'previewBlock'
  | 'exportRules'
  | 'exportChunk'
  | 'report'
  | 'cachedCopy';

/** The commands that only read a store. */
export type QueryName = CrawlQueryName | 'search';

const unconnected: Connections = {
  path: [],
  cycle: [],
  linksIn: [],
  linksInTotal: 0,
  linksOut: [],
  linksOutTotal: 0,
  copies: [],
  fetches: [],
};

const deadlineIn = (ms = Infinity): number => performance.now() + ms;

export function queryHandlers(readers: Readers): Handlers<QueryName> {
  const openExports = new OpenExports();
  const reading =
    <Name extends CrawlQueryName>(work: (crawl: ReadCrawl, input: CheckedInput<Name>) => Promise<Output<Name>>) =>
    (input: CheckedInput<Name>) =>
      readers.read(input.crawl, (crawl) => work(crawl, input));

  return {
    search: (input) => searchCrawls(readers, input),
    cachedCopy: reading<'cachedCopy'>(cachedCopy),
    why: reading<'why'>(async (crawl, { url }) => explainUrl(crawl, await findUrl(crawl, url))),
    listUrls: reading<'listUrls'>(({ views }, { after, limit, withinMs, ...filter }) =>
      views.urls(filter, after, limit, deadlineIn(withinMs)),
    ),
    recentUrls: reading<'recentUrls'>(({ views }, { limit }) => views.recentUrls(limit)),
    listPatterns: reading<'listPatterns'>(({ views }, { host, order, ...slice }) => views.patterns(host, order, slice)),
    listTraps: reading<'listTraps'>(({ views, policy }) => trapRows(views, policy)),
    history: reading<'history'>(({ views }) => views.history()),
    listLog: reading<'listLog'>(({ views }, { kind, filter, before, limit, withinMs }) =>
      views.log({ kind, text: filter.trim() }, { before }, limit, deadlineIn(withinMs)),
    ),
    exportRules: reading<'exportRules'>(async ({ policy }) => ({
      text: writeRuleList(checkRules([...policy.config.blacklist, ...policy.sharedBlacklist])),
    })),
    exportChunk: reading<'exportChunk'>(({ views, search, policy }, request) =>
      exportChunk({ views, search, policy, traps: () => trapRows(views, policy) }, openExports, request),
    ),
    report: reading<'report'>(buildReport),

    inspect: reading<'inspect'>(async (crawl, { url }) => {
      const found = await findUrl(crawl, url);
      return {
        why: await explainUrl(crawl, found),
        ...(found.row ? await crawl.views.connections(found.row.id) : unconnected),
      };
    }),

    hostRobots: reading<'hostRobots'>(async ({ views, policy }, { host }) => {
      const files = (await views.robots(host)).map(async (stored) => {
        const { origin, status, body, fetchedAt, expiresAt } = stored;
        const { rules, ignored } = new OriginRobots(stored, policy);
        const deciding = await views.robotsHits(origin);
        return {
          origin,
          status,
          text: decodeRobots(body),
          fetchedAt,
          expiresAt,
          ignored,
          crawlDelayMs: rules.crawlDelayMs,
          deciding,
        };
      });
      return Promise.all(files);
    }),

    listRules: reading<'listRules'>(async ({ views, policy }) => {
      const { blacklist, allowed, held } = policy.config;
      const rules: Omit<RuleRow, 'hits'>[] = [
        ...blacklist.map((saved) => ({ ...saved, reach: 'crawl' as const })),
        ...policy.sharedBlacklist.map((saved) => ({ ...saved, reach: 'all' as const })),
      ];
      const hits = await views.hits(rules.map(({ rule }) => rule));
      return { blacklist: rules.map((rule, i) => ({ ...rule, hits: hits[i] ?? 0 })), allowed, held };
    }),

    previewBlock: reading<'previewBlock'>(({ views }, { rule, withinMs }) =>
      previewBlock(views, compileRule(rule), deadlineIn(withinMs)),
    ),
  };
}

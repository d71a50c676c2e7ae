import type { CheckedInput, Output } from '../../../shared/commands.ts';
import type { RuleRow } from '../../../shared/rules.ts';
import type { Connections } from '../../../shared/urls.ts';
import { writeRuleList } from '../../crawl/lists/rule-list.ts';
import { OriginRobots } from '../../crawl/robots/origin-robots.ts';
import { decodeRobots } from '../../crawl/robots/rules.ts';
import { formatLinkRule } from '../../crawl/rules/link-rule.ts';
import { compileRule } from '../../crawl/rules/rule.ts';
import { OpenExports } from '../../export/open-exports.ts';
import { findMissed } from '../../report/missed.ts';
import { buildReport } from '../../report/audit/report.ts';
import { PageTable } from '../../table/page-table.ts';
import { checkRules } from '../input/checks.ts';
import type { Handlers } from '../input/handler-table.ts';
import { trapRows } from '../status/status.ts';
import { withQueues } from '../status/trap-patterns.ts';
import { changeQueries, type ChangeQueryName } from './change-queries.ts';
import { CompletenessChecks } from './completeness.ts';
import { exportChunk } from './export-chunk.ts';
import { fileChunk, fileDetails } from './file-queries.ts';
import { listLog } from './log.ts';
import { pageMarkdown } from './page-markdown.ts';
import { previewBlock, ruleStanding } from './preview.ts';
import type { OpenCrawl, Readers } from './readers.ts';
import { remediesFor } from './remedy-offers.ts';
import { previewRemedy } from './remedy-preview.ts';
import { replayQueries, type ReplayQueryName } from './replay-queries.ts';
import { cachedCopy, searchCrawls } from './search-queries.ts';
import { explainUrl, findUrl } from './why.ts';

type CrawlQueryName =
  | 'why'
  | 'inspect'
  | 'listUrls'
  | 'listPages'
  | 'recentUrls'
  | 'hostRobots'
  | 'listPatterns'
  | 'listTraps'
  | 'listMissed'
  | 'checkCompleteness'
  | 'history'
  | 'listLog'
  | 'listRules'
  | 'listLinkRules'
  | 'previewBlock'
  | 'previewRemedy'
  | 'exportRules'
  | 'exportChunk'
  | 'fileChunk'
  | 'report'
  | 'pageMarkdown'
  | 'cachedCopy';

/** The commands that only read a store. */
export type QueryName = CrawlQueryName | ChangeQueryName | ReplayQueryName | 'search';

const NO_CONNECTIONS: Connections = {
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
  const checks = new CompletenessChecks();
  const onCrawl =
    <Name extends CrawlQueryName>(work: (crawl: OpenCrawl, input: CheckedInput<Name>) => Promise<Output<Name>>) =>
    (input: CheckedInput<Name>) =>
      readers.read(input.crawl, (crawl) => work(crawl, input));

  return {
    ...changeQueries(readers),
    ...replayQueries(readers),
    search: (input) => searchCrawls(readers, input),
    cachedCopy: onCrawl<'cachedCopy'>(cachedCopy),
    pageMarkdown: onCrawl<'pageMarkdown'>(pageMarkdown),
    why: onCrawl<'why'>(async (crawl, { url }) => explainUrl(crawl, await findUrl(crawl, url))),
    listUrls: onCrawl<'listUrls'>(({ views }, { after, limit, withinMs, ...filter }) =>
      views.urls(filter, after, limit, deadlineIn(withinMs)),
    ),
    listPages: onCrawl<'listPages'>(({ views }, request) => PageTable.of(views).list(request)),
    recentUrls: onCrawl<'recentUrls'>(({ views }, { limit }) => views.recentUrls(limit)),
    listPatterns: onCrawl<'listPatterns'>(({ views }, { host, order, ...slice }) => views.patterns(host, order, slice)),
    listTraps: onCrawl<'listTraps'>(async ({ views, policy }) => withQueues(views, await trapRows(views, policy))),
    listMissed: onCrawl<'listMissed'>(findMissed),
    checkCompleteness: onCrawl<'checkCompleteness'>((crawl, input) => checks.answer(crawl, input)),
    history: onCrawl<'history'>(({ views }) => views.history()),
    listLog: onCrawl<'listLog'>(listLog),
    exportRules: onCrawl<'exportRules'>(async ({ policy }) => ({
      text: writeRuleList(checkRules([...policy.config.blacklist, ...policy.sharedBlacklist])),
    })),
    exportChunk: onCrawl<'exportChunk'>(({ views, search, policy, location }, request) =>
      exportChunk(
        { views, search, policy, cache: location, traps: () => trapRows(views, policy) },
        openExports,
        request,
      ),
    ),
    fileChunk: onCrawl<'fileChunk'>(fileChunk),
    report: onCrawl<'report'>(({ views, policy, location }, limits) =>
      buildReport({ views, policy, cache: location }, limits),
    ),

    inspect: onCrawl<'inspect'>(async (crawl, { url }) => {
      const found = await findUrl(crawl, url);
      const why = await explainUrl(crawl, found);
      return {
        why,
        remedies: await remediesFor(crawl, found.address, why),
        ...(await fileDetails(crawl, found.address)),
        ...(found.row ? await crawl.views.connections(found.row.id) : NO_CONNECTIONS),
      };
    }),

    previewRemedy: onCrawl<'previewRemedy'>((crawl, { url, kind }) => previewRemedy(crawl, url, kind)),

    hostRobots: onCrawl<'hostRobots'>(async ({ views, policy }, { host }) => {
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

    listRules: onCrawl<'listRules'>(async ({ views, policy }) => {
      const { blacklist, allowed, held } = policy.config;
      const rules: Omit<RuleRow, 'hits'>[] = [
        ...blacklist.map((saved) => ({ ...saved, reach: 'crawl' as const })),
        ...policy.sharedBlacklist.map((saved) => ({ ...saved, reach: 'all' as const })),
      ];
      const hits = await views.ruleHits(rules.map(({ rule }) => rule));
      return {
        blacklist: rules.map((rule, i) => ({ ...rule, hits: hits[i] ?? 0 })),
        allowed,
        held,
        ignored: policy.settings.ignoreParam.map((rule) => ({ rule, note: '' })),
      };
    }),

    listLinkRules: onCrawl<'listLinkRules'>(async ({ views, policy }) => ({
      written: policy.linkRules.map(formatLinkRule),
      learnt: (await views.linkRules()).map(({ rule, page, calls }) => ({ rule, page, calls })),
    })),

    previewBlock: onCrawl<'previewBlock'>(async ({ views, policy }, input) => {
      const rule = compileRule(input.rule);
      return { ...(await previewBlock(views, rule, deadlineIn(input.withinMs))), ...ruleStanding(policy, rule) };
    }),
  };
}

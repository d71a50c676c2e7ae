import { describeRemedy } from '../../shared/text/remedies.ts';
import { describeRange } from '../../shared/text/time-left.ts';
import { describeFile } from './save-command.ts';
import { Option, type Command } from 'commander';
import { describeReason } from '../../shared/codes/reasons.ts';
import type { CrawlSummary, Output } from '../../shared/commands.ts';
import { HostOrder, type HostRow } from '../../shared/progress.ts';
import { urlNotes } from '../../shared/text/url-notes.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl, withService } from './connection.ts';
import { readInputFile } from './files.ts';
import { describeCounts, percent, print, type Lines } from './output.ts';

/** So that each fits a line or two of a terminal. */
const MAX_PATH_URLS = 8;
const MAX_LISTED_COPIES = 5;
/** The most that `listHosts` gives at once. */
const MAX_LISTED_HOSTS = 5000;

function whyLines({ why, path, cycle, copies, remedies, file }: Output<'inspect'>): Lines {
  const { url, state, reason, evidence, status, depth, referrer, seen } = why;
  const outcome = seen ? state : `not seen${reason === 'not-seen' ? '' : `; it would be ${state}`}`;
  const shownPath = path.length > MAX_PATH_URLS ? [...path.slice(0, 3), '...', ...path.slice(-4)] : path;
  return [
    url,
    `  ${outcome}${reason === null ? '' : ` (${reason}): ${describeReason(reason, evidence, 'cli')}`}`,
    ...urlNotes(why, 'cli').map((sentence) => `  ${sentence}`),
    file && `  ${describeFile(file)}`,
    status !== null && `  status ${status}`,
    depth !== null && `  depth ${depth}${referrer === null ? '' : `, found on ${referrer}`}`,
    path.length > 2 && `  from the root: ${shownPath.join(' > ')}`,
    cycle.length > 0 && cycle.length <= MAX_PATH_URLS && `  in a cycle: ${cycle.join(' > ')}`,
    copies.length > 0 && `  same content: ${copies.slice(0, MAX_LISTED_COPIES).join(', ')}`,
    ...remedies.map(
      (remedy) =>
        `  crawldeck fetch URL${remedy.kind === 'fetch-page' ? '' : ` --by ${remedy.kind}`}: ${describeRemedy(remedy, 'cli')}`,
    ),
  ];
}

function hostLine(row: HostRow): string {
  const { host, wait, rates, requestsPerMinute, timeLeft, ownDelayMs } = row;
  const figures = [
    requestsPerMinute > 0 && `${requestsPerMinute.toLocaleString('en')} a minute`,
    rates && requestsPerMinute > 0 && rates.errorShare >= 0.005 && `${percent(rates.errorShare)} errors`,
    timeLeft && `time left ${describeRange(timeLeft, 'en')}`,
    ownDelayMs !== null && `your pace ${ownDelayMs} ms`,
  ].filter(Boolean);
  const pace = figures.length > 0 ? ` (${figures.join(', ')})` : '';
  return `${host}: ${describeCounts(row)}${pace}.${wait ? ` ${describeWait(wait, 'cli', Date.now())}` : ''}`;
}

function crawlLines({ id, name, status, problem }: CrawlSummary): Lines {
  return [`${name}: ${status ? `${status.phase}, ${describeCounts(status)}` : problem?.message}`, `  ${id}`];
}

export function addInspectCommands(program: Command): void {
  define(program, 'why <url>', 'say what happened to a URL and why, whether the crawl has met it or not', [
    'why https://example.org/missing-page',
  ]).action((url: string, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) => {
      const inspection = await service.inspect({ crawl, url });
      print(options, inspection.why, whyLines(inspection));
    }),
  );

  define(program, 'hosts', 'list the hosts, their rates and what each waits for', ['hosts', 'hosts --sort time-left'])
    .addOption(new Option('--sort <column>', 'largest first; host: by name').choices(HostOrder.options))
    .option('--reverse', 'the other way round')
    .action((options: CommonOptions & { sort?: HostOrder; reverse?: boolean }) =>
      withCrawl(options, async (service, crawl) => {
        const hosts = await service.listHosts({
          crawl,
          order: options.sort,
          reverse: options.reverse,
          limit: MAX_LISTED_HOSTS,
        });
        print(options, hosts, hosts.rows.map(hostLine));
      }),
    );

  define(program, 'list', 'list the crawls of the library, latest first', ['list']).action((options: CommonOptions) =>
    withService(async ({ service }) => {
      const crawls = await service.listCrawls({});
      print(options, crawls, crawls.flatMap(crawlLines));
    }),
  );

  define(program, 'robots <file> <url>', 'say whether a robots.txt allows a URL, and by which line', [
    'robots robots.txt https://example.org/private/ --agent FooBot',
  ])
    .option('--agent <name>', 'default: Crawldeck')
    .option('--strict-robots, --strict', 'read it by RFC 9309 alone')
    .action((file: string, url: string, options: CommonOptions & { agent?: string; strict?: boolean }) =>
      withService(async ({ service }) => {
        const { base64 } = await readInputFile(file);
        const answer = await service.testRobots({ base64, url, agent: options.agent, strict: options.strict });
        const because = answer.line === null ? ': no rule applies' : ` by line ${answer.line}: ${answer.rule}`;
        print(options, answer, [`${answer.allowed ? 'allowed' : 'disallowed'}${because}`]);
      }),
    );
}

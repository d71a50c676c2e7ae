import type { Command } from 'commander';
import { describeReason } from '../../shared/codes/reasons.ts';
import type { Output } from '../../shared/commands.ts';
import { describeRendering } from '../../shared/text/rendering.ts';
import { describeWait } from '../../shared/text/waits.ts';
import { define, withCrawl, withService, type CommonOptions } from './connection.ts';
import { readInputFile } from './files.ts';
import { describeCounts, print } from './output.ts';

function whyLines({ why, path, cycle, copies }: Output<'inspect'>): (string | false | null)[] {
  const { url, state, reason, evidence, status, depth, referrer, seen } = why;
  return [
    url,
    `  ${seen ? state : `not seen${reason === 'not-seen' ? '' : `; it would be ${state}`}`}${reason === null ? '' : ` (${reason}): ${describeReason(reason, evidence, 'en')}`}`,
    ...describeRendering(evidence, 'en').map((sentence) => `  ${sentence}`),
    status !== null && `  status ${status}`,
    depth !== null && `  depth ${depth}${referrer === null ? '' : `, found on ${referrer}`}`,
    path.length > 2 &&
      `  from the root: ${(path.length > 8 ? [...path.slice(0, 3), '...', ...path.slice(-4)] : path).join(' > ')}`,
    cycle.length > 0 && cycle.length <= 8 && `  in a cycle: ${cycle.join(' > ')}`,
    copies.length > 0 && `  same content: ${copies.slice(0, 5).join(', ')}`,
  ];
}

export function addReportCommands(program: Command): void {
  define(
    program,
    'why <url>',
    'say what happened to a URL and why, whether the crawl has met it or not',
    'why https://example.org/missing-page',
  ).action((url: string, options: CommonOptions) =>
    withCrawl(options, async (service, crawl) => {
      const inspection = await service.inspect({ crawl, url });
      print(options, inspection.why, () => whyLines(inspection));
    }),
  );

  define(program, 'hosts', 'list the hosts and what each waits for', 'hosts').action((options: CommonOptions) =>
    withCrawl(options, async (service, crawl) =>
      print(options, await service.listHosts({ crawl, limit: 5000 }), ({ rows }) =>
        rows.map(
          ({ host, counts, wait }) =>
            `${host}: ${describeCounts(counts)}.${wait ? ` ${describeWait(wait, 'en', Date.now())}` : ''}`,
        ),
      ),
    ),
  );

  define(program, 'list', 'list the crawls of the library, latest first', 'list').action((options: CommonOptions) =>
    withService(async ({ service }) =>
      print(options, await service.listCrawls({}), (crawls) =>
        crawls.flatMap(({ id, name, status, problem }) => [
          `${name}: ${status ? `${status.phase}, ${describeCounts(status.counts)}` : problem?.message}`,
          `  ${id}`,
        ]),
      ),
    ),
  );

  define(
    program,
    'robots <file> <url>',
    'say whether a robots.txt allows a URL, and by which line',
    'robots robots.txt https://example.org/private/ --agent FooBot',
  )
    .option('--agent <name>', 'default: Crawldeck')
    .option('--strict-robots, --strict', 'read it by RFC 9309 alone')
    .action((file: string, url: string, options: CommonOptions & { agent?: string; strict?: boolean }) =>
      withService(async ({ service }) => {
        const { base64 } = await readInputFile(file);
        const answer = await service.testRobots({ base64, url, agent: options.agent, strict: options.strict });
        print(options, answer, ({ allowed, line, rule }) => [
          `${allowed ? 'allowed' : 'disallowed'}${line === null ? ': no rule applies' : ` by line ${line}: ${rule}`}`,
        ]);
      }),
    );
}

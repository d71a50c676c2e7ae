import { Argument, type Command } from 'commander';
import { FindingKind } from '../../shared/report.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { print } from './output.ts';

type Options = CommonOptions & { all?: boolean; restore?: boolean };

export function addDismissCommand(program: Command): void {
  define(program, 'dismiss', 'take findings out of the report and of --fail-on, for good', [
    'dismiss broken-links https://example.org/old',
    'dismiss missing-descriptions --all',
    'dismiss broken-links https://example.org/old --restore',
  ])
    .addArgument(new Argument('<kind>', 'as "report" names it').choices(FindingKind.options))
    .argument('[urls...]', 'as "report" lists them')
    .option('--all', 'the whole kind, with what later recrawls find')
    .option('--restore', 'bring them back')
    .action((kind: FindingKind, urls: string[], options: Options, command: Command) => {
      if (urls.length > 0 === Boolean(options.all)) command.error('error: give either URLs or --all');
      return withCrawl(options, async (service, crawl) => {
        const findings = options.all ? [{ kind, url: null }] : urls.map((url) => ({ kind, url }));
        const result = await service[options.restore ? 'restoreFindings' : 'dismissFindings']({ crawl, findings });
        const verb = options.restore ? 'Restored' : 'Dismissed';
        print(
          options,
          result,
          findings.map(({ url }) => `${verb}: ${kind} ${url ?? '(all)'}`),
        );
      });
    });
}

import { Option, type Command } from 'commander';
import { nameTrap } from '../../shared/codes/traps.ts';
import type { CostRow, Costs } from '../../shared/costs.ts';
import type { TrapRow } from '../../shared/rules.ts';
import { shownStanding } from '../../shared/trap-standing.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl } from './connection.ts';
import { count, percent, print, type Lines } from './output.ts';

interface CostOptions extends CommonOptions {
  limit: number;
  sort: 'requests' | 'wasted';
}

const HEADINGS = ['share', 'requests', 'new', 'wasted', 'queued', 'trend/min'];

function table(title: string, rows: CostRow[], traps: TrapRow[]): string[] {
  const line = (figures: (string | number)[], name: string): string =>
    `${figures.map((figure) => figure.toLocaleString('en').padStart(9)).join(' ')}  ${name}`;
  const remark = ({ trap: id, swelling }: CostRow): string => {
    const trap = traps.find((each) => each.id === id);
    if (!trap) return swelling ? '  (swelling)' : '';
    const offer = trap.parameter ? `; try: crawldeck ignore '${trap.parameter.rule.replaceAll("'", '%27')}'` : '';
    return `  (${nameTrap(trap.kind, 'en')}, ${shownStanding(trap).replace('-', ' ')}${offer})`;
  };
  return [
    '',
    line(HEADINGS, title),
    ...rows.map((row) => {
      const { share, requests, useful, wasted, queued, queueTrend } = row;
      const trend = queueTrend === 0 ? '' : queueTrend.toLocaleString('en', { signDisplay: 'always' });
      return line([percent(share), requests, useful, wasted, queued, trend], row.rule + remark(row));
    }),
  ];
}

function costLines({ seconds, requests, wasted, patterns, hosts }: Costs, traps: TrapRow[]): Lines {
  if (requests === 0) return [seconds === null ? 'Nothing has been fetched.' : `No requests in the last ${seconds} s.`];
  return [
    seconds === null
      ? `The crawl is not running. Of ${count(requests, 'fetched URL')}, ${percent(wasted / requests)} brought nothing new.`
      : `${count(requests, 'request')} in the last ${seconds} s, ${percent(wasted / requests)} wasted.`,
    ...table('pattern', patterns, traps),
    ...table('host', hosts, []),
  ];
}

export function addCostsCommand(program: Command): void {
  define(program, 'costs', 'rank patterns and hosts by their share of the recent requests', [
    'costs',
    'costs --sort wasted',
  ])
    .option('--limit <n>', 'rows of each', wholeNumber, 10)
    .addOption(new Option('--sort <figure>', 'largest first').choices(['requests', 'wasted']).default('requests'))
    .action((options: CostOptions) =>
      withCrawl(options, async (service, crawl) => {
        const { limit, sort } = options;
        const all = await service.listCosts({ crawl, limit });
        const top = (rows: CostRow[]): CostRow[] => rows.toSorted((a, b) => b[sort] - a[sort]).slice(0, limit);
        const costs = { ...all, patterns: top(all.patterns), hosts: top(all.hosts) };
        print(options, costs, costLines(costs, await service.listTraps({ crawl })));
      }),
    );
}

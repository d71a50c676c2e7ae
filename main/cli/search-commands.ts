import { describeFile } from './save-command.ts';
import type { Command } from 'commander';
import type { SearchAnswer, SearchResult } from '../../shared/search.ts';
import { describeRankFactor, describeSpamSignal } from '../../shared/text/search.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { withCrawl, withService } from './connection.ts';
import { count, print, type Lines } from './output.ts';

interface SearchOptions extends CommonOptions {
  limit?: number;
  offset?: number;
  all?: boolean;
  explain?: boolean;
}

function factorLine({ factor, points, facts }: SearchResult['explanation'][number]): string {
  return `   ${points.toFixed(2).padStart(7)}  ${describeRankFactor(factor, facts, 'en')}`;
}

function resultLines(result: SearchResult, rank: number, explain = false): Lines {
  const { url, title, snippet, spam, gone, matchesAll, copies, explanation } = result;
  const signals = spam && !spam.overruled ? spam.signals : [];
  return [
    '',
    `${rank}. ${title || url}${gone ? ' [gone]' : ''}${matchesAll ? '' : ' [partial match]'}`,
    `   ${url}${copies.length > 0 ? ` (and ${copies.length} more like it)` : ''}`,
    result.file !== undefined && `   ${describeFile(result.file)}`,
    snippet !== '' && `   ${snippet}`,
    ...signals.map(({ kind, facts }) => `   Spam: ${describeSpamSignal(kind, facts, 'en')}`),
    ...(explain ? explanation.map(factorLine) : []),
  ];
}

function searchWords(words: string[], options: SearchOptions): Promise<void> {
  const request = { query: words.join(' '), limit: options.limit, offset: options.offset };
  const show = (answer: SearchAnswer): void =>
    print(options, answer, [
      `${count(answer.total, 'result')}.${answer.suggestion === null ? '' : ` Did you mean: ${answer.suggestion}`}`,
      ...answer.results.flatMap((result, at) => resultLines(result, (options.offset ?? 0) + at + 1, options.explain)),
    ]);
  if (options.all) return withService(async ({ service }) => show(await service.search(request)));
  return withCrawl(options, async (service, crawl) => show(await service.search({ ...request, crawl })));
}

export function addSearchCommands(program: Command): void {
  const search = define(program, 'search <query...>', 'search what was fetched, also while the crawl runs', [
    'search "write-ahead log"',
    "search 'title:json site:example.org -deprecated' --limit 3 --explain",
    'search 로봇 --all',
  ])
    .option('--limit <n>', 'results to show (default: 10)', wholeNumber)
    .option('--offset <n>', 'results to pass over', wholeNumber)
    .option('--all', 'search every crawl of the library')
    .option('--explain', 'show why each result ranks where it does')
    // `-word` is part of the query language, so only `--word` can be a mistaken option.
    .helpOption('--help')
    .allowUnknownOption()
    .action((words: string[], options: SearchOptions) => {
      const mistaken = process.argv.includes('--') ? undefined : words.find((word) => /^--[a-z][\w=-]*$/.test(word));
      if (mistaken !== undefined)
        search.error(`error: unknown option '${mistaken}' (to search for it, put -- before the query)`);
      return searchWords(words, options);
    });

  define(program, 'not-spam <url>', 'overrule the spam signals on a page', ['not-spam https://example.org/glossary'])
    .option('--undo', 'leave the page to them again')
    .action((url: string, options: CommonOptions & { undo?: boolean }) =>
      withCrawl(options, async (service, crawl) =>
        print(options, await service.overruleSpam({ crawl, url, honest: !options.undo }), ['Done.']),
      ),
    );
}

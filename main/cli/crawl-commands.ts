import { readInputFile } from './files.ts';
import { askMissed, crawlOption, missedLines, savedFilesLine } from './missed.ts';
import type { Command } from 'commander';
import { isStoreAddress } from '../../shared/cluster.ts';
import type { Input, Service } from '../../shared/commands.ts';
import { define, type CommonOptions } from './command.ts';
import { withCrawl, withService } from './connection.ts';
import { accessOf, addCrawlOptions, blacklistOptionsOf, settingsOf, type CrawlOptions } from './crawl-options.ts';
import { followCrawl } from './follow-crawl.ts';
import { repeated, rootsOf, rulesOf } from './lists.ts';
import { count, print, statusLines, tell } from './output.ts';
import { failOnOption, type FailOnOptions } from './report-command.ts';

const UNREACHABLE: unknown[] = ['dns-failed', 'connection-refused'];

async function showLists(service: Service, roots: string[], rules: string[], options: CommonOptions): Promise<void> {
  const { warnings } = await service.checkRules({ roots, rules });
  const summary = `Would start from ${count(roots.length, 'root')}, with ${count(rules.length, 'rule')}.`;
  print(options, { roots, rules, warnings }, [summary]);
}

function crawlRoots(urls: string[], options: CrawlOptions & { name?: string; dryRun?: boolean }): Promise<void> {
  return withService(async (connection) => {
    const { service } = connection;
    const { seeds = [], name, data: folder } = options;
    const roots = [...urls, ...(await rootsOf(service, seeds, options))];
    const input = { roots, name, folder, remember: false, ...(await changesOf(service, options, roots)) };
    if (options.dryRun) return showLists(service, roots, input.blacklist?.map(({ rule }) => rule) ?? [], options);
    const { crawl, status, gotIn } = await followCrawl(connection, options, () => service.createCrawl(input));
    // A mistyped root must not become the library's latest crawl.
    if (folder === undefined && UNREACHABLE.includes(status.problem?.facts.reason))
      await service.deleteCrawl({ crawl });
    else if (!process.exitCode && !options.json && !options.quiet && gotIn)
      tell(
        `Next: crawldeck search WORDS, crawldeck report or crawldeck export pages${options.data === undefined ? '' : `, each with${crawlOption(options)}`}`,
      );
  });
}

async function changesOf(
  service: Service,
  options: CrawlOptions,
  roots: string[],
  crawl?: string,
): Promise<Omit<Input<'resume'>, 'crawl'>> {
  const blacklist = await rulesOf(service, options.blacklist ?? [], options.preset ?? [], blacklistOptionsOf(options));
  const { cookies, credentialsFor } = options;
  const sites = credentialsFor ? { urls: credentialsFor } : { urls: roots, crawl };
  const read =
    cookies === undefined ? null : await service.readCookies({ ...(await readInputFile(cookies)), ...sites });
  return { blacklist, settings: settingsOf(options), access: { ...accessOf(options, roots), signIns: read?.signIns } };
}

function continueCrawl(
  name: 'resume' | 'recrawl',
  options: CrawlOptions & FailOnOptions & { quick?: boolean },
): Promise<void> {
  return withCrawl(options, async (service, crawl, connection) => {
    const changes = await changesOf(service, options, (await service.getSetup({ crawl })).roots, crawl);
    await followCrawl(connection, options, async () => ({
      id: crawl,
      status: await (name === 'resume'
        ? service.resume({ crawl, ...changes })
        : service.recrawl({ crawl, ...changes, quick: options.quick })),
    }));
  });
}

function crawlDemo(options: CrawlOptions): Promise<void> {
  return withService(async (connection) => {
    const input = { folder: options.data, settings: settingsOf(options) };
    const { crawl, status } = await followCrawl(connection, options, () => connection.service.startDemo(input));
    if (options.json || status.problem) return;
    const where = isStoreAddress(crawl) ? ` --store ${crawl}` : ` --data ${options.data}`;
    tell(`Now try: crawldeck search robot${options.data === undefined ? '' : where}`);
  });
}

function changeSetup(addRoots: string[], options: CrawlOptions & { removeRoot?: string[] }): Promise<void> {
  return withCrawl(options, async (service, crawl) => {
    const { roots } = await service.getSetup({ crawl });
    const { blacklist: rules = [], ...changes } = await changesOf(service, options, roots, crawl);
    const setup = await service.changeSetup({ crawl, ...changes, addRoots, removeRoots: options.removeRoot });
    if (rules.length > 0) await service.importRules({ crawl, rules });
    const settings = Object.entries(setup.settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
    print(options, setup, [count(setup.roots.length, 'root'), ...settings]);
  });
}

export function addCrawlCommands(program: Command): void {
  const crawl = define(program, 'crawl [urls...]', 'crawl from these roots until nothing is left', [
    'crawl https://example.org/',
    'crawl https://example.org/docs/ --scope path --data ./docs-crawl',
    'crawl --seeds sites.csv --from me@example.org',
  ])
    .option('--seeds <file>', 'a list of roots, as text, CSV or JSON ("-" for standard input); repeatable', repeated)
    .option('--dry-run', 'show what is read from the files, and crawl nothing')
    .option('--name <text>', "the crawl's name in the app")
    .action(crawlRoots);
  const resume = define(
    program,
    'resume',
    'go on with a stopped or killed crawl; options override its saved settings',
    ['resume', 'resume --data ./docs-crawl --max-pages none'],
  ).action((options: CrawlOptions) => continueCrawl('resume', options));
  const recrawl = define(
    program,
    'recrawl',
    'revisit what was fetched, with conditional requests, and follow new links',
    ['recrawl --json', 'recrawl --quick'],
  )
    .option('--quick', 'look only where new pages appear: roots, feeds, sitemaps and lists')
    .action((options: CrawlOptions) => continueCrawl('recrawl', options));
  const demo = define(program, 'demo', 'crawl the built-in demo site, which needs no network', [
    'demo',
    'demo --delay 0',
  ]).action(crawlDemo);
  const set = define(program, 'set [roots...]', 'change settings or roots, also while the crawl runs', [
    'set --delay 2000 --per-host 1',
    'set https://example.org/archive/',
  ])
    .option('--remove-root <url>', 'stop crawling from this root; fetched pages stay; repeatable', repeated)
    .action(changeSetup);
  for (const command of [crawl, resume, recrawl, demo, set]) addCrawlOptions(command);
  for (const command of [crawl, resume, recrawl]) command.addOption(failOnOption());

  const controls = [
    ['status', 'show phase and counts'],
    ['pause', 'pause a running crawl; resume goes on'],
    ['stop', 'stop a running crawl, with everything saved'],
  ] as const;
  for (const [name, description] of controls) {
    define(program, name, description, [name, `${name} --data ./docs-crawl --json`]).action((options: CommonOptions) =>
      withCrawl(options, async (service, crawl) => {
        const status = await service[name]({ crawl });
        const report = name === 'status' ? await askMissed(service, crawl) : null;
        const missed = report ? [savedFilesLine(report), ...missedLines(report.missed, options)] : [];
        print(options, { ...status, ...report }, [...statusLines(status), status.problem?.message ?? null, ...missed]);
      }),
    );
  }
}

import type { Command } from 'commander';
import { isStoreAddress } from '../../shared/cluster.ts';
import { describeReason } from '../../shared/codes/reasons.ts';
import type { Service } from '../../shared/commands.ts';
import type { Status } from '../../shared/progress.ts';
import { countScriptShells } from '../../shared/script-shells.ts';
import { failOnFindings, failOnOption, type FailOnOptions } from './audit.ts';
import {
  define,
  EXIT,
  interruption,
  withCrawl,
  withService,
  type CommonOptions,
  type Connection,
} from './connection.ts';
import { accessOf, addCrawlOptions, rulesOf, settingsOf, type CrawlOptions } from './crawl-options.ts';
import { entriesOf, readInputFile } from './files.ts';
import { count, print, statusLines, tell } from './output.ts';
import { ProgressDisplay } from './progress-display.ts';

const UNREACHABLE: unknown[] = ['dns-failed', 'connection-refused'];

const RENDER_HINT = 'Pages arrived nearly empty, with scripts. To run those: crawldeck recrawl --render auto';

async function wouldGainByRendering(service: Service, crawl: string): Promise<boolean> {
  const { settings } = await service.getSetup({ crawl });
  return settings.render === 'off' && countScriptShells(await service.recentUrls({ crawl })) > 0;
}

/** Why a crawl got no further than its root, if it did not. */
async function explainDeadEnd(service: Service, crawl: string, { counts, ending }: Status): Promise<string | null> {
  if (ending !== 'complete' || counts.indexed + counts.fetched + counts.duplicate !== 1 || counts.failed > 0)
    return null;
  const root = (await service.listUrls({ crawl, limit: 25 })).rows.find(
    ({ state }) => state === 'indexed' || state === 'fetched',
  );
  if (!root) return null;
  const { linksOut, linksOutTotal } = await service.inspect({ crawl, url: root.url });
  const first = linksOut.find(({ state }) => state !== 'skipped') ?? linksOut[0];
  if (!first)
    return `The crawl ended at ${root.url}: it has no links to follow (links that a script adds are seen only with --render).`;
  const { url, reason, evidence } = await service.why({ crawl, url: first.url });
  const because = reason === null ? '' : ` ${url} (${reason}): ${describeReason(reason, evidence, 'en')}`;
  return `The crawl ended at ${root.url}: none of its ${count(linksOutTotal, 'link')} led to a page.${because}`;
}

/** Starts a run, shows it until it ends or is interrupted, and sets the exit status by how it did. */
export async function follow(
  { service, subscribe }: Connection,
  options: CrawlOptions & FailOnOptions,
  start: () => Promise<{ id: string; status: Status | null }>,
): Promise<{ crawl: string; status: Status }> {
  const display = new ProgressDisplay();
  const interrupted = interruption();
  const ended = new Promise<Status>((resolve) => {
    subscribe((event) => (event.type === 'ended' ? resolve(event.status) : !options.quiet && display.show(event)));
  });
  const { id: crawl, status: first } = await start();
  const status = first?.elsewhere
    ? first
    : await Promise.race([ended, interrupted.then(() => service.leaveCrawl({ crawl }))]);
  display.clear();
  const remark = status.problem?.message ?? (await explainDeadEnd(service, crawl, status));
  if (remark !== null) tell(remark);
  if (options.json || !status.problem)
    print(options, { ...status, folder: crawl }, () => [...statusLines(status), `Saved in ${crawl}`]);
  process.exitCode = status.problem
    ? EXIT.failed
    : status.phase === 'finished' || first?.elsewhere
      ? EXIT.done
      : EXIT.interrupted;
  if (status.phase === 'finished' && !status.problem) {
    if (await wouldGainByRendering(service, crawl)) tell(RENDER_HINT);
    if (options.failOn) await failOnFindings(service, crawl, options.failOn);
  }
  return { crawl, status };
}

async function crawlRoots(urls: string[], options: CrawlOptions & { seeds?: string; name?: string }): Promise<void> {
  await withService(async (connection) => {
    const { service } = connection;
    const seeds =
      options.seeds === undefined ? [] : entriesOf(await service.readRoots(await readInputFile(options.seeds)));
    const roots = [...urls, ...seeds.map(({ text }) => text)];
    const blacklist = await rulesOf(service, options.blacklist, options.preset);
    const input = {
      roots,
      name: options.name,
      folder: options.data,
      remember: false,
      blacklist,
      settings: settingsOf(options),
      access: accessOf(options, roots),
    };
    const { crawl, status } = await follow(connection, options, () => service.createCrawl(input));
    // A mistyped root must not become the library's latest crawl.
    if (options.data === undefined && UNREACHABLE.includes(status.problem?.facts.reason))
      await service.deleteCrawl({ crawl });
  });
}

async function changesOf(
  service: Service,
  crawl: string,
  options: CrawlOptions,
): Promise<Parameters<Service['resume']>[0]> {
  const { roots } = await service.getSetup({ crawl });
  return {
    crawl,
    settings: settingsOf(options),
    access: accessOf(options, roots),
    blacklist: await rulesOf(service, options.blacklist, options.preset),
  };
}

function goOn(name: 'resume' | 'recrawl'): (options: CrawlOptions & FailOnOptions) => Promise<void> {
  return (options) =>
    withCrawl(options, async (service, id, connection) => {
      const input = await changesOf(service, id, options);
      // A recrawl believes a recent 404, and would go on failing for a page that is back.
      if (name === 'recrawl' && options.failOn) await service.retry({ crawl: id });
      await follow(connection, options, async () => ({ id, status: await service[name](input) }));
    });
}

export function addCrawlCommands(program: Command): void {
  addCrawlOptions(
    define(
      program,
      'crawl [urls...]',
      'crawl from these roots until nothing is left',
      'crawl https://example.org/',
      'crawl https://example.org/docs/ --scope path --data ./docs-crawl',
      'crawl --seeds sites.csv --from me@example.org',
    )
      .option('--seeds <file>', 'a list of roots, as text or CSV ("-" for standard input)')
      .option('--name <text>', "the crawl's name in the app"),
  )
    .addOption(failOnOption())
    .action(crawlRoots);

  addCrawlOptions(
    define(
      program,
      'resume',
      'go on with a stopped or killed crawl; options override its saved settings',
      'resume',
      'resume --data ./docs-crawl --max-pages none',
    ),
  )
    .addOption(failOnOption())
    .action(goOn('resume'));
  addCrawlOptions(
    define(
      program,
      'recrawl',
      'revisit what was fetched, with conditional requests, and follow new links',
      'recrawl --json',
    ),
  )
    .addOption(failOnOption())
    .action(goOn('recrawl'));

  addCrawlOptions(
    define(program, 'demo', 'crawl the built-in demo site, which needs no network', 'demo', 'demo --delay 0'),
  ).action((options: CrawlOptions) =>
    withService(async (connection) => {
      const { crawl, status } = await follow(connection, options, () =>
        connection.service.startDemo({ folder: options.data, settings: settingsOf(options) }),
      );
      if (!options.json && !status.problem)
        tell(
          `Now try: crawldeck search robot${options.data === undefined ? '' : isStoreAddress(crawl) ? ` --store ${crawl}` : ` --data ${options.data}`}`,
        );
    }),
  );

  addCrawlOptions(
    define(
      program,
      'set [roots...]',
      'change settings or add roots, also while the crawl runs',
      'set --delay 2000 --per-host 1',
      'set https://example.org/archive/',
    ),
  ).action((addRoots: string[], options: CrawlOptions) =>
    withCrawl(options, async (service, crawl) => {
      const { blacklist: rules = [], ...changes } = await changesOf(service, crawl, options);
      const setup = await service.changeSetup({ ...changes, addRoots });
      if (rules.length > 0) await service.importRules({ crawl, rules });
      print(options, setup, ({ roots, settings }) => [
        count(roots.length, 'root'),
        ...Object.entries(settings).map(([name, value]) => `${name}: ${JSON.stringify(value)}`),
      ]);
    }),
  );

  const controls = {
    status: 'show phase and counts',
    pause: 'pause a running crawl; resume goes on',
    stop: 'stop a running crawl, with everything saved',
  };
  for (const name of ['status', 'pause', 'stop'] as const) {
    define(program, name, controls[name], name, `${name} --data ./docs-crawl --json`).action((options: CommonOptions) =>
      withCrawl(options, async (service, crawl) =>
        print(options, await service[name]({ crawl }), (status) => [
          ...statusLines(status),
          status.problem?.message ?? null,
        ]),
      ),
    );
  }
}

import { matchLines } from './watch-commands.ts';
import { InvalidArgumentError, type Command } from 'commander';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { findCrawl, interruption, withService } from './connection.ts';
import { print, tell } from './output.ts';

export function portNumber(text: string): number {
  if (wholeNumber(text) > 65_535) throw new InvalidArgumentError('It must be at most 65535.');
  return Number(text);
}

function serve(options: CommonOptions & { port?: number; all?: boolean }): Promise<void> {
  return withService(
    async ({ service, dispatch, subscribe }) => {
      const interrupted = interruption();
      if (options.data !== undefined) await service.openCrawl({ folder: options.data, remember: false });
      const crawl = options.all ? undefined : await findCrawl(service, options);
      const { startGateway } = await import('../http/gateway.ts');
      const followsLatest = crawl !== undefined && options.data === undefined;
      const { origin, address, close } = await startGateway(
        { dispatch, subscribe, crawl, followsLatest },
        options.port,
      );
      // An empty search loads the table of pages, so that the first real one need not. That one reports any problem.
      const loaded = crawl === undefined ? undefined : service.search({ crawl, query: '' }).catch(() => undefined);
      print(options, { url: address, search: `${origin}/search` }, [address]);
      if (!options.json) {
        const name = (await service.listCrawls({})).find(({ id }) => id === crawl)?.name;
        const covered = followsLatest ? `the latest crawl, now "${name}" (--all covers every crawl)` : `"${name}"`;
        tell('Open that address for the whole app. Ctrl+C ends this.');
        tell(`${origin}/search needs no token, and covers ${crawl === undefined ? 'every crawl' : covered}.`);
      }
      subscribe((event) => event.type === 'matches' && event.searches.flatMap(matchLines).forEach(tell));
      await interrupted;
      await Promise.all([loaded, close()]);
    },
    { schedules: true },
  );
}

/** What a bare `crawldeck` does. */
export async function openApp(): Promise<void> {
  const result = await (await import('../launch/open-app.ts')).openDesktopApp();
  if (result.opened) {
    process.exitCode = result.exitCode;
    return;
  }
  tell(`${result.why} Serving the same interface in your browser instead.`);
  await serve({ all: true });
}

export function addServeCommand(program: Command): void {
  define(program, 'serve', 'serve search and the whole interface on 127.0.0.1, and print the address', [
    'serve --port 8080',
  ])
    .option('--port <n>', 'default: any free port', portNumber)
    .option('--all', 'let /search cover every crawl of the library, and not only the latest')
    .action(serve);
}

import type { Command } from 'commander';
import { describeMissing } from '../../shared/completeness.ts';
import type { MissingAnswer } from '../../shared/replay.ts';
import { define, wholeNumber, type CommonOptions } from './command.ts';
import { interruption, withCrawl } from './connection.ts';
import { print, tell } from './output.ts';
import { portNumber } from './serve-commands.ts';

/** A page can ask for new addresses without end. */
const MAX_TOLD = 1000;

export function addReplayCommand(program: Command): void {
  define(program, 'replay [url]', 'serve the saved site to a browser on 127.0.0.1, and print the address', [
    'replay',
    'replay https://example.org/news/ --port 8080 --visit 0',
  ])
    .option('--port <n>', 'default: any free port', portNumber)
    .option('--visit <n>', '0 is the first crawl, and 1 the first recrawl (default: the latest)', wholeNumber)
    .action((url: string | undefined, options: CommonOptions & { port?: number; visit?: number }) =>
      withCrawl(options, async (service, crawl) => {
        const interrupted = interruption();
        const { port, visit } = options;
        const told = new Set<string>();
        const onMissing = (missing: MissingAnswer): void => {
          if (told.has(missing.url) || told.size >= MAX_TOLD) return;
          told.add(missing.url);
          tell(`Not saved: ${missing.url}  ${describeMissing(missing, 'cli')}`);
        };
        const { startReplayServer } = await import('../http/replay-server.ts');
        const start = await service.replayStart({ crawl, url, visit });
        const first = await service.replayAnswer({ crawl, url: start.url, visit });
        const { address, close } = await startReplayServer(service, { crawl, url, visit, port, onMissing });
        print(options, { url: address, page: start.url, visits: start.visits }, [address]);
        if (!options.json) tell('Open that address in a browser. Ctrl+C ends this.');
        if (first.kind === 'missing') onMissing(first);
        await interrupted;
        await close();
      }),
    );
}

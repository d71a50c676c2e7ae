// `crawldeck mcp` for those who have only the packaged app. It opens no window, and runs beside the app that has one.
import { app } from 'electron';
import { createReadStream } from 'node:fs';
import { parseArgs } from 'node:util';
import { withoutStorePassword } from '../../shared/cluster.ts';
import { CrawldeckError, messageOf, toProblem } from '../../shared/problem.ts';
import { serveMcp } from '../mcp/server.ts';
import { createService } from '../service/service.ts';

const OPTIONS = { data: { type: 'string' }, store: { type: 'string' }, 'allow-crawling': { type: 'boolean' } } as const;

function readOptions(args: string[]): { data?: string; allowCrawling?: boolean } {
  try {
    const { values } = parseArgs({ args, options: OPTIONS });
    return { data: values.store ?? values.data, allowCrawling: values['allow-crawling'] };
  } catch (error) {
    throw new CrawldeckError('bad-input', { field: 'An option', detail: messageOf(error) });
  }
}

/** Resolves to the exit status. */
export async function runMcp(args: string[]): Promise<number> {
  app.dock?.hide();
  const { dispatch, close } = createService();
  // Electron turns SIGTERM into this event.
  const quitting = new Promise<void>((resolve) =>
    app.on('will-quit', (event) => {
      event.preventDefault();
      resolve();
    }),
  );
  try {
    // On Windows, Electron's `process.stdin` is always empty.
    const input = process.platform === 'win32' ? createReadStream('', { fd: 0 }) : process.stdin;
    await Promise.race([serveMcp(dispatch, readOptions(args), input), quitting]);
    return 0;
  } catch (error) {
    console.error(`crawldeck: ${withoutStorePassword(toProblem(error).message)}`);
    return 1;
  } finally {
    await close();
  }
}

import { Worker } from 'node:worker_threads';
import type { Totals } from '../../model/totals.ts';
import { packageFile } from '../../util/package-files.ts';
import type { Handlers } from '../input/handler-table.ts';
import { recount } from '../status/recount.ts';
import { ThreadClient } from '../threads/thread-calls.ts';
import { queryHandlers, type QueryName } from './queries.ts';
import type { Readers } from './readers.ts';

export const FORGET = 'forget';
export const RECOUNT = 'recount';
export const LEARN_ADDRESSES = 'learn-addresses';

/**
 * Runs queries on a thread of their own, so that a slow search never delays a block. A process with nothing to delay,
 * such as `crawldeck search`, runs them in place and saves the thread's start-up.
 */
export class QueryRunner {
  readonly handlers: Handlers<QueryName>;
  private thread: ThreadClient | null = null;

  constructor(
    private readonly readers: Readers,
    private readonly needsThread: () => boolean,
  ) {
    const routed = Object.entries(queryHandlers(readers)).map(([name, inPlace]) => [
      name,
      (input: never) => (this.thread || needsThread() ? this.ask(name, input) : inPlace(input)),
    ]);
    this.handlers = Object.fromEntries(routed) as Handlers<QueryName>;
  }

  async recount(crawl: string): Promise<Totals> {
    if (this.thread || this.needsThread()) return (await this.ask(RECOUNT, crawl)) as Totals;
    return this.readers.read(crawl, recount);
  }

  /** Closes every connection to a crawl's files. */
  async forget(crawl: string): Promise<void> {
    await Promise.all([this.readers.forget(crawl), this.thread?.dispatch(FORGET, crawl)]);
  }

  async close(): Promise<void> {
    await Promise.all([this.readers.close(), this.thread?.close()]);
  }

  /** The thread takes its messages in order, so it has the passwords before the query that needs them. */
  private async ask(name: string, input: unknown): Promise<unknown> {
    const thread = this.openThread();
    const addresses = this.readers.locations.addresses();
    const learnt = addresses.length > 0 && thread.dispatch(LEARN_ADDRESSES, addresses);
    return (await Promise.all([learnt, thread.dispatch(name, input)]))[1];
  }

  private openThread(): ThreadClient {
    const options = { workerData: { library: this.readers.library.folder }, execArgv: [] };
    return (this.thread ??= new ThreadClient(new Worker(packageFile('dist', 'query-thread.js'), options), {
      onDeath: () => (this.thread = null),
    }));
  }
}

import { parentPort, workerData } from 'node:worker_threads';
import { Homes } from '../store/homes.ts';
import { Library } from '../store/library.ts';
import { queryHandlers } from './queries/queries.ts';
import { FORGET, LEARN_ADDRESSES } from './queries/query-runner.ts';
import { Readers } from './readers.ts';
import { listenToThread } from './threads/thread-calls.ts';

const readers = new Readers(new Library((workerData as { library: string }).library), new Homes());
// The service has checked name and input.
const handlers = {
  ...queryHandlers(readers),
  [FORGET]: (crawl: string) => readers.forget(crawl),
  [LEARN_ADDRESSES]: async (addresses: string[]) => addresses.forEach((address) => readers.homes.of(address)),
} as Record<string, (input: never) => Promise<unknown>>;

if (parentPort) {
  listenToThread(parentPort, () => ({
    dispatch: async (name, input) => handlers[name]?.(input as never),
    close: () => readers.close().then(() => readers.homes.close()),
  }));
}

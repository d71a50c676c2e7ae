import { parentPort, workerData } from 'node:worker_threads';
import { Library } from '../../store/library.ts';
import { Locations } from '../../store/locations.ts';
import { recount } from '../status/recount.ts';
import { listenToThread } from '../threads/thread-calls.ts';
import { queryHandlers } from './queries.ts';
import { FORGET, LEARN_ADDRESSES, RECOUNT } from './query-runner.ts';
import { Readers } from './readers.ts';

const readers = new Readers(new Library((workerData as { library: string }).library), new Locations());
// The service has already checked the command's name and input.
const handlers = {
  ...queryHandlers(readers),
  [FORGET]: (crawl: string) => readers.forget(crawl),
  [RECOUNT]: (crawl: string) => readers.read(crawl, recount),
  [LEARN_ADDRESSES]: async (addresses: string[]) => addresses.forEach((address) => readers.locations.of(address)),
} as Record<string, (input: never) => Promise<unknown>>;

if (parentPort) {
  listenToThread(parentPort, () => ({
    dispatch: async (name, input) => handlers[name]?.(input as never),
    close: () => readers.close().then(() => readers.locations.close()),
  }));
}

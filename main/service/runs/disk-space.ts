import { setTimeout as sleep } from 'node:timers/promises';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { Store } from '../../store/interfaces/store.ts';

const CHECK_EVERY_MS = 1000;
/** With less, the crawl would fail again at once, and ask for the same pages a second time. */
const MIN_FREE_BYTES = 4 * 2 ** 20;
const PROBE_FILE = 'disk-space-probe';

/** Tries a real write, since a quota or a limit on file size does not show in the disk's free space. */
async function openIfWritable(location: CrawlLocation): Promise<Store | null> {
  let store: Store | undefined;
  try {
    store = await location.openStore();
    // Also drops the file of an earlier probe.
    await store.frontier.recover();
    await store.commit({ filePart: { file: PROBE_FILE, position: 0, packed: new Uint8Array(MIN_FREE_BYTES) } });
    await store.flush();
    await store.commit({ dropFile: PROBE_FILE });
    await store.flush();
    return store;
  } catch {
    await store?.close().catch(() => undefined);
    return null;
  }
}

/** Opens a crawl's store afresh once its disk has space. Null if `signal` is aborted first. */
export async function waitForDiskSpace(location: CrawlLocation, signal: AbortSignal): Promise<Store | null> {
  while (await sleep(CHECK_EVERY_MS, true, { signal }).catch(() => false)) {
    const store = await openIfWritable(location);
    if (store) return store;
  }
  return null;
}

import { setTimeout as sleep } from 'node:timers/promises';
import type { CrawlHome } from '../store/crawl-home.ts';
import type { Store } from '../store/store.ts';

const LOOK_EVERY_MS = 1000;
/** With less, the crawl would fail again at once, and ask for the same pages a second time. */
const LEAST_ROOM_BYTES = 4 * 2 ** 20;
const TRIAL_FILE = 'room-trial';

/** A real write, since a quota or a limit on file size does not show in the disk's free space. */
async function openWithRoom(home: CrawlHome): Promise<Store | null> {
  let store: Store | undefined;
  try {
    store = await home.openStore();
    // Also drops the file of an earlier trial.
    await store.frontier.recover();
    await store.commit({ filePart: { file: TRIAL_FILE, position: 0, packed: new Uint8Array(LEAST_ROOM_BYTES) } });
    await store.flush();
    await store.commit({ dropFile: TRIAL_FILE });
    await store.flush();
    return store;
  } catch {
    await store?.close().catch(() => undefined);
    return null;
  }
}

/** Opens a crawl's store afresh once its disk has room. Null if `signal` comes first. */
export async function waitForRoom(home: CrawlHome, signal: AbortSignal): Promise<Store | null> {
  while (await sleep(LOOK_EVERY_MS, true, { signal }).catch(() => false)) {
    const store = await openWithRoom(home);
    if (store) return store;
  }
  return null;
}

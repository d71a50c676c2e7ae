import { decompress } from '../../util/compression.ts';
import type { Policy } from '../admission/policy.ts';
import type { BodyReader } from '../read-result.ts';
import type { CrawlStore } from '../storage.ts';
import type { RunStatus } from './run.ts';

const PAGES_AT_ONCE = 8;

/** Makes the pages' index entries from their captures. */
export async function reindexPages(
  ids: number[],
  policy: Policy,
  store: CrawlStore,
  reader: BodyReader,
): Promise<void> {
  const { agent, settings } = policy;
  const task = { agent, ignoreDirectives: true, contentSelector: settings.contentSelector, sitemap: false };
  const reindex = async (id: number): Promise<void> => {
    const capture = await store.views.capture(id);
    const parsed =
      capture &&
      (await reader.read({ ...task, url: capture.url, headers: capture.headers, body: decompress(capture.packed) }));
    await store.index.replace(id, parsed?.kind === 'page' ? parsed.document : null);
  };
  await Promise.all(ids.map(reindex));
}

/** Makes the index entries of an older analyser again. */
export async function reindexStalePages(run: RunStatus, store: CrawlStore, reader: BodyReader): Promise<void> {
  while (run.phase !== 'stopping') {
    const ids = await store.index.stale(PAGES_AT_ONCE);
    if (ids.length === 0) return;
    await reindexPages(ids, run.policy, store, reader);
  }
}

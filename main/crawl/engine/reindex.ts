import { decompress } from '../../util/compression.ts';
import type { Policy } from '../admission/policy.ts';
import type { BodyReader, ReadPage } from '../read-result.ts';
import type { CrawlStore } from '../storage.ts';
import type { RunStatus } from './run.ts';

const PAGES_AT_ONCE = 8;

/** Reads the pages' captures again, and stores their summaries. Null for one that is missing or is no page. */
export async function summarisePages(
  ids: number[],
  policy: Policy,
  store: CrawlStore,
  reader: BodyReader,
): Promise<Map<number, ReadPage | null>> {
  const { agent, settings } = policy;
  const task = { agent, ignoreDirectives: true, contentSelector: settings.contentSelector, sitemap: false };
  const read = async (id: number): Promise<[number, ReadPage | null]> => {
    const capture = await store.views.capture(id);
    const parsed =
      capture &&
      (await reader.read({ ...task, url: capture.url, headers: capture.headers, body: decompress(capture.packed) }));
    return [id, parsed?.kind === 'page' ? parsed : null];
  };
  const pages = await Promise.all(ids.map(read));
  await store.commit({
    summaries: new Map(pages.flatMap(([id, page]) => (page?.summary ? [[id, page.summary]] : []))),
  });
  return new Map(pages);
}

/** Makes the pages' summaries and index entries from their captures. */
export async function reindexPages(
  ids: number[],
  policy: Policy,
  store: CrawlStore,
  reader: BodyReader,
): Promise<void> {
  for (const [id, page] of await summarisePages(ids, policy, store, reader))
    await store.index.replace(id, page?.document ?? null);
}

/** Makes the index entries of an older analyser again. */
export async function reindexStalePages(run: RunStatus, store: CrawlStore, reader: BodyReader): Promise<void> {
  while (run.phase !== 'stopping') {
    const ids = await store.index.stale(PAGES_AT_ONCE);
    if (ids.length === 0) return;
    await reindexPages(ids, run.policy, store, reader);
  }
}

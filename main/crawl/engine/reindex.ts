import { decompress } from '../../util/compression.ts';
import type { Run } from './run.ts';

const PAGES_AT_ONCE = 8;

/** Reads the captures again of all pages that an older analyser indexed. */
export async function reindexStalePages(
  { store, reader, policy }: Pick<Run, 'store' | 'reader' | 'policy'>,
  goOn: () => boolean,
): Promise<void> {
  const reindex = async (id: number): Promise<void> => {
    const capture = await store.views.capture(id);
    const task = {
      agent: policy.agent,
      ignoreDirectives: true,
      contentSelector: policy.settings.contentSelector,
      sitemap: false,
    };
    const reading =
      capture &&
      (await reader.read({ ...task, url: capture.url, headers: capture.headers, body: decompress(capture.packed) }));
    await store.index.replace(id, reading?.kind === 'page' ? reading.document : null);
  };
  while (goOn()) {
    const ids = await store.index.stale(PAGES_AT_ONCE);
    if (ids.length === 0) return;
    await Promise.all(ids.map(reindex));
  }
}

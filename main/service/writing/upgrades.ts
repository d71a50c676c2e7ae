import { reindexPages } from '../../crawl/engine/reindex.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { CrawlWriter } from './crawl-writer.ts';
import type { Environment } from './environment.ts';
import type { Writers } from './writers.ts';

const PAGES_AT_ONCE = 32;

async function isPending(location: CrawlLocation): Promise<boolean> {
  await location.readConfig();
  const reader = await location.openReader();
  try {
    return (await reader.views.notes()).upgradePending || (await reader.search.hasStaleEntries());
  } finally {
    await reader.close();
  }
}

/**
 * Opening the store has migrated it. This indexes, from their captures, the pages that the migration gave back and those
 * whose entries an older analyser made.
 */
async function finishUpgrade({ store, policy }: CrawlWriter, { reader }: Environment): Promise<void> {
  let after = 0;
  for (let ids; (ids = await store.lookups.missingFromIndex(after, PAGES_AT_ONCE)).length > 0; after = Math.max(...ids))
    await reindexPages(ids, policy, store, reader);
  for (let ids; (ids = await store.index.stale(PAGES_AT_ONCE)).length > 0; after = Math.max(...ids))
    await reindexPages(ids, policy, store, reader);
  if (after > 0) while (await store.index.maintain(true));
  await store.commit({ notes: { upgradePending: false } });
}

/** Brings a crawl of an earlier release up to date when a command first uses it, even a command that only reads. */
export class Upgrades {
  private readonly checked = new Map<string, Promise<void>>();

  constructor(
    private readonly environment: Environment,
    private readonly writers: Writers,
  ) {}

  /** Never rejects. A crawl that cannot be written is read as it is, and the command itself reports any other fault. */
  ensure(crawl: string): Promise<void> {
    let done = this.checked.get(crawl);
    if (!done) this.checked.set(crawl, (done = this.upgrade(crawl).catch(() => undefined)));
    return done;
  }

  private async upgrade(crawl: string): Promise<void> {
    const { environment, writers, checked } = this;
    if (!(await isPending(environment.locations.of(crawl)))) return;
    await writers.use<unknown>(
      crawl,
      (writer) => writer.runRowJob(() => finishUpgrade(writer, environment)),
      // Another process is writing it, perhaps the earlier release. The next command looks again.
      async () => ({ value: checked.delete(crawl) }),
    );
  }
}

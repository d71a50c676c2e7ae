import { bringHistoryUpToDate, isHistoryOutdated } from './change-history.ts';
import { reindexPages, summarisePages } from '../../crawl/engine/reindex.ts';
import type { CrawlLocation } from '../../store/crawl-location.ts';
import type { CrawlWriter } from './crawl-writer.ts';
import type { Environment } from './environment.ts';
import type { Writers } from './writers.ts';

const PAGES_AT_ONCE = 32;
const ALL_PAGES = 2 ** 31 - 1;
const REPORT_EVERY_MS = 250;

async function isPending(location: CrawlLocation): Promise<boolean> {
  const { settings } = await location.readConfig();
  const reader = await location.openReader();
  try {
    // A run that was killed has left pages to compare. One that is alive sees to them itself.
    const isAtRest = async (): Promise<boolean> => !location.isLocked() && (await location.workers()).length === 0;
    if ((await isHistoryOutdated(reader.views, settings)) && (await isAtRest())) return true;
    return (await reader.views.notes()).upgradePending || (await reader.search.hasStaleEntries());
  } finally {
    await reader.close();
  }
}

/**
 * Opening the store has migrated it. This indexes, from their captures, the pages that the migration gave back and those
 * whose entries an older analyser made.
 */
async function finishUpgrade({ id: crawl, store, policy }: CrawlWriter, { reader, emit }: Environment): Promise<void> {
  const ids = (await store.lookups.missingFromIndex(0, ALL_PAGES)).concat(await store.index.stale(ALL_PAGES));
  let [done, reportedAt] = [0, -Infinity];
  const report = (finished: boolean): void => {
    reportedAt = performance.now();
    if (ids.length > 0) emit({ type: 'reindexing', crawl, done, total: ids.length, finished });
  };
  try {
    while (done < ids.length) {
      if (performance.now() - reportedAt >= REPORT_EVERY_MS) report(false);
      const batch = ids.slice(done, done + PAGES_AT_ONCE);
      await reindexPages(batch, policy, store, reader);
      done += batch.length;
    }
    // Copies and noindex pages have no entry in the index, and have a row in the table of pages.
    const others = await store.views.withoutSummary();
    for (let at = 0; at < others.length; at += PAGES_AT_ONCE)
      await summarisePages(others.slice(at, at + PAGES_AT_ONCE), policy, store, reader);
    if (done > 0) while (await store.index.maintain(true));
    await bringHistoryUpToDate(store, policy, reader);
    await store.commit({ notes: { upgradePending: false } });
  } finally {
    report(true);
  }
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

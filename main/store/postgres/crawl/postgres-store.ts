import { dropOldVersions } from './old-versions.ts';
import type { Batch } from '../../../model/batch.ts';
import type { Store, StoreReader } from '../../interfaces/store.ts';
import { viewsOf } from '../../sql/views.ts';
import type { Database } from '../database.ts';
import { PostgresIndexMaintenance } from '../search/maintenance.ts';
import { openSearchSource } from '../search/source.ts';
import type { WriteQueue } from '../write-queue.ts';
import { clearFreeSpace, dropOrphans, eraseUrls } from './eraser.ts';
import { postgresFrontier } from './frontier.ts';
import { postgresLookups } from './lookups.ts';
import { writeRecords } from './record-writer.ts';
import { UrlWriter } from './url-writer.ts';
import { writeVisits } from './visit-writer.ts';

/** Closing it closes nothing: the connections belong to the caller. */
export function postgresReader({ sql, address }: Database): StoreReader {
  return { views: viewsOf(sql), search: openSearchSource(sql, address.id), close: async () => undefined };
}

/** Any number of these may write one crawl. Each write is a transaction, committed by the time it returns. */
export function postgresStore(reads: Database, writes: WriteQueue): Store {
  const index = new PostgresIndexMaintenance(writes);

  function commit(batch: Batch): Promise<Set<string>> {
    const { discoveries = [], visits = [], updates = [], releases = [] } = batch;
    return writes.transaction(
      async (sql) => {
        const urls = new UrlWriter(sql);
        await urls.discover(discoveries);
        await writeVisits(urls, visits);
        await urls.update(updates);
        for (const { group, limit } of releases) await urls.release(group, limit);
        await writeRecords(sql, batch);
        await urls.patterns.write(sql);
        return urls.hostsWithNewWork;
      },
      { claimed: visits.map(({ id }) => id) },
    );
  }

  return {
    views: viewsOf(reads.sql),
    frontier: postgresFrontier(writes),
    lookups: postgresLookups(writes.db.sql),
    index,
    commit,
    erase: (ids) => writes.transaction((sql) => eraseUrls(sql, ids), { exclusive: true }),

    async scrub(isErased) {
      // This withdraws the anchor text of the erased pages.
      await index.analyseLinksNow();
      await writes.transaction((sql) => dropOrphans(sql, isErased), { exclusive: true });
      await clearFreeSpace(writes.db.sql);
    },

    dropOldVersions: (keep) => writes.transaction((sql) => dropOldVersions(sql, keep), { exclusive: true }),

    // A failed write leaves nothing behind, here or on the server.
    broken: false,
    flush: () => writes.drained(),
    bloomFill: () => 0,

    async close() {
      await writes.drained();
      await index.abandon();
      await writes.db.close();
    },
  };
}

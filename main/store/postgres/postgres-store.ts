import type { Batch } from '../../model/batch.ts';
import { viewsOf } from '../sql/views.ts';
import type { Store, StoreReader } from '../store.ts';
import type { Database } from './database.ts';
import { clearFreeSpace, dropOrphans, eraseUrls } from './eraser.ts';
import { postgresFrontier } from './frontier.ts';
import { postgresLookups } from './lookups.ts';
import { writeRecords } from './record-writer.ts';
import { openSearchSource } from './search/source.ts';
import { PostgresIndexUpkeep } from './search/upkeep.ts';
import { UrlWriter } from './url-writer.ts';
import { writeVisits } from './visit-writer.ts';
import type { Writes } from './writes.ts';

/** The connections stay with whoever made them. */
export function postgresReader({ sql, address }: Database): StoreReader {
  return { views: viewsOf(sql), search: openSearchSource(sql, address.id), close: async () => undefined };
}

/** Any number of these may write one crawl. Each write is a transaction, committed by the time it returns. */
export function postgresStore(reads: Database, writes: Writes): Store {
  const index = new PostgresIndexUpkeep(writes);

  function settle(batch: Batch): Promise<Set<string>> {
    const { discoveries = [], visits = [], updates = [], releases = [] } = batch;
    return writes.atomically(
      async (sql) => {
        const urls = new UrlWriter(sql);
        await urls.discover(discoveries);
        await writeVisits(urls, visits);
        await urls.update(updates);
        for (const { group, limit } of releases) await urls.release(group, limit);
        await writeRecords(sql, batch);
        await urls.patterns.write(sql);
        return urls.woken;
      },
      { claimed: visits.map(({ id }) => id) },
    );
  }

  return {
    views: viewsOf(reads.sql),
    frontier: postgresFrontier(writes),
    lookups: postgresLookups(writes.db.sql),
    index,
    commit: settle,
    erase: (ids) => writes.atomically((sql) => eraseUrls(sql, ids), { alone: true }),

    async scrub(mentions) {
      // This withdraws the anchor text of the erased pages.
      await index.surveyNow();
      await writes.atomically((sql) => dropOrphans(sql, mentions), { alone: true });
      await clearFreeSpace(writes.db.sql);
    },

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

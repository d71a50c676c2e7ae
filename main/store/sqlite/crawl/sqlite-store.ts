import { dropOldFetchesStatement } from '../../sql/change-statements.ts';
import { dropUnusedBodies } from '../bodies.ts';
import type { Store, StoreReader } from '../../interfaces/store.ts';
import { setHeadings } from '../../sql/own-titles.ts';
import { viewsOf } from '../../sql/views.ts';
import type { Connection } from '../connection.ts';
import { inCurrentFormat } from '../format-1-views.ts';
import { explainStoreError, openForReading, openForWriting } from '../open.ts';
import { openSearchSource } from '../search/source.ts';
import { hasSearchTables } from '../search/tables.ts';
import { openIndexWriter } from '../search/writer.ts';
import { Transactions } from '../transactions.ts';
import { markBlocks, onlyBlocks } from './blocks.ts';
import { dropOrphans, eraseUrls } from './eraser.ts';
import { sqliteFrontier } from './frontier.ts';
import { sqliteLookups } from './lookups.ts';
import { writeRecords } from './record-writer.ts';
import { UrlWriter } from './url-writer.ts';
import { VisitWriter } from './visit-writer.ts';
import { VisitedSet } from './visited-set.ts';

function closingOnError<Opened>(db: Connection, file: string, open: () => Opened): Opened {
  try {
    return open();
  } catch (error) {
    db.close();
    throw explainStoreError(error, file);
  }
}

export function openSqliteReader(file: string): StoreReader {
  const db = openForReading(file);
  return closingOnError(db, file, () => ({
    views: viewsOf(inCurrentFormat(db)),
    search: openSearchSource(db),
    close: async () => db.close(),
  }));
}

/** Read-only, so that a file that is damaged, or newer in its tables or in its index, stays as it is. */
function checkBeforeWriting(file: string): void {
  const db = openForReading(file);
  closingOnError(db, file, () => hasSearchTables(db));
  db.close();
}

/** The caller must be the only writer. */
export function openSqliteStore(file: string, { create }: { create: boolean }): Store {
  if (!create) checkBeforeWriting(file);
  const db = openForWriting(file);
  return closingOnError(db, file, () => storeOver(db, file));
}

function storeOver(db: Connection, file: string): Store {
  const transactions = new Transactions(db, file, () => index.flush());
  const index = transactions.write(() => openIndexWriter(db));
  transactions.commit();
  const visited = new VisitedSet(db);
  const urls = new UrlWriter(db, visited, index);
  const visits = new VisitWriter(db, urls, visited, index);

  return {
    views: viewsOf(db),
    frontier: sqliteFrontier(db, transactions, visited),
    lookups: sqliteLookups(db, visited),
    index: {
      maintain: async (final) => transactions.write(() => index.maintain(final)),
      stale: async (limit) => transactions.write(() => index.stale(limit)),
      replace: async (id, document) =>
        transactions.write(() => {
          if (!document) return index.keep(id);
          index.put(id, document, false);
          db.run(...setHeadings(id, document));
        }),
      overruleSpam: async (id, honest) => transactions.write(() => index.overruleSpam(id, honest)),
    },

    async commit(batch) {
      transactions.write(() => {
        urls.discover(batch.discoveries ?? []);
        for (const visit of batch.visits ?? []) visits.write(visit);
        const { updates = [] } = batch;
        if (updates.every(onlyBlocks)) for (const host of markBlocks(db, updates)) urls.hostsWithNewWork.add(host);
        else for (const update of updates) urls.update(update);
        for (const { group, limit } of batch.releases ?? []) urls.release(group, limit);
        writeRecords(db, batch);
      });
      const hosts = urls.hostsWithNewWork;
      urls.hostsWithNewWork = new Set();
      return hosts;
    },

    async erase(ids) {
      transactions.write(() => eraseUrls(db, urls, index, ids));
      visited.forgetCache();
    },

    async scrub(isErased) {
      transactions.write(() => dropOrphans(db, isErased));
      urls.forgetPatternIds();
      transactions.commit();
      // Deleted rows linger in free pages and in the write-ahead log until both are rewritten.
      db.exec('PRAGMA temp_store = FILE; VACUUM; PRAGMA temp_store = MEMORY; PRAGMA wal_checkpoint(TRUNCATE)');
    },

    async dropOldVersions(keep) {
      transactions.write(() => db.run(...dropOldFetchesStatement(keep)) > 0 && dropUnusedBodies(db));
    },

    get broken() {
      return transactions.failed;
    },
    watchCommit: (defer) => transactions.watchCommit(defer),
    flush: async () => transactions.commit(),
    bloomFill: () => visited.bloomFill,

    async close() {
      try {
        if (transactions.failed) return;
        transactions.commit();
        // Moves the write-ahead log into crawl.db, so that the file can be copied alone even while a reader is open.
        db.exec('PRAGMA busy_timeout = 500; PRAGMA wal_checkpoint(TRUNCATE)');
      } finally {
        db.close();
      }
    },
  };
}

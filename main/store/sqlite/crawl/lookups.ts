import type { Lookups } from '../../../crawl/storage.ts';
import type { IndexedPage, KnownUrl } from '../../../model/records.ts';
import { INDEXED_PAGES, MAX_MATCHING_PAGES, sharedLookups } from '../../sql/lookups.ts';
import type { Connection } from '../connection.ts';
import type { VisitedSet } from './visited-set.ts';

export function sqliteLookups(db: Connection, visited: VisitedSet): Lookups {
  const pagesBy = (column: string, values: string[]): IndexedPage[] =>
    values.flatMap((value) =>
      db.all<IndexedPage>(`${INDEXED_PAGES} AND ${column} = ? LIMIT ${MAX_MATCHING_PAGES}`, value),
    );

  return {
    ...sharedLookups(db),

    async known(keys) {
      visited.fillSome();
      const found = new Map<string, KnownUrl>();
      for (const key of keys) {
        const known = visited.get(key);
        if (known) found.set(key, known);
      }
      return found;
    },

    async indexedPages({ checksums, keys, canonicals }) {
      return [...pagesBy('checksum', checksums), ...pagesBy('key', keys), ...pagesBy('canonical', canonicals)];
    },
  };
}

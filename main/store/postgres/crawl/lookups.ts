import type { Lookups } from '../../../crawl/storage.ts';
import type { KnownUrl } from '../../../model/records.ts';
import { INDEXED_PAGES, MAX_MATCHING_PAGES, sharedLookups } from '../../sql/lookups.ts';
import type { Sql } from '../database.ts';

/** Always asked of the server: a Bloom filter in one worker's memory would not know what the others have met. */
export async function knownUrls(sql: Sql, keys: Iterable<string>): Promise<Map<string, KnownUrl>> {
  const distinct = [...new Set(keys)];
  if (distinct.length === 0) return new Map();
  const rows = await sql.all<KnownUrl & { key: string }>(
    'SELECT key, id, state, reason, depth FROM unnest(?::text[]) wanted JOIN urls ON key = wanted',
    distinct,
  );
  return new Map(rows.map(({ key, ...url }) => [key, url]));
}

export function postgresLookups(sql: Sql): Lookups {
  const pagesBy = (column: string): string =>
    `SELECT page.* FROM unnest(?::text[]) wanted, LATERAL (${INDEXED_PAGES} AND ${column} = wanted LIMIT ${MAX_MATCHING_PAGES}) page`;

  return {
    ...sharedLookups(sql),
    known: (keys) => knownUrls(sql, keys),

    async indexedPages({ checksums, keys, canonicals }) {
      if (checksums.length + keys.length + canonicals.length === 0) return [];
      return sql.all(['checksum', 'key', 'canonical'].map(pagesBy).join(' UNION ALL '), checksums, keys, canonicals);
    },
  };
}

import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Lookups } from '../../crawl/storage.ts';
import type { IndexedPage, KnownUrl, RedirectStep } from '../../model/records.ts';
import { fromJson, HOST_ID, IS_INDEXED } from '../sql/fragments.ts';
import type { Sql } from './database.ts';

const PAGE = 'SELECT id, key, coalesce(href, key) AS href, checksum, gist, similarity, canonical FROM urls';
const LONGEST_CIRCLE = 64;

/** Always asked of the server: a filter in one worker's memory would not know what the others have met. */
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
    `SELECT page.* FROM unnest(?::text[]) wanted, LATERAL (${PAGE} WHERE ${column} = wanted AND ${IS_INDEXED} LIMIT 100) page`;

  return {
    known: (keys) => knownUrls(sql, keys),

    async indexedPages({ checksums, keys, canonicals }) {
      if (checksums.length + keys.length + canonicals.length === 0) return [];
      return sql.all(['checksum', 'key', 'canonical'].map(pagesBy).join(' UNION ALL '), checksums, keys, canonicals);
    },

    async redirectsFrom(key) {
      const rows = await sql.all<Omit<RedirectStep, 'evidence'> & { evidence: string | null }>(
        `WITH RECURSIVE way (id, passed) AS (
           SELECT id, ARRAY[id] FROM urls WHERE key = ?
           UNION ALL SELECT target_id, passed || target_id FROM way JOIN urls USING (id)
           WHERE target_id <> ALL (passed) AND cardinality(passed) < ${LONGEST_CIRCLE})
         SELECT id, key, coalesce(href, key) AS href, state, attempts, evidence FROM way JOIN urls USING (id) ORDER BY cardinality(passed)`,
        key,
      );
      return rows.map((row) => ({ ...row, evidence: fromJson<Facts>(row.evidence) }));
    },

    async goodPage(host, exceptIds) {
      const page = await sql.get<IndexedPage>(
        `${PAGE} WHERE pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID}) AND ${IS_INDEXED}
         AND blocked_by IS NULL AND id <> ALL (?) LIMIT 1`,
        ...[host, exceptIds],
      );
      return page ?? null;
    },

    async detectorState(prefix) {
      const rows = await sql.all<{ name: string; state: Uint8Array }>(
        'SELECT name, state FROM detector_state WHERE name >= ? AND name < ?',
        ...[prefix, `${prefix}\u{10ffff}`],
      );
      return new Map(rows.map(({ name, state }) => [name, state]));
    },
  };
}

import type { SpamSignal } from '../../../model/search-document.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { MAX_READ_LINKS, type PageDetails, type Posting, type SearchSource } from '../../../search/index/storage.ts';
import { exportedText } from '../../../search/index/stored-text.ts';
import { fromJson } from '../../sql/fragments.ts';
import { KEY_TABLES, type KeyTable } from '../../sql/search-tables.ts';
import type { Sql } from '../database.ts';
import { readChanges } from './changes.ts';
import { WHOLE_TEXT } from './entries.ts';

/** The keys that begin with `prefix` and that some page still has, each with an aggregate of its pages as `found`. */
const keysUnder = (table: KeyTable, prefix: string, aggregate: string): string => `
  SELECT key, found FROM (
    SELECT DISTINCT key FROM ${table}_keys WHERE key >= ${prefix} AND key <= ${prefix} || chr(1114111) ORDER BY key) listed,
  LATERAL (SELECT ${aggregate} AS found FROM ${table} WHERE keys @> ARRAY[key] HAVING count(*) > 0) pages ORDER BY key LIMIT ?2`;

export function openSearchSource(sql: Sql, store: string): SearchSource {
  async function blobs(column: string, ids: number[]): Promise<Map<number, Uint8Array>> {
    const rows = await sql.all<{ id: number; bytes: Uint8Array | null }>(
      `SELECT id, ${column} AS bytes FROM search_pages WHERE id = ANY (?)`,
      ids,
    );
    return new Map(rows.flatMap(({ id, bytes }) => (bytes ? [[id, bytes]] : [])));
  }

  return {
    changes: (since) => readChanges(sql, store, since),

    async postings(prefix, limit) {
      const rows = await sql.all<{ key: string; found: string }>(
        KEY_TABLES.map((table) => `(${keysUnder(table, '?1::text', 'json_agg(id ORDER BY id)')})`).join(' UNION ALL '),
        ...[prefix, limit],
      );
      return rows.map(({ key, found }): Posting => ({ key, ids: JSON.parse(found) as number[] }));
    },

    vocabulary: (prefixes, limit) =>
      sql.all(
        `SELECT key, found AS pages FROM unnest(?1::text[]) prefix, LATERAL (${keysUnder('search_words', 'prefix', 'count(*)')}) under`,
        ...[prefixes, limit],
      ),

    hasStaleEntries: async () =>
      (await sql.all('SELECT id FROM search_pages WHERE analyser < ? AND archived LIMIT 1', ANALYSER_VERSION)).length >
      0,

    async details(ids) {
      type Row = Pick<PageDetails, 'title' | 'sketch'> &
        Record<'id' | 'archived' | 'overruled', number> &
        Record<'own' | 'schemes', string | null>;
      const rows = await sql.all<Row>(
        `SELECT id, title, sketch, archived, o.id IS NOT NULL AS overruled, own_signals AS own, scheme_signals AS schemes
         FROM search_pages LEFT JOIN search_overrules o USING (id) WHERE id = ANY (?)`,
        ids,
      );
      return new Map(
        rows.map(({ id, title, sketch, archived, overruled, own, schemes }) => {
          const signals = [own, schemes].flatMap((list) => fromJson<SpamSignal[]>(list) ?? []);
          return [id, { title, sketch, signals, archived: archived === 1, overruled: overruled === 1 }];
        }),
      );
    },

    async linkTexts(ids) {
      const rows = await sql.all<{ id: number; texts: string }>(
        `SELECT page AS id, json_agg(text)::text AS texts FROM unnest(?1::integer[]) page, LATERAL (
           (SELECT text FROM links WHERE to_id = page ORDER BY from_id LIMIT ?2) UNION
           (SELECT text FROM urls JOIN links ON to_id = id WHERE copy_of = page LIMIT ?2)) incoming GROUP BY page`,
        ...[ids, MAX_READ_LINKS],
      );
      return new Map(rows.map(({ id, texts }) => [id, JSON.parse(texts) as string[]]));
    },

    pairFilters: (ids) => blobs('pairs', ids),
    packedTexts: (ids) => blobs(WHOLE_TEXT, ids),

    async textOf(ids) {
      const rows = await sql.all<{
        id: number;
        title: string;
        language: string | null;
        date: string | null;
        text: Uint8Array | null;
      }>(`SELECT id, title, language, date, ${WHOLE_TEXT} AS text FROM search_pages WHERE id = ANY (?)`, ids);
      return new Map(rows.map(({ id, text, ...page }) => [id, { ...page, text: text && exportedText(text) }]));
    },
  };
}

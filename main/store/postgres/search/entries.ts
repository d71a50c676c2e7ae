import type { IndexEntry } from '../../../model/batch.ts';
import { storedSpamSignals } from '../../../model/effects.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { KEY_TABLES, signalsToJson, type KeyTable } from '../../sql/search-tables.ts';
import type { Sql } from '../database.ts';
import { asTable, type Columns } from '../dialect.ts';

/** Well below the size limit of a GIN or B-tree entry, and far above any word. */
const MAX_KEY_BYTES = 1000;

/** For `search_pages`: the page's text, followed by the body that it refers to. See `SearchDocument.textBase`. */
export const WHOLE_TEXT = "text || coalesce((SELECT packed FROM bodies WHERE checksum = text_base), '')";

type Entry = IndexEntry & { id: number };

export async function noteChanges(sql: Sql, ids: number[]): Promise<void> {
  if (ids.length > 0) await sql.run('SELECT note_changes(?)', ids);
}

export async function putKeys(sql: Sql, table: KeyTable, pages: { id: number; keys: string }[]): Promise<void> {
  if (pages.length === 0) return;
  const rows = asTable(pages, { id: ['integer', ({ id }) => id], keys: ['text', ({ keys }) => keys] });
  await sql.run(
    `WITH split AS MATERIALIZED (
       SELECT id, ARRAY(SELECT key COLLATE "C" FROM unnest(string_to_array(keys, ' ')) key
                        WHERE octet_length(key) BETWEEN 1 AND ${MAX_KEY_BYTES}) AS keys FROM ${rows.sql}),
     put AS (INSERT INTO ${table} SELECT * FROM split ON CONFLICT (id) DO UPDATE SET keys = excluded.keys)
     INSERT INTO ${table}_keys SELECT key FROM (SELECT DISTINCT unnest(keys) AS key FROM split) used
     WHERE NOT EXISTS (SELECT FROM ${table}_keys known WHERE known.key = used.key)`,
    ...rows.values,
  );
}

/** Adds the pages or replaces their entries. `fromCapture`: nothing was fetched, so a page that is gone stays gone. */
export async function putEntries(sql: Sql, entries: Entry[], { fromCapture = false } = {}): Promise<void> {
  if (entries.length === 0) return;
  const columns: Columns<Entry> = {
    id: ['integer', ({ id }) => id],
    archived: ['boolean', ({ noarchive }) => !noarchive],
    language: ['text', ({ document }) => document.language],
    date: ['text', ({ document }) => document.date],
    length: ['integer', ({ document }) => document.length],
    title_length: ['integer', ({ document }) => document.titleLength],
    listing: ['float8', ({ document }) => document.listing],
    untranslated: ['boolean', ({ document }) => document.untranslated],
    digest: ['bigint', ({ document }) => document.digest],
    own_signals: ['text', (entry) => signalsToJson(storedSpamSignals(entry))],
    title: ['text', ({ document }) => document.title],
    sketch: ['bytea', ({ document }) => document.sketch],
    pairs: ['bytea', ({ document }) => document.pairs],
    text: ['bytea', ({ document, noarchive }) => (noarchive ? null : document.text)],
    text_base: ['text', ({ document }) => document.textBase],
  };
  const names = [...Object.keys(columns), 'analyser'];
  const replaced = [...names.slice(1), ...(fromCapture ? [] : ['gone'])];
  const rows = asTable(entries, columns);
  await sql.run(
    `WITH put AS (
       INSERT INTO search_pages (${names.join(', ')}, gone) SELECT *, ${ANALYSER_VERSION}, false FROM ${rows.sql}
       ON CONFLICT (id) DO UPDATE SET ${replaced.map((name) => `${name} = excluded.${name}`).join(', ')} RETURNING id)
     SELECT note_changes(array_agg(id)) FROM put`,
    ...rows.values,
  );
  const keys = entries.map(({ id, document }) => ({ id, keys: document.keys }));
  await putKeys(sql, 'search_words', keys);
}

export async function markEntriesGone(sql: Sql, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await sql.run('UPDATE search_pages SET gone = true WHERE id = ANY (?)', ids);
  await noteChanges(sql, ids);
}

export async function removeEntries(sql: Sql, ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await sql.run(
    `WITH ${KEY_TABLES.map((table) => `${table}_removed AS (DELETE FROM ${table} WHERE id = ANY (?1))`).join(', ')},
     removed AS (DELETE FROM search_pages WHERE id = ANY (?1) RETURNING id) SELECT note_changes(array_agg(id)) FROM removed`,
    ids,
  );
}

/** Notes the links' targets as changed, since they lose anchor text. */
export async function removeLinks(sql: Sql, end: 'from_id' | 'to_id', ids: number[]): Promise<void> {
  if (ids.length === 0) return;
  await sql.run(
    `WITH removed AS (DELETE FROM links WHERE ${end} = ANY (?) RETURNING to_id) SELECT note_changes(array_agg(to_id)) FROM removed`,
    ids,
  );
}

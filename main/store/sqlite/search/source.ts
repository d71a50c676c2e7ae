import type { SpamSignal } from '../../../model/search-document.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { MAX_READ_LINKS, type PageDetails, type Posting, type SearchSource } from '../../../search/index/storage.ts';
import { exportedText } from '../../../search/index/stored-text.ts';
import { AMONG } from '../../sql/fragments.ts';
import type { Connection } from '../connection.ts';
import { readChanges } from './changes.ts';
import { jsonRows } from './json-rows.ts';
import { cachingPostings } from './postings-cache.ts';
import { hasSearchTables } from './tables.ts';

/** Sorts after everything that can follow a prefix. */
const HIGHEST_CHARACTER = '\u{10ffff}';

/** If keys have more pages than this on average, a MATCH for each key is quicker than one scan of their range. */
const MANY_PAGES = 100;

function readKeys(db: Connection, table: string, prefix: string, limit: number): [key: string, pages: number][] {
  const keys = `FROM (SELECT term, doc FROM ${table}_keys WHERE term >= ? AND term <= ? LIMIT ?)`;
  return jsonRows(db, 'json_array(term, doc)', keys, prefix, prefix + HIGHEST_CHARACTER, limit);
}

function readPostings(db: Connection, table: string, prefix: string, limit: number): Posting[] {
  const keys = readKeys(db, table, prefix, limit);
  const [first, last] = [keys[0]?.[0], keys.at(-1)?.[0]];
  if (first === undefined || last === undefined) return [];
  type Row = { key: string; ids: string };
  const rows =
    keys.reduce((sum, [, pages]) => sum + pages, 0) > MANY_PAGES * keys.length
      ? keys.flatMap(([key]) =>
          db.all<Row>(
            `SELECT ? AS key, json_group_array(rowid) AS ids FROM ${table} WHERE ${table} MATCH ?`,
            key,
            `"${key}"`,
          ),
        )
      : db.all<Row>(
          `SELECT term AS key, json_group_array(doc) AS ids FROM ${table}_postings WHERE term >= ? AND term <= ? GROUP BY term`,
          first,
          last,
        );
  return rows.map(({ key, ids }) => ({ key, ids: new Int32Array(JSON.parse(ids) as number[]) }));
}

/** As one blob, since making a typed array's own buffer for each row costs more than reading it. */
function readBlobs(db: Connection, table: string, ids: number[]): Map<number, Uint8Array> {
  const found = db.get<{ sizes: string; bytes: Uint8Array | null }>(
    `SELECT json_group_array(json_array(id, length(bytes))) AS sizes, CAST(group_concat(bytes, '') AS BLOB) AS bytes
     FROM ${table} WHERE id ${AMONG}`,
    JSON.stringify(ids),
  );
  const blobs = new Map<number, Uint8Array>();
  if (!found?.bytes) return blobs;
  let at = 0;
  for (const [id, size] of JSON.parse(found.sizes) as [number, number][]) {
    blobs.set(id, found.bytes.subarray(at, (at += size)));
  }
  return blobs;
}

function readDetails(db: Connection, ids: number[]): Map<number, PageDetails> {
  const rows = jsonRows<[number, string, string, number, number, ...(SpamSignal[] | null)[]]>(
    db,
    'json_array(id, hex(sketch), title, archived, id IN search_overrules, json(own_signals), json(scheme_signals))',
    `FROM search_pages WHERE id ${AMONG}`,
    JSON.stringify(ids),
  );
  return new Map(
    rows.map(([id, hex, title, archived, overruled, ...lists]) => {
      const sketch = Buffer.from(hex, 'hex');
      const signals = lists.flatMap((list) => list ?? []);
      return [id, { title, sketch, signals, archived: archived === 1, overruled: overruled === 1 }];
    }),
  );
}

function readLinkTexts(db: Connection, id: number): string[] {
  const sql = `SELECT DISTINCT text FROM (SELECT text FROM links WHERE to_id = ?1 LIMIT ?2)
    UNION SELECT text FROM (SELECT text FROM urls JOIN links ON to_id = id WHERE copy_of = ?1 LIMIT ?2)`;
  return db.all<{ text: string }>(sql, id, MAX_READ_LINKS).map(({ text }) => text);
}

function readTexts(db: Connection, ids: number[]): Awaited<ReturnType<SearchSource['textOf']>> {
  if (!hasSearchTables(db)) return new Map();
  const rows = db.all<{
    id: number;
    title: string;
    language: string | null;
    date: string | null;
    bytes: Uint8Array | null;
  }>(
    `SELECT id, title, language, date, (SELECT bytes FROM search_whole_texts t WHERE t.id = p.id) AS bytes
     FROM search_pages p WHERE id ${AMONG}`,
    JSON.stringify(ids),
  );
  return new Map(rows.map(({ id, bytes, ...page }) => [id, { ...page, text: bytes && exportedText(bytes) }]));
}

/** Search caches by the identity of the source, so open one source for each connection and keep it. */
export function openSearchSource(db: Connection): SearchSource {
  const postings = cachingPostings(db, (prefix, limit) => [
    ...readPostings(db, 'search_words', prefix, limit),
    ...readPostings(db, 'search_anchors', prefix, limit),
  ]);
  return {
    changes: async (since) => readChanges(db, since),
    postings: async (prefix, limit) => postings(prefix, limit),
    vocabulary: async (prefixes, limit) =>
      prefixes.flatMap((prefix) => readKeys(db, 'search_words', prefix, limit)).map(([key, pages]) => ({ key, pages })),
    hasStaleEntries: async () =>
      hasSearchTables(db) &&
      db.get('SELECT 1 FROM search_pages WHERE analyser < ? AND archived', ANALYSER_VERSION) !== undefined,
    details: async (ids) => readDetails(db, ids),
    linkTexts: async (ids) => new Map(ids.map((id) => [id, readLinkTexts(db, id)])),
    pairFilters: async (ids) => readBlobs(db, 'search_pairs', ids),
    packedTexts: async (ids) => readBlobs(db, 'search_whole_texts', ids),
    textOf: async (ids) => readTexts(db, ids),
  };
}

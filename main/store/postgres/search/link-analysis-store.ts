import type { GraphPage, GraphSlice, IncomingLink, LinkAnalysisStore } from '../../../search/graph/storage.ts';
import { RANKS_ID, signalsToJson } from '../../sql/search-tables.ts';
import type { Sql } from '../database.ts';
import type { WriteQueue } from '../write-queue.ts';
import { noteChanges, putKeys, WHOLE_TEXT } from './entries.ts';

async function jsonRows<Row>(sql: Sql, select: string, ...values: unknown[]): Promise<Row[]> {
  const found = await sql.get<{ rows: string | null }>(`SELECT json_agg(r) AS rows FROM (${select}) r`, ...values);
  return JSON.parse(found?.rows ?? '[]') as Row[];
}

async function readSlice(sql: Sql, first: number, last: number): Promise<GraphSlice> {
  const among = <Row>(select: string): Promise<Row[]> => jsonRows<Row>(sql, select, first, last);
  const others = await among<{ id: number; target: number | null; blocked: boolean }>(
    `SELECT id, coalesce(copy_of, target_id) AS target, blocked_by IS NOT NULL AS blocked FROM urls
     WHERE id BETWEEN ? AND ? AND (coalesce(copy_of, target_id) IS NOT NULL OR blocked_by IS NOT NULL) ORDER BY id`,
  );
  return {
    pages: await among<GraphPage>(
      `SELECT p.id, h.name AS host, depth, length, listing, own_signals IS NOT NULL AS "ownSpam", scheme_signals AS signals,
              o.id IS NOT NULL AS overruled
       FROM search_pages p JOIN urls u USING (id) JOIN hosts h ON h.id = u.host_id LEFT JOIN search_overrules o ON o.id = p.id
       WHERE p.id BETWEEN ? AND ? AND NOT gone ORDER BY p.id`,
    ),
    aliases: others.flatMap(({ id, target }) => (target === null ? [] : [{ id, target }])),
    blocked: others.filter(({ blocked }) => blocked).map(({ id }) => id),
    links: await among(
      `SELECT from_id AS "from", json_agg(2 * to_id::bigint + chrome::integer ORDER BY to_id) AS targets FROM links
       WHERE from_id BETWEEN ? AND ? AND NOT nofollow GROUP BY from_id ORDER BY from_id`,
    ),
  };
}

/** For one run of link analysis, by the process that holds its lock. */
export function openLinkAnalysisStore(writes: WriteQueue): LinkAnalysisStore {
  const { sql } = writes.db;
  return {
    begin: () =>
      writes.transaction(async (sql) => {
        const changed = await sql.all<{ id: number }>(
          'WITH taken AS (UPDATE search_unsurveyed SET taken = true RETURNING id) SELECT DISTINCT id FROM taken',
        );
        const last = await sql.get<{ id: number | null }>('SELECT max(id) AS id FROM urls');
        return { lastId: last?.id ?? 0, changed: changed.map(({ id }) => id) };
      }),
    slice: (first, last) => readSlice(sql, first, last),
    linksTo: (id, limit) =>
      jsonRows<IncomingLink>(
        sql,
        'SELECT from_id AS "from", text, chrome FROM links WHERE to_id = ? AND NOT nofollow ORDER BY from_id LIMIT ?',
        ...[id, limit],
      ),
    sketches: (ids) =>
      sql.all('SELECT id, title, language, sketch FROM search_pages WHERE id = ANY (?) ORDER BY id', ids),
    packedText: async (id) =>
      (await sql.get<{ text: Uint8Array | null }>(`SELECT ${WHOLE_TEXT} AS text FROM search_pages WHERE id = ?`, id))
        ?.text ?? undefined,
    urlOf: async (id) => (await sql.get<{ key: string }>('SELECT key FROM urls WHERE id = ?', id))?.key ?? '',
    saveSignals: (id, signals) =>
      writes.transaction(async (sql) => {
        await sql.run('UPDATE search_pages SET scheme_signals = ? WHERE id = ?', signalsToJson(signals), id);
        await noteChanges(sql, [id]);
      }),
    saveRanks: ({ ids, ranks }) =>
      writes.transaction(async (sql) => {
        await sql.run('DELETE FROM search_ranks');
        if (ids.length > 0) await sql.run('INSERT INTO search_ranks VALUES (?, ?)', ids, ranks);
        await noteChanges(sql, [RANKS_ID]);
      }),
    saveAnchors: (anchors) => writes.transaction((sql) => putKeys(sql, 'search_anchors', anchors)),
    finish: () =>
      writes.transaction(async (sql) => {
        await sql.run(
          `WITH done AS (DELETE FROM search_unsurveyed WHERE taken RETURNING id)
           DELETE FROM search_changes c WHERE id = ANY (ARRAY(SELECT id FROM done UNION SELECT ${RANKS_ID}))
             AND revision < (SELECT max(revision) FROM search_changes later WHERE later.id = c.id)`,
        );
      }),
  };
}

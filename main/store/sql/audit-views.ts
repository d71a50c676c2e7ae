import type { AuditViews, StoredVersion } from '../../report/storage.ts';
import { wholeBody } from './body-deltas.ts';
import { AMONG } from './fragments.ts';
import type { Queries } from './queries.ts';
import { BODY_READ, VERSION_COLUMNS } from './selections.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

export function auditViews(db: Queries): AuditViews {
  return {
    stamp: async () =>
      JSON.stringify(await db.get('SELECT (SELECT max(id) FROM log) AS log, (SELECT max(id) FROM fetches) AS fetches')),

    async linkTargets(ids) {
      const sql = `SELECT DISTINCT to_id AS id FROM links WHERE from_id ${AMONG}`;
      return (await db.all<{ id: number }>(sql, JSON.stringify(ids))).map(({ id }) => id);
    },

    async bodies(fetchIds) {
      const rows = await db.all<{ fetchId: number; headers: StoredHeaders; packed: Uint8Array; dom: number | null }>(
        `SELECT f.id AS "fetchId", f.response_headers AS headers, b.packed, f.dom_id AS dom
         FROM fetches f JOIN ${BODY_READ} WHERE f.id ${AMONG} AND b.packed IS NOT NULL`,
        JSON.stringify(fetchIds),
      );
      const bodies = [];
      for (const { fetchId, headers, packed, dom } of rows)
        bodies.push({
          fetchId,
          headers: readHeaders(headers),
          packed: await wholeBody(db, packed),
          isDom: dom !== null,
        });
      return bodies;
    },

    certificates: async () =>
      db.all('SELECT origin, ends_at AS "endsAt", seen_at AS "seenAt" FROM certificates ORDER BY seen_at, origin'),

    latestRecrawl: async () =>
      (await db.get(
        `SELECT id AS "logId", at, (SELECT max(id) FROM log) AS "lastLogId" FROM log
         WHERE kind <> 'decision' AND kind = 'operator' AND code IN ('recrawl', 'quick-recrawl', 'imported-visit') ORDER BY id DESC LIMIT 1`,
      )) ?? null,

    decisions: async (after, last) =>
      db.all(
        `SELECT url_id AS "urlId", code AS state, reason, facts AS evidence FROM log
         WHERE id > ? AND id <= ? AND kind = 'decision' AND code NOT IN ('queued', 'fetching', 'blocked') ORDER BY id`,
        ...[after, last],
      ),

    async versionsBefore(ids, time) {
      type Row = Omit<StoredVersion, 'headers'> & { urlId: number; status: number; headers: StoredHeaders };
      const rows = await db.all<Row>(
        `SELECT f.url_id AS "urlId", f.status, ${VERSION_COLUMNS} FROM fetches f LEFT JOIN ${BODY_READ} WHERE f.id IN (
           SELECT max(id) FROM fetches WHERE url_id ${AMONG} AND at < ? AND status < 400 AND status <> 304 GROUP BY url_id)`,
        ...[JSON.stringify(ids), time],
      );
      return rows.map((row) => ({ ...row, headers: JSON.stringify(readHeaders(row.headers)) }));
    },
  };
}

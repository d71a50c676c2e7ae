import type { ExportViews, StoredFetch } from '../../export/storage.ts';
import type { ImportViews } from '../../import/storage.ts';
import type { Referrer, ReportViews, Selected, Selection } from '../../report/storage.ts';
import { auditViews } from './audit-views.ts';
import { wholeBody } from './body-deltas.ts';
import { AMONG, paged } from './fragments.ts';
import { selectClaims, toClaimed, type ClaimRow } from './frontier.ts';
import type { Queries } from './queries.ts';
import { openScratch } from './scratch.ts';
import { SELECTIONS } from './selections.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

type FetchRow = Omit<StoredFetch, 'requestHeaders' | 'responseHeaders' | 'withheld'> &
  Record<'request' | 'response', StoredHeaders> & { withheld: number };

function toFetch({ request, response, withheld, ...row }: FetchRow): StoredFetch {
  return {
    ...row,
    requestHeaders: readHeaders(request),
    responseHeaders: readHeaders(response),
    withheld: withheld === 1,
  };
}

type ArchiveViews = Pick<ExportViews, 'fetches' | 'bodyPart' | 'openScratch'> &
  Omit<ReportViews, 'totals'> &
  ImportViews;

export function archiveViews(db: Queries): ArchiveViews {
  return {
    openScratch,
    audit: auditViews(db),

    async claimable(ids) {
      const rows = await db.all<ClaimRow>(`${selectClaims('urls u')} WHERE u.id ${AMONG}`, JSON.stringify(ids));
      return rows.map(toClaimed);
    },

    async auditedUrls<Name extends Selection>(selection: Name, after: number, limit: number) {
      const sql = `${SELECTIONS[selection]} AND u.blocked_by IS NULL AND u.id > ?1 ORDER BY u.id LIMIT ?2`;
      return paged(await db.all<Selected<Name>>(sql, after, limit), limit);
    },

    async copiesOf(id, limit) {
      const sql = `SELECT coalesce(href, key) AS url FROM urls
        WHERE copy_of = ? AND state = 'duplicate' AND role <> 'asset' AND blocked_by IS NULL ORDER BY id LIMIT ?`;
      return (await db.all<{ url: string }>(sql, id, limit)).map(({ url }) => url);
    },

    async countReferrers(id, after) {
      const sql = 'SELECT count(*) AS n FROM links WHERE to_id = ? AND from_id > ?';
      return (await db.get<{ n: number }>(sql, id, after))?.n ?? 0;
    },

    async referrers(id, after, limit) {
      const rows = await db.all<Referrer>(
        `SELECT u.id, coalesce(u.href, u.key) AS url, u.state, u.reason, l.text FROM links l JOIN urls u ON u.id = l.from_id
         WHERE l.to_id = ? AND l.from_id > ? AND u.blocked_by IS NULL ORDER BY l.from_id LIMIT ?`,
        ...[id, after, limit],
      );
      return paged(rows, limit);
    },

    async fetches(after, limit) {
      const rows = await db.all<FetchRow>(
        `SELECT f.id, coalesce(u.href, u.key) AS url, u.key, f.at, f.ms, f.status, f.bytes, f.request_headers AS request,
                f.response_headers AS response, b.checksum AS body, d.checksum AS dom,
                u.blocked_by IS NOT NULL OR (u.checksum IS NOT NULL AND latest.body_id IS NULL) AS withheld
         FROM fetches f JOIN urls u ON u.id = f.url_id LEFT JOIN fetches latest ON latest.id = u.fetch_id
         LEFT JOIN bodies b ON b.id = f.body_id LEFT JOIN bodies d ON d.id = f.dom_id WHERE f.id > ? ORDER BY f.id LIMIT ?`,
        ...[after, limit],
      );
      return paged(rows.map(toFetch), limit);
    },

    async bodyPart(checksum, position) {
      const row = await db.get<{ packed: Uint8Array | null }>(
        `SELECT coalesce(p.packed, CASE WHEN ?2 = 0 THEN b.packed END) AS packed
         FROM bodies b LEFT JOIN file_parts p ON p.file = b.file AND p.position = ?2 WHERE b.checksum = ?1`,
        ...[checksum, position],
      );
      return row?.packed ? wholeBody(db, row.packed) : null;
    },
  };
}

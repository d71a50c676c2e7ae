import { LARGE_PAGE_BYTES, SLOW_PAGE_MS } from '../../../shared/report.ts';
import type { Facts } from '../../../shared/text/phrases.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import type { ArchiveViews, AuditedUrl, Holder, Selection, StoredFetch } from '../archive-views.ts';
import type { Queries } from './queries.ts';
import { fromJson, paged } from './fragments.ts';

type AuditedRow = Omit<AuditedUrl, 'evidence' | 'version'> &
  Record<'evidence' | 'headers', string | null> &
  Record<'ms' | 'bytes', number>;

type FetchRow = Omit<StoredFetch, 'requestHeaders' | 'responseHeaders' | 'withheld'> &
  Record<'request' | 'response', string> & { withheld: number };

/** The second test lets SQLite use `urls_by_state`. */
const isIndexed = (row: string): string => `${row}.state = 'indexed' AND ${row}.state <> 'queued'`;

const SELECTIONS: Record<Selection, string> = {
  indexed: isIndexed('u'),
  notable: `(u.change <> 'unchanged'
    OR (u.state <> 'held' AND u.reason NOT IN ('out-of-scope', 'not-included', 'not-text', 'checked', 'saved', 'stylesheet'))
    OR (u.state = 'indexed' AND (coalesce(u.title, '') = '' OR f.ms >= ${SLOW_PAGE_MS} OR f.bytes >= ${LARGE_PAGE_BYTES}
                                 OR EXISTS (SELECT 1 FROM urls c WHERE c.copy_of = u.id))))`,
  'same-title': `${isIndexed('u')}
    AND u.title IN (SELECT t.title FROM urls t WHERE ${isIndexed('t')} AND t.title <> '' GROUP BY t.title HAVING count(*) > 1)`,
  unlinked: `u.state IN ('indexed', 'duplicate', 'fetched') AND u.state <> 'queued' AND NOT EXISTS (
    SELECT 1 FROM links l JOIN urls h ON h.id = l.from_id
    WHERE l.to_id = u.id AND h.state = 'indexed' AND h.blocked_by IS NULL)`,
};

function toAudited({ evidence, ms, bytes, headers, ...row }: AuditedRow): AuditedUrl {
  const version = headers === null ? null : { ms, bytes, headers: JSON.parse(headers) as HeaderList };
  return { ...row, evidence: fromJson<Facts>(evidence), version };
}

function toFetch({ request, response, withheld, ...row }: FetchRow): StoredFetch {
  return {
    ...row,
    requestHeaders: JSON.parse(request) as HeaderList,
    responseHeaders: JSON.parse(response) as HeaderList,
    withheld: withheld === 1,
  };
}

export function archiveViews(db: Queries): ArchiveViews {
  return {
    async auditedUrls(selection, after, limit) {
      const rows = await db.all<AuditedRow>(
        `SELECT u.id, u.key, coalesce(u.href, u.key) AS url, u.role, u.state, u.reason, u.evidence, u.status,
                u.title, u.change, u.copy_of AS copyOf, u.target_id AS target, f.ms, f.bytes, f.response_headers AS headers
         FROM urls u LEFT JOIN fetches f ON f.id = u.fetch_id
         WHERE ${SELECTIONS[selection]} AND u.blocked_by IS NULL AND u.id > ? ORDER BY u.id LIMIT ?`,
        ...[after, limit],
      );
      return paged(rows.map(toAudited), limit);
    },

    async holders(id, after, limit) {
      const rows = await db.all<Holder>(
        `SELECT u.id, coalesce(u.href, u.key) AS url, u.state, u.reason, l.text FROM links l JOIN urls u ON u.id = l.from_id
         WHERE l.to_id = ? AND l.from_id > ? AND u.blocked_by IS NULL ORDER BY l.from_id LIMIT ?`,
        ...[id, after, limit],
      );
      return paged(rows, limit);
    },

    async fetches(after, limit) {
      const rows = await db.all<FetchRow>(
        `SELECT f.id, coalesce(u.href, u.key) AS url, u.key, f.at, f.status, f.bytes, f.request_headers AS request,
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
      return row?.packed ?? null;
    },
  };
}

import type { Facts } from '../../../shared/codes/phrases.ts';
import type { FileViews, StoredResponse } from '../../export/files.ts';
import { fromJson } from './fragments.ts';
import type { Queries } from './queries.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

/** A download script often redirects to where the file lies, and that to HTTPS. */
const MAX_REDIRECTS = 5;

export function fileViews(db: Queries): FileViews {
  return {
    async storedResponse(key, fetchId) {
      type Row = Omit<StoredResponse, 'headers' | 'evidence'> & { headers: StoredHeaders; evidence: string | null };
      // No version is given out once the latest forbids archiving.
      const row = await db.get<Row>(
        `SELECT u.id, coalesce(u.href, u.key) AS url, u.evidence, f.id AS "fetch", f.bytes, f.response_headers AS headers,
                CASE WHEN latest.body_id IS NOT NULL OR u.checksum IS NULL THEN b.checksum END AS checksum
         FROM urls u JOIN fetches latest ON latest.id = u.fetch_id
         JOIN fetches f ON f.id = coalesce(?, u.fetch_id) AND f.url_id = u.id LEFT JOIN bodies b ON b.id = f.body_id
         WHERE u.key = ?`,
        ...[fetchId ?? null, key],
      );
      if (!row) return null;
      return { ...row, headers: readHeaders(row.headers), evidence: fromJson<Facts>(row.evidence) };
    },

    async linkingPage(id) {
      let target: number | undefined = id;
      for (let step = 0; step <= MAX_REDIRECTS && target !== undefined; step++) {
        const page = await db.get<{ url: string; title: string }>(
          `SELECT coalesce(u.href, u.key) AS url, coalesce(u.title, '') AS title FROM links l JOIN urls u ON u.id = l.from_id
           WHERE l.to_id = ? AND (u.state IN ('indexed', 'duplicate') OR u.reason = 'noindex') AND u.blocked_by IS NULL
           ORDER BY l.from_id LIMIT 1`,
          target,
        );
        if (page) return { ...page };
        const redirect: { id: number } | undefined = await db.get(
          'SELECT r.id FROM urls u JOIN urls r ON r.id = u.referrer_id AND r.target_id = u.id WHERE u.id = ?',
          target,
        );
        target = redirect?.id;
      }
      return null;
    },
  };
}

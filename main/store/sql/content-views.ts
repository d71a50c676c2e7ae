import type { ContentViews } from '../../export/markdown/storage.ts';
import { HOST_ID, paged } from './fragments.ts';
import type { Queries } from './queries.ts';

const KEPT = `u.state = 'indexed' AND u.blocked_by IS NULL AND f.body_id IS NOT NULL`;
/** Of a vast host, only so many pages are drawn from. */
const MAX_DRAWN_PAGES = 20_000;

export function contentViews(db: Queries): ContentViews {
  return {
    async samplePages(host, maxBytes, limit) {
      // The product scatters neighbouring ids, which are often pages of one section.
      return db.all(
        `SELECT id, fetch_id AS "fetch" FROM (
           SELECT u.id, u.fetch_id FROM patterns p CROSS JOIN urls u CROSS JOIN fetches f
           WHERE p.host_id = ${HOST_ID} AND u.pattern_id = p.id AND f.id = u.fetch_id AND ${KEPT} AND f.bytes <= ?
           ORDER BY u.id LIMIT ${MAX_DRAWN_PAGES}
         ) drawn ORDER BY (id % 32749) * 20240 % 32749, id LIMIT ?`,
        ...[host, maxBytes, limit],
      );
    },

    async keptPages(after, limit) {
      const rows = await db.all<{ id: number; key: string; url: string }>(
        `SELECT u.id, u.key, coalesce(u.href, u.key) AS url FROM urls u JOIN fetches f ON f.id = u.fetch_id
         WHERE u.id > ? AND ${KEPT} ORDER BY u.id LIMIT ?`,
        ...[after, limit],
      );
      return paged(rows, limit);
    },

    async standInOf(key) {
      const row = await db.get<{ target: string | null; original: string | null }>(
        `SELECT t.key AS target, o.key AS original FROM urls u
         LEFT JOIN urls t ON t.id = u.target_id AND u.state <> 'indexed' LEFT JOIN urls o ON o.id = u.copy_of WHERE u.key = ?`,
        key,
      );
      return row?.target ?? row?.original ?? null;
    },
  };
}

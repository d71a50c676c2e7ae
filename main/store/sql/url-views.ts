import type { LinkRecord } from '../../export/storage.ts';
import type { Capture } from '../../model/records.ts';
import type { StoreViews } from '../interfaces/store.ts';
import { wholeBody } from './body-deltas.ts';
import { connectionsOf } from './connections.ts';
import { paged } from './fragments.ts';
import { ownTitles, withOwnTitles } from './own-titles.ts';
import type { Queries } from './queries.ts';
import { findUrls, toUrlRow, URL_ROWS, type StoredUrlRow } from './url-rows.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

const PAGES_PER_LINK_PAGE = 50;

type UrlViews = Pick<
  StoreViews,
  'url' | 'urls' | 'recentUrls' | 'ownTitles' | 'roots' | 'connections' | 'links' | 'capture' | 'ruleHits'
>;

export function urlViews(db: Queries): UrlViews {
  return {
    async url(key) {
      const row = await db.get<StoredUrlRow>(`${URL_ROWS} WHERE u.key = ?`, key);
      return row ? ((await withOwnTitles(db, [toUrlRow(row)]))[0] ?? null) : null;
    },

    urls: (filter, after, limit, deadline = Infinity) => findUrls(db, filter, { from: after, limit, deadline }),

    async recentUrls(limit) {
      const latest =
        'SELECT url_id, max(id) AS seq FROM (SELECT id, url_id FROM log WHERE url_id IS NOT NULL ORDER BY id DESC LIMIT ?) recent GROUP BY url_id';
      const sql = `${URL_ROWS} JOIN (${latest}) l ON l.url_id = u.id ORDER BY l.seq DESC`;
      return withOwnTitles(db, (await db.all<StoredUrlRow>(sql, limit)).map(toUrlRow));
    },

    ownTitles: (ids) => ownTitles(db, ids),

    async roots() {
      return db.all(
        "SELECT u.key, t.key AS target FROM urls u LEFT JOIN urls t ON t.id = u.target_id WHERE u.role = 'root' ORDER BY u.id",
      );
    },

    connections: (id) => connectionsOf(db, id),

    async links(after) {
      const pages = await db.all<{ id: number }>(
        'SELECT DISTINCT from_id AS id FROM links WHERE from_id > ? ORDER BY 1 LIMIT ?',
        after,
        PAGES_PER_LINK_PAGE,
      );
      const rows = await db.all<Omit<LinkRecord, 'nofollow'> & { nofollow: number }>(
        `SELECT coalesce(f.href, f.key) AS "from", coalesce(t.href, t.key) AS "to", text, nofollow
         FROM links JOIN urls f ON f.id = from_id JOIN urls t ON t.id = to_id WHERE from_id > ? AND from_id <= ? ORDER BY from_id, to_id`,
        ...[after, pages.at(-1)?.id ?? after],
      );
      return {
        rows: rows.map((row) => ({ ...row, nofollow: row.nofollow === 1 })),
        next: paged(pages, PAGES_PER_LINK_PAGE).next,
      };
    },

    async capture(id, fetchId) {
      const row = await db.get<Omit<Capture, 'headers'> & { headers: StoredHeaders }>(
        `SELECT coalesce(u.href, u.key) AS url, f.at, f.response_headers AS headers, b.packed
         FROM urls u JOIN fetches latest ON latest.id = u.fetch_id AND (latest.body_id IS NOT NULL OR u.checksum IS NULL)
         JOIN fetches f ON f.id = coalesce(?, u.fetch_id) AND f.url_id = u.id JOIN bodies b ON b.id = coalesce(f.dom_id, f.body_id)
         WHERE u.id = ? AND b.file IS NULL`,
        ...[fetchId ?? null, id],
      );
      return row ? { ...row, headers: readHeaders(row.headers), packed: await wholeBody(db, row.packed) } : null;
    },

    async ruleHits(rules) {
      const sql = 'SELECT count(*) AS n FROM urls WHERE blocked_by = ?';
      return Promise.all(rules.map(async (rule) => (await db.get<{ n: number }>(sql, rule))?.n ?? 0));
    },
  };
}

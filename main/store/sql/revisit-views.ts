import type { GraphPage, RevisitViews, StoredLink, StoredListing } from '../../crawl/quick/storage.ts';
import { AMONG } from './fragments.ts';
import type { Queries } from './queries.ts';

const MAX_PAGER_TEXT_CHARS = 40;

export function revisitViews(db: Queries): RevisitViews {
  const ids = async (sql: string, since: number, limit: number): Promise<number[]> =>
    (await db.all<{ id: number }>(sql, Math.floor(since), limit)).map(({ id }) => id);

  return {
    oftenChanged: (since, limit) =>
      ids(
        `SELECT url_id AS id FROM changes WHERE change = 'changed' AND at >= ? GROUP BY url_id HAVING count(*) > 1
         ORDER BY count(*) DESC, max(at) DESC, url_id LIMIT ?`,
        since,
        limit,
      ),

    sourcesOfNew: (since, limit) =>
      ids(
        `SELECT u.referrer_id AS id FROM changes c JOIN urls u ON u.id = c.url_id
         WHERE c.change = 'new' AND c.at >= ? AND u.referrer_id IS NOT NULL GROUP BY u.referrer_id ORDER BY max(c.at) DESC LIMIT ?`,
        since,
        limit,
      ),

    graphPages: async (limit) =>
      db.all<GraphPage>(
        `SELECT id, key, depth, pattern_id AS pattern, referrer_id AS referrer, copy_of AS "copyOf" FROM urls
         WHERE (state IN ('indexed', 'duplicate') OR reason IN ('noindex', 'empty-page')) AND role <> 'asset' AND blocked_by IS NULL
         ORDER BY depth, id LIMIT ?`,
        limit,
      ),

    async linksFrom(ids) {
      const rows = await db.all<Omit<StoredLink, 'chrome'> & { chrome: number }>(
        `SELECT from_id AS "from", to_id AS "to", substr(text, 1, ${MAX_PAGER_TEXT_CHARS}) AS text, chrome FROM links
         WHERE from_id ${AMONG} AND (NOT chrome OR length(text) <= ${MAX_PAGER_TEXT_CHARS})`,
        JSON.stringify(ids),
      );
      return rows.map(({ from, to, text, chrome }) => ({ from, to, text, chrome: chrome === 1 }));
    },

    async listings() {
      const rows = await db.all<Omit<StoredListing, 'datesSitemaps'> & { evidence: string | null }>(
        `SELECT id, role, referrer_id AS referrer, evidence FROM urls
         WHERE (reason = 'sitemap' OR role = 'sitemap') AND blocked_by IS NULL`,
      );
      return rows.map(({ evidence, ...row }) => ({ ...row, datesSitemaps: evidence?.includes('"dated"') === true }));
    },

    lastUrlId: async () => (await db.get<{ id: number | null }>('SELECT max(id) AS id FROM urls'))?.id ?? 0,
  };
}

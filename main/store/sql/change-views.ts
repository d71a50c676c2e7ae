import type { PageVersion, SiteVisit } from '../../../shared/changes.ts';
import type { ChangeHead, ChangeViews, Recrawl, StoredAnswer, StoredChange } from '../../changes/storage.ts';
import { AMONG, HOST_ID } from './fragments.ts';
import { ownTitles } from './own-titles.ts';
import type { Queries, SqlValue } from './queries.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

const MAX_VERSIONS = 1000;
const WITH_URL = 'changes c JOIN urls u ON u.id = c.url_id';
const HEAD =
  'c.id, c.url_id AS "urlId", c.recrawl, coalesce(u.href, u.key) AS href, c.seen, c.change, c.fold, c.is_read AS "isRead"';

/** In the latest recrawl a page's verdict may still be revised, as when it turns out to be an error page. */
const BECAME = `iif(c.recrawl = (SELECT max(id) FROM recrawls) AND u.state IN ('indexed', 'fetched', 'duplicate'),
  coalesce(u.reason, u.state), c.became)`;

const WAS_REACHABLE = `c.seen = 'new' AND (u.id <= (SELECT last_url FROM recrawls ORDER BY id LIMIT 1) OR EXISTS (
  SELECT 1 FROM changes p JOIN recrawls r ON r.id = p.recrawl + 1
  WHERE p.url_id = u.referrer_id AND p.fold = 'late' AND u.id <= r.last_url))`;

const CHANGES = `
  SELECT ${HEAD}, u.key, c.at, c.was, ${BECAME} AS became, c.before_fetch AS "beforeFetch",
         c.before_status AS "beforeStatus", c.after_fetch AS "afterFetch", c.difference AS packed,
         (SELECT difference FROM change_samples WHERE id = c.sample_id) AS sample, c.under_id AS "underId", c.marks, u.blocked_by IS NOT NULL AS "isBlocked",
         u.referrer_id AS "referrerId", (${WAS_REACHABLE}) AS "wasReachable",
         u.checksum IS NOT NULL AND latest.body_id IS NULL AS "isWithheld"
  FROM ${WITH_URL} LEFT JOIN fetches latest ON latest.id = u.fetch_id`;

const countOf = (condition: string): string => `count(CASE WHEN ${condition} THEN 1 END)`;

const VISITS = `
  SELECT r.id AS visit, r.started_at AS "startedAt", ${countOf("c.change = 'new'")} AS "new",
         ${countOf("c.change = 'changed'")} AS changed, ${countOf("c.change = 'gone'")} AS gone,
         ${countOf("c.change <> 'unchanged' AND c.is_read = 0")} AS unread, ${countOf('c.fold IS NOT NULL')} AS folded
  FROM recrawls r LEFT JOIN (SELECT c.recrawl, c.change, c.fold, c.is_read FROM ${WITH_URL} WHERE u.blocked_by IS NULL) c
    ON c.recrawl = r.id
  GROUP BY r.id, r.started_at ORDER BY r.id DESC`;

async function versionsOf(db: Queries, urlId: number): Promise<PageVersion[]> {
  const rows = await db.all<PageVersion & { body: number | null }>(
    `SELECT id AS "fetch", at, status, coalesce(dom_id, body_id) AS body FROM fetches
     WHERE url_id = ? AND status NOT IN (304, 429) AND status < 500 ORDER BY id`,
    urlId,
  );
  return rows
    .filter(({ status, body }, at) => status !== rows[at - 1]?.status || body !== rows[at - 1]?.body)
    .map(({ body, ...version }) => version)
    .slice(-MAX_VERSIONS)
    .reverse();
}

export function changeViews(db: Queries): ChangeViews {
  const changes = async (condition: string, ...values: SqlValue[]): Promise<StoredChange[]> =>
    (await db.all<StoredChange>(`${CHANGES} WHERE ${condition}`, ...values)).map((row) => ({
      ...row,
      ...{ isRead: !!row.isRead, isWithheld: !!row.isWithheld, isBlocked: !!row.isBlocked },
      wasReachable: !!row.wasReachable,
    }));
  const heads = async (condition: string, value: number): Promise<ChangeHead[]> => {
    const sql = `SELECT ${HEAD} FROM ${WITH_URL} WHERE ${condition} AND u.blocked_by IS NULL ORDER BY c.recrawl DESC, u.id`;
    return (await db.all<ChangeHead>(sql, value)).map((row) => ({ ...row, isRead: !!row.isRead }));
  };

  return {
    async recrawls() {
      const rows = await db.all<Recrawl>(
        `SELECT id, basis, EXISTS (SELECT 1 FROM changes WHERE recrawl = r.id AND change IS NULL) AS "isPending"
         FROM recrawls r ORDER BY id DESC`,
      );
      return rows.map((row) => ({ ...row, isPending: !!row.isPending }));
    },

    visits: async () => db.all<SiteVisit>(VISITS),

    changesOf: (recrawl, after, limit) =>
      changes('c.recrawl = ? AND c.id > ? ORDER BY c.id LIMIT ?', recrawl, after, limit),
    ofUrls: (recrawl, urlIds) => changes(`c.recrawl + 0 = ? AND c.url_id ${AMONG}`, recrawl, JSON.stringify(urlIds)),
    uncompared: (after, limit) =>
      changes('c.change IS NULL AND c.difference IS NULL AND c.id > ? ORDER BY c.id LIMIT ?', after, limit),
    async byIds(ids) {
      const found = await changes(`c.id ${AMONG}`, JSON.stringify(ids));
      const titles = await ownTitles(
        db,
        found.map(({ urlId }) => urlId),
      );
      return found.map((change) => ({ ...change, ownTitle: titles.get(change.urlId) }));
    },

    heads(period, folded) {
      const kind = folded ? 'c.fold IS NOT NULL' : "c.change <> 'unchanged'";
      return 'since' in period
        ? heads(`${kind} AND c.at >= ?`, Math.floor(period.since))
        : heads(`${kind} AND c.recrawl = ?`, period.recrawl);
    },
    foldedUnder: (id) => heads('c.under_id = ?', id),

    async urlsFound(change) {
      const sql = "SELECT coalesce(copy_of, id) AS id FROM urls WHERE change <> 'unchanged' AND change = ?";
      return (await db.all<{ id: number }>(sql, change)).map(({ id }) => id);
    },

    evidence: async (from, to) =>
      db.all('SELECT recrawl, url_id AS "urlId", slot, witness FROM noise WHERE recrawl BETWEEN ? AND ?', from, to),

    async answer(urlId, fetchId) {
      const row = await db.get<Omit<StoredAnswer, 'headers'> & { headers: StoredHeaders }>(
        `SELECT f.at, f.status, f.bytes, f.response_headers AS headers, b.checksum
         FROM fetches f LEFT JOIN bodies b ON b.id = coalesce(f.dom_id, f.body_id) WHERE f.id = ? AND f.url_id = ?`,
        ...[fetchId, urlId],
      );
      return row ? { ...row, headers: readHeaders(row.headers) } : null;
    },

    versions: (urlId) => versionsOf(db, urlId),

    pagesOf: async (host, limit) =>
      db.all(
        `SELECT id, key, title, copy_of AS "copyOf" FROM urls
         WHERE pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID}) AND title IS NOT NULL
           AND (state IN ('indexed', 'duplicate') OR reason = 'noindex') AND blocked_by IS NULL ORDER BY id DESC LIMIT ?`,
        ...[host, limit],
      ),
  };
}

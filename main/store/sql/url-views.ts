import type { Facts } from '../../../shared/text/phrases.ts';
import type { UrlRow, UrlState } from '../../../shared/urls.ts';
import type { Capture, ScannedUrl } from '../records.ts';
import type { LinkRecord, StoreViews } from '../store.ts';
import type { Queries, SqlValue } from './queries.ts';
import { connectionsOf } from './connections.ts';
import { fromJson, HOST_ID, paged } from './fragments.ts';

const IDS_PER_SCAN = 2000;
const PAGES_PER_LINK_PAGE = 50;

type Row = Omit<UrlRow, 'evidence'> & { id: number; evidence: string | null; blockedBy: string | null };

const URL_ROWS = `
  SELECT u.id, coalesce(u.href, u.key) AS url, u.state, u.reason, u.status, u.depth, coalesce(r.href, r.key) AS referrer, u.evidence,
         p.text AS pattern, u.title, u.fetched_at AS fetchedAt, u.change, u.blocked_by AS blockedBy
  FROM urls u JOIN patterns p ON p.id = u.pattern_id LEFT JOIN urls r ON r.id = u.referrer_id`;

function toUrlRow({ blockedBy, ...row }: Row): UrlRow & { id: number } {
  if (blockedBy !== null) return { ...row, state: 'blocked', reason: 'blacklisted', evidence: { rule: blockedBy } };
  return { ...row, evidence: fromJson<Facts>(row.evidence) };
}

/** Spelt so that SQLite sees which of its partial indexes will do. */
function stateCondition(state: UrlState | undefined): string {
  if (state === 'blocked') return "u.id IN (SELECT id FROM urls WHERE blocked_by IS NOT NULL AND ? = 'blocked')";
  return `u.state = ? AND u.blocked_by IS NULL ${state === 'queued' ? '' : "AND u.state <> 'queued'"}`;
}

/** Rules are tried on other spellings too, where a URL has any. */
const MAY_CONTAIN = `instr(key, ?4) > 0 OR href IS NOT NULL OR instr(key, '%') > 0 OR instr(key, '+') > 0 OR instr(key, 'xn--') > 0`;

/** Addresses are stored with spaces and letters beyond ASCII percent-encoded. */
const asInAddress = (text: string): string =>
  text.replace(/[^!-~]+/g, (letters) => Buffer.from(letters).toString('hex').replace(/../g, '%$&')).toLowerCase();

type UrlViews = Pick<
  StoreViews,
  'url' | 'urls' | 'recentUrls' | 'scan' | 'roots' | 'connections' | 'links' | 'capture' | 'hits'
>;

export function urlViews(db: Queries): UrlViews {
  return {
    async url(key) {
      const row = await db.get<Row>(`${URL_ROWS} WHERE u.key = ?`, key);
      return row ? toUrlRow(row) : null;
    },

    async urls({ state, host, pattern, containing }, after, limit) {
      const conditions: [string, SqlValue | undefined][] = [
        ['u.id > ?', after],
        [stateCondition(state), state],
        [`u.pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID})`, host],
        ['u.pattern_id IN (SELECT id FROM patterns WHERE text = ?)', pattern],
        ['instr(lower(u.key), ?) > 0', containing && asInAddress(containing)],
      ];
      const given = conditions.filter(([, value]) => value !== undefined);
      const sql = `${URL_ROWS} WHERE ${given.map(([condition]) => condition).join(' AND ')} ORDER BY u.id LIMIT ?`;
      return paged((await db.all<Row>(sql, ...given.map(([, value]) => value ?? null), limit)).map(toUrlRow), limit);
    },

    async recentUrls(limit) {
      const latest =
        'SELECT url_id, max(id) AS seq FROM (SELECT id, url_id FROM log WHERE url_id IS NOT NULL ORDER BY id DESC LIMIT ?) recent GROUP BY url_id';
      return (await db.all<Row>(`${URL_ROWS} JOIN (${latest}) l ON l.url_id = u.id ORDER BY l.seq DESC`, limit)).map(
        toUrlRow,
      );
    },

    async scan(states, after, containing = '') {
      const end = after + IDS_PER_SCAN;
      // One JSON text is several times quicker to hand over than thousands of rows.
      const found = await db.get<{ rows: string }>(
        `SELECT json_group_array(json_object('id', id, 'key', key, 'href', coalesce(href, key), 'state', state, 'reason', reason, 'depth', depth,
                                             'role', role, 'blockedBy', blocked_by, 'detection', detection_id)) AS rows
         FROM urls WHERE id > ?1 AND id <= ?2 AND (instr(?3, state) > 0 OR ?3 IS NULL) AND (${MAY_CONTAIN})`,
        ...[after, end, states && states.join(), containing],
      );
      const more = await db.get('SELECT 1 FROM urls WHERE id > ? LIMIT 1', end);
      return { rows: JSON.parse(found?.rows ?? '[]') as ScannedUrl[], next: more ? end : null };
    },

    async roots() {
      return db.all(
        "SELECT u.key, t.key AS target FROM urls u LEFT JOIN urls t ON t.id = u.target_id WHERE u.role = 'root' ORDER BY u.id",
      );
    },

    async connections(id) {
      return connectionsOf(db, id);
    },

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
      const row = await db.get<Omit<Capture, 'headers'> & { headers: string }>(
        `SELECT coalesce(u.href, u.key) AS url, f.at, f.response_headers AS headers, b.packed
         FROM urls u JOIN fetches latest ON latest.id = u.fetch_id AND (latest.body_id IS NOT NULL OR u.checksum IS NULL)
         JOIN fetches f ON f.id = coalesce(?, u.fetch_id) AND f.url_id = u.id JOIN bodies b ON b.id = coalesce(f.dom_id, f.body_id)
         WHERE u.id = ? AND b.file IS NULL`,
        ...[fetchId ?? null, id],
      );
      return row ? { ...row, headers: JSON.parse(row.headers) as Capture['headers'] } : null;
    },

    async hits(rules) {
      const sql = 'SELECT count(*) AS n FROM urls WHERE blocked_by = ?';
      return Promise.all(rules.map(async (rule) => (await db.get<{ n: number }>(sql, rule))?.n ?? 0));
    },
  };
}

// The report's queries. Each is worded so that SQLite can answer it from a partial index, without a pass over all URLs.
import { LARGE_PAGE_BYTES, SLOW_PAGE_MS } from '../../../shared/report.ts';
import type { Selection } from '../../report/storage.ts';

/** Must match SQLite's `slow_or_large` index. To change a limit, add a migration that rebuilds the index. */
export const SLOW_OR_LARGE = `(ms >= ${SLOW_PAGE_MS} OR bytes >= ${LARGE_PAGE_BYTES})`;

const SELECT = 'SELECT u.id, u.key, coalesce(u.href, u.key) AS url, u.status';
const WITH_FETCH = 'urls u JOIN fetches f ON f.id = u.fetch_id';
const IS_HTML = `(lower(f.response_headers) LIKE '%["content-type","text/html%'
  OR lower(f.response_headers) LIKE '%["content-type","application/xhtml%')`;
const IS_PAGE = "(u.state IN ('indexed', 'duplicate') OR u.reason = 'noindex')";
const IS_SHOWN = "u.state = 'indexed' AND u.blocked_by IS NULL";
const IS_COPY = "u.state = 'duplicate' AND u.role <> 'asset' AND u.blocked_by IS NULL";
const HAS_REASON = "u.reason <> 'out-of-scope'";
const IS_LINKED = `EXISTS (SELECT 1 FROM links l JOIN urls h ON h.id = l.from_id
  WHERE l.to_id = u.id AND h.state NOT IN ('failed', 'redirected') AND h.blocked_by IS NULL)`;
const REDIRECTS = "'permanent-redirect', 'temporary-redirect'";
const COPIES = "'exact-copy', 'near-copy', 'view', 'canonical-copy'";
const HARMLESS =
  "'not-included', 'not-text', 'checked', 'saved', 'stylesheet', 'sitemap', 'no-sitemap', 'feed-not-needed', 'empty-page'";

/** Each ends in a condition on `u`. `?1` is the id after which to begin. */
export const SELECTIONS: Record<Selection, string> = {
  indexed: `${SELECT}, f.response_headers AS headers FROM urls u LEFT JOIN fetches f ON f.id = u.fetch_id
    WHERE u.state = 'indexed' AND u.state <> 'queued' AND u.target_id IS NULL`,

  'failed-revisits': `SELECT u.id, u.key, coalesce(u.href, u.key) AS url, u.role, u.revisit AS state, ${IS_LINKED} AS linked,
      CAST(u.revisit_evidence ->> 'status' AS INTEGER) AS status, u.revisit_reason AS reason, u.revisit_evidence AS evidence
    FROM urls u WHERE u.revisit = 'failed'`,

  shortfalls: `${SELECT}, u.role, u.state, u.reason, u.evidence, ${IS_LINKED} AS linked
    FROM urls u WHERE ${HAS_REASON} AND u.reason NOT IN (${HARMLESS}, ${REDIRECTS}) AND u.state <> 'held'
      AND (u.reason NOT IN (${COPIES})
        OR (u.role = 'asset' AND EXISTS (SELECT 1 FROM fetches f WHERE f.id = u.fetch_id AND ${IS_HTML})))`,

  redirects: `${SELECT}, u.state, u.target_id AS target, u.evidence FROM urls u
    WHERE ${HAS_REASON} AND u.reason IN (${REDIRECTS}, 'redirect-loop') AND u.target_id IS NOT NULL`,

  originals: `${SELECT}, g.pages FROM (
      SELECT u.copy_of AS id, count(*) + 1 AS pages FROM urls u WHERE u.copy_of > ?1 AND ${IS_COPY} GROUP BY u.copy_of
    ) g CROSS JOIN urls u WHERE u.id = g.id AND u.state = 'indexed'`,

  'same-title': `${SELECT}, u.title, g.pages FROM (
      SELECT min(u.id) AS id, count(*) AS pages FROM ${WITH_FETCH} WHERE ${IS_SHOWN} AND ${IS_HTML} AND u.title IN (
        SELECT u.title FROM urls u WHERE ${IS_SHOWN} AND u.title > '' GROUP BY u.title HAVING count(*) > 1)
      GROUP BY u.title
    ) g CROSS JOIN urls u WHERE u.id = g.id AND g.pages > 1`,

  'slow-or-large': `${SELECT}, f.ms, f.bytes, ${IS_HTML} AS html FROM ${WITH_FETCH}
    WHERE u.id IN (SELECT url_id FROM fetches WHERE ${SLOW_OR_LARGE}) AND ${IS_PAGE}`,

  untitled: `${SELECT} FROM ${WITH_FETCH} WHERE ${IS_SHOWN} AND u.title = '' AND ${IS_HTML}`,

  changed: `${SELECT}, u.change FROM urls u WHERE u.change <> 'unchanged'`,

  unlinked: `${SELECT} FROM urls u WHERE u.id IN (
      SELECT l.to_id FROM urls u CROSS JOIN links l WHERE ${HAS_REASON} AND u.reason = 'sitemap' AND l.from_id = u.id
        AND l.to_id > ?1 AND NOT EXISTS (
          SELECT 1 FROM links k JOIN urls h ON h.id = k.from_id
          WHERE k.to_id = l.to_id AND h.state = 'indexed' AND h.blocked_by IS NULL))
    AND ${IS_PAGE} AND u.role <> 'root'`,
};

/** The other members of the group that URL `?1` stands for. */
export const GROUP_MEMBERS = {
  originals: `FROM urls u WHERE u.copy_of = ?1 AND ${IS_COPY}`,
  'same-title': `FROM ${WITH_FETCH}
    WHERE u.title = (SELECT title FROM urls WHERE id = ?1) AND u.id <> ?1 AND ${IS_SHOWN} AND ${IS_HTML}`,
};

// The lists of URLs that the report and the sitemap are made from.
import type { Selection } from '../../report/storage.ts';

const SELECT = 'SELECT u.id, u.key, coalesce(u.href, u.key) AS url, u.status';

/** Of `f`, a fetch, and `b`, the body that was read of it. */
export const VERSION_COLUMNS =
  'f.id AS "fetchId", f.at, f.ms, f.bytes, f.response_headers AS headers, b.checksum AS body';
export const BODY_READ = 'bodies b ON b.id = coalesce(f.dom_id, f.body_id)';

/** Each ends in a condition on `u`. */
export const SELECTIONS: Record<Selection, string> = {
  indexed: `${SELECT}, u.canonical, f.response_headers AS headers
    FROM urls u LEFT JOIN fetches f ON f.id = u.fetch_id
    WHERE u.state = 'indexed' AND u.state <> 'queued' AND u.target_id IS NULL`,

  changed: `${SELECT}, u.change FROM urls u WHERE u.change <> 'unchanged'`,

  decided: `${SELECT}, u.role, u.state, u.reason, u.evidence, u.title, u.canonical, u.copy_of AS "copyOf",
      u.target_id AS target, u.fetched_at AS "fetchedAt", ${VERSION_COLUMNS},
      CASE WHEN u.revisit = 'failed' THEN u.revisit_reason END AS failure, u.revisit_evidence AS "failureEvidence"
    FROM urls u LEFT JOIN fetches f ON f.id = u.fetch_id LEFT JOIN ${BODY_READ}
    WHERE (u.fetch_id IS NOT NULL OR (u.reason NOT IN ('out-of-scope', 'not-included') AND u.state <> 'held'))`,
};

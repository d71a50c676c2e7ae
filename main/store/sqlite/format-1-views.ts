// Reads a crawl of format 1 that cannot be migrated now: it is on a read-only disk, or release 0.1.0 is writing it.
import type { Queries } from '../sql/queries.ts';
import type { Connection } from './connection.ts';

const PLAIN_COLUMNS = `id, key, href, host_id, pattern_id, role, blocked_by, depth, referrer_id, rank, hops, attempts,
  not_before, lineage, hold_group, detection_id, change, status, title, fetched_at, fetch_id, checksum, gist, similarity,
  canonical, copy_of, target_id`;

const resultAndRevisit = (column: string, revisitColumn: string): string =>
  `iif(earlier IS NULL, ${column}, earlier ->> '${column}') AS ${column}, iif(earlier IS NULL, NULL, ${column}) AS ${revisitColumn}`;

/** Temporary views hide the tables of the same names, for this connection alone. */
const VIEWS = `
  CREATE TEMP VIEW urls AS SELECT ${PLAIN_COLUMNS}, NULL AS headings, ${resultAndRevisit('state', 'revisit')},
    ${resultAndRevisit('reason', 'revisit_reason')}, ${resultAndRevisit('evidence', 'revisit_evidence')} FROM main.urls;
  CREATE TEMP VIEW fetches AS
    SELECT *, NULL AS description, NULL AS heading, NULL AS words, NULL AS page_language, NULL AS page_date FROM main.fetches;
  CREATE TEMP VIEW tallies AS
    WITH revisits AS MATERIALIZED (
      SELECT column1 AS kind, CASE column1 WHEN 1 THEN host_id WHEN 2 THEN pattern_id WHEN 3 THEN depth ELSE 0 END AS owner,
             state, revisit, count(*) AS n
      FROM temp.urls CROSS JOIN (VALUES (0), (1), (2), (3)) WHERE revisit IS NOT NULL AND blocked_by IS NULL GROUP BY 1, 2, 3, 4)
    SELECT * FROM main.tallies
    UNION ALL SELECT kind, owner, state, n FROM revisits
    UNION ALL SELECT kind, owner, revisit, -n FROM revisits
    UNION ALL SELECT kind, owner, 'revisit-' || revisit, n FROM revisits WHERE kind <> 3;
  CREATE TEMP TABLE certificates (origin, host, ends_at, seen_at);
  CREATE TEMP TABLE saved_searches (query, checked_at);
  CREATE TEMP VIEW notes AS SELECT * FROM main.notes UNION ALL VALUES ('upgradePending', 'true');
  CREATE TEMP TABLE recrawls (id, started_at, basis, last_url);
  CREATE TEMP TABLE changes (id, recrawl, url_id, at, seen, was, became, before_fetch, before_status, after_fetch, change,
    fold, under_id, is_read, marks, difference, sample_id);
  CREATE TEMP TABLE change_samples (id, url_id, difference);
  CREATE TEMP TABLE noise (recrawl, url_id, slot, witness);`;

/** The connection, showing today's tables whichever format the file has. A writer may migrate it between two queries. */
export function inCurrentFormat(db: Connection): Queries {
  const isFormat1 = (): boolean => db.get<{ user_version: number }>('PRAGMA user_version')?.user_version === 1;
  let hasViews = isFormat1();
  if (!hasViews) return db;
  db.exec(`PRAGMA temp_store = MEMORY; ${VIEWS}`);

  function current(): Connection {
    if (hasViews && !isFormat1()) {
      db.exec('DROP VIEW temp.tallies; DROP VIEW temp.urls; DROP VIEW temp.notes; DROP TABLE temp.saved_searches');
      db.exec('DROP VIEW temp.fetches; DROP TABLE temp.recrawls; DROP TABLE temp.changes; DROP TABLE temp.noise');
      db.exec('DROP TABLE temp.change_samples; DROP TABLE temp.certificates');
      hasViews = false;
    }
    return db;
  }
  return {
    dialect: db.dialect,
    all: (sql, ...values) => current().all(sql, ...values),
    get: (sql, ...values) => current().get(sql, ...values),
  };
}

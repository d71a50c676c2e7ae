import type { Frontier } from '../../crawl/storage.ts';
import { UNTIL_HOST_RETRY } from '../../model/batch.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { toClaimed, type ClaimRow } from '../sql/claims.ts';
import { HOST_ID, IN_FRONTIER, originRange, toJson } from '../sql/fragments.ts';
import { Tally } from '../sql/tallies.ts';
import type { Sql } from './database.ts';
import type { Writes } from './writes.ts';

export const NO_LIMIT = 2 ** 31 - 1;

/** SQL for the pages that count towards a budget: of the crawl, or of one host. */
export const pagesSpent = (kind: number, owner: string): string => `(
  SELECT coalesce(sum(n), 0) FROM tallies WHERE kind = ${kind} AND owner = ${owner}
  AND state IN ('fetching', 'indexed', 'fetched', 'duplicate', 'redirected', 'failed'))`;

/** Takes host, depth, time, worker, epoch and budget. A worker finds nothing in it unless its lease stands. */
const queue = (locking = ''): string => `
  urls WHERE host_id = (SELECT id FROM hosts WHERE name = ?1) AND ${IN_FRONTIER} AND depth <= ?2
  AND (?4::uuid IS NULL OR EXISTS (
    SELECT FROM leases l JOIN workers w ON w.id = l.worker_id
    WHERE l.host_id = (SELECT id FROM hosts WHERE name = ?1) AND w.id = ?4 AND epoch = ?5 AND expires_at > now() ${locking}))
  AND (?6::bigint IS NULL OR ${pagesSpent(Tally.crawl, '0')} < ?6)`;

const CLAIM = `
  WITH claimed AS (
    UPDATE urls SET state = 'fetching', not_before = 0 WHERE id = ANY (ARRAY(
      SELECT id FROM ${queue('FOR KEY SHARE OF w')} AND not_before <= ?3 ORDER BY rank, id LIMIT ?7 FOR NO KEY UPDATE))
    RETURNING *)
  SELECT u.id, u.key, coalesce(u.href, u.key) AS href, u.role, u.depth, u.rank, u.hops, u.attempts, u.lineage, u.earlier,
         u.checksum, u.gist, f.response_headers AS headers, r.key AS referrerKey, r.href AS referrerHref
  FROM claimed u LEFT JOIN urls r ON r.id = u.referrer_id LEFT JOIN fetches f ON f.id = u.fetch_id ORDER BY u.rank, u.id`;

const OF_ORIGIN = `host_id = ${HOST_ID} AND key >= ? AND key < ?`;
const originValues = (origin: string): string[] => [hostnameOf(`${origin}/`), ...originRange(origin)];

export function postgresFrontier(writes: Writes): Frontier {
  const { db, tenure } = writes;
  const change = (statement: string, ...values: unknown[]): Promise<number> =>
    writes.atomically((sql) => sql.run(statement, ...values));

  /** Null for a host that is not this worker's. */
  function queueValues(host: string, now: number, maxDepth: number | null): unknown[] | null {
    const epoch = tenure ? tenure.epochOf(host) : null;
    if (epoch === undefined) return null;
    const depth = Math.min(maxDepth ?? NO_LIMIT, NO_LIMIT);
    return [host, depth, Math.floor(now), tenure?.id ?? null, epoch, tenure?.limits.maxPages ?? null];
  }

  return {
    async hostsWithWork() {
      const rows = await db.sql.all<{ name: string }>(
        `SELECT name FROM hosts WHERE id IN (
           SELECT owner FROM tallies WHERE kind = ${Tally.host} AND state = 'queued' GROUP BY owner HAVING sum(n) > 0) ORDER BY id`,
      );
      return rows.map(({ name }) => name);
    },

    async nextDue(host, now, maxDepth) {
      const values = queueValues(host, now, maxDepth);
      if (!values) return null;
      const row = await db.sql.get<{ due: number | null }>(
        `SELECT coalesce((SELECT not_before FROM ${queue()} AND not_before <= ?3 ORDER BY rank, id LIMIT 1),
                         (SELECT min(not_before) FROM ${queue()})) AS due`,
        ...values,
      );
      const due = row?.due ?? null;
      return due === null ? null : Math.max(due, now);
    },

    async claim(host, limit, now, maxDepth) {
      const values = queueValues(host, now, maxDepth);
      if (!values) return [];
      const claim = (sql: Sql): Promise<ClaimRow[]> => sql.all(CLAIM, ...values, limit);
      // Under a budget, workers count and claim one after another, so that together they never overspend.
      const inTurn = `SELECT pg_advisory_xact_lock(${db.lockKey('budget')})`;
      return (await (tenure?.limits.maxPages ? db.transaction(claim, inTurn) : claim(db.sql))).map(toClaimed);
    },

    async defer(origin, notBefore, { reason, evidence }) {
      await change(
        `UPDATE urls SET not_before = ?, reason = ?, evidence = ? WHERE pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID})
         AND key >= ? AND key < ? AND state = 'queued' AND not_before <> ${UNTIL_HOST_RETRY}`,
        ...[Math.ceil(notBefore), reason ?? null, toJson(evidence), ...originValues(origin)],
      );
    },

    async clearWaits(host) {
      const all = 'UPDATE urls SET not_before = 0 WHERE not_before <> 0';
      await (host === undefined ? change(all) : change(`${all} AND host_id = ${HOST_ID}`, host));
    },

    // What other workers are fetching or downloading is left to them for as long as they are there.
    recover: () =>
      writes.atomically(async (sql) => {
        const self = tenure?.id ?? null;
        await sql.run(
          `DELETE FROM file_parts p WHERE NOT EXISTS (SELECT FROM workers WHERE id IS DISTINCT FROM ? AND expires_at > now())
           AND NOT EXISTS (SELECT FROM bodies WHERE file = p.file)`,
          self,
        );
        return sql.run(
          `UPDATE urls u SET state = 'queued' WHERE state = 'fetching'
           AND NOT EXISTS (SELECT FROM leases l WHERE l.host_id = u.host_id AND worker_id IS NOT NULL AND worker_id IS DISTINCT FROM ?)`,
          self,
        );
      }),

    queueRevisits: (goneSince) =>
      writes.atomically(async (sql) => {
        await sql.run('UPDATE urls SET change = NULL WHERE change IS NOT NULL');
        return sql.run(
          `UPDATE urls SET earlier = iif(state = 'failed', NULL, json_object('state', state, 'reason', reason, 'evidence', evidence::json)::text),
                           state = 'queued', reason = NULL, evidence = NULL, attempts = 0, not_before = 0, rank = depth
           WHERE state IN ('indexed', 'fetched', 'duplicate', 'redirected', 'failed') AND blocked_by IS NULL
             AND reason IS DISTINCT FROM 'permanent-redirect' AND NOT (coalesce(reason, '') IN ('not-found', 'gone') AND fetched_at >= ?)`,
          Math.floor(goneSince),
        );
      }),

    async requeueDisallowed(origin) {
      await change(
        `UPDATE urls SET state = 'queued', reason = NULL, evidence = NULL
         WHERE ${OF_ORIGIN} AND state = 'skipped' AND reason IN ('robots-disallowed', 'robots-forbidden')`,
        ...originValues(origin),
      );
    },
  };
}

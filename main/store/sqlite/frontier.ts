import type { Frontier } from '../../crawl/storage.ts';
import { UNTIL_HOST_RETRY } from '../../model/batch.ts';
import { toClaimed, type ClaimRow } from '../sql/claims.ts';
import { HOST_ID, IN_FRONTIER, originRange, toJson } from '../sql/fragments.ts';
import { Tally } from '../sql/tallies.ts';
import { dropUnfinishedFiles } from './bodies.ts';
import type { Connection } from './connection.ts';
import type { Transactions } from './transactions.ts';
import type { VisitedSet } from './visited-set.ts';

const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const QUEUE = `urls INDEXED BY frontier WHERE host_id = ${HOST_ID} AND ${IN_FRONTIER} AND depth <= ?`;

export function sqliteFrontier(db: Connection, transactions: Transactions, visited: VisitedSet): Frontier {
  const changeMany = (work: () => number): number =>
    transactions.write(() => {
      visited.forgetCache();
      return work();
    });

  return {
    async hostsWithWork() {
      const sql = `SELECT name FROM tallies JOIN hosts ON id = owner WHERE kind = ${Tally.host} AND state = 'queued' AND n > 0 ORDER BY id`;
      return db.all<{ name: string }>(sql).map((row) => row.name);
    },

    async nextDue(host, now, maxDepth) {
      const depth = maxDepth ?? NO_LIMIT;
      if (db.get(`SELECT 1 FROM ${QUEUE} AND not_before <= ? LIMIT 1`, host, depth, now)) return now;
      return db.get<{ due: number | null }>(`SELECT min(not_before) AS due FROM ${QUEUE}`, host, depth)?.due ?? null;
    },

    async claim(host, limit, now, maxDepth) {
      const rows = db.all<ClaimRow>(
        `SELECT u.id, u.key, coalesce(u.href, u.key) AS href, u.role, u.depth, u.rank, u.hops, u.attempts, u.lineage, u.earlier,
                u.checksum, u.gist, f.response_headers AS headers, r.key AS referrerKey, r.href AS referrerHref
         FROM urls u INDEXED BY frontier LEFT JOIN urls r ON r.id = u.referrer_id LEFT JOIN fetches f ON f.id = u.fetch_id
         WHERE u.host_id = ${HOST_ID} AND u.state = 'queued' AND u.blocked_by IS NULL AND u.not_before >= 0
           AND u.depth <= ? AND u.not_before <= ? ORDER BY u.rank, u.id LIMIT ?`,
        ...[host, maxDepth ?? NO_LIMIT, now, limit],
      );
      for (const { id } of rows) {
        transactions.write(() => db.run("UPDATE urls SET state = 'fetching', not_before = 0 WHERE id = ?", id));
        visited.update(id, { state: 'fetching' });
      }
      return rows.map(toClaimed);
    },

    async defer(origin, notBefore, { reason, evidence }) {
      const sql = `UPDATE urls SET not_before = ?, reason = ?, evidence = ? WHERE key >= ? AND key < ? AND state = 'queued' AND not_before <> ${UNTIL_HOST_RETRY}`;
      transactions.write(() => db.run(sql, notBefore, reason ?? null, toJson(evidence), ...originRange(origin)));
    },

    async clearWaits(host) {
      const sql = `UPDATE urls SET not_before = 0 WHERE not_before <> 0`;
      transactions.write(() => (host === undefined ? db.run(sql) : db.run(`${sql} AND host_id = ${HOST_ID}`, host)));
    },

    async recover() {
      transactions.write(() => dropUnfinishedFiles(db));
      return changeMany(() =>
        db.run("UPDATE urls SET state = 'queued' WHERE state = 'fetching' AND state <> 'queued'"),
      );
    },

    async queueRevisits(goneSince) {
      return changeMany(() => {
        db.run('UPDATE urls SET change = NULL WHERE change IS NOT NULL');
        return db.run(
          `UPDATE urls SET earlier = iif(state = 'failed', NULL, json_object('state', state, 'reason', reason, 'evidence', json(evidence))),
                           state = 'queued', reason = NULL, evidence = NULL, attempts = 0, not_before = 0, rank = depth
           WHERE state IN ('indexed', 'fetched', 'duplicate', 'redirected', 'failed') AND blocked_by IS NULL
             AND reason IS NOT 'permanent-redirect' AND NOT (coalesce(reason, '') IN ('not-found', 'gone') AND fetched_at >= ?)`,
          goneSince,
        );
      });
    },

    async requeueDisallowed(origin) {
      const rows = transactions.write(() =>
        db.all<{ id: number }>(
          `UPDATE urls SET state = 'queued', reason = NULL, evidence = NULL
           WHERE key >= ? AND key < ? AND state = 'skipped' AND reason IN ('robots-disallowed', 'robots-forbidden') RETURNING id`,
          ...originRange(origin),
        ),
      );
      for (const { id } of rows) visited.update(id, { state: 'queued', reason: null });
    },
  };
}

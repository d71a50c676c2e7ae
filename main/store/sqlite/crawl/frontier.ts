import type { Frontier } from '../../../crawl/storage.ts';
import { REQUESTED_ONLY, REQUESTED_RANK, UNTIL_HOST_RETRY } from '../../../model/batch.ts';
import {
  HOST_ID,
  IN_FRONTIER,
  originRange,
  QUEUE_STATE,
  setQueueState,
  setWaitReason,
  toJson,
  withinDepth,
} from '../../sql/fragments.ts';
import { selectClaims, sharedFrontier, toClaimed, type ClaimRow } from '../../sql/frontier.ts';
import type { Statement } from '../../sql/queries.ts';
import { dropUnfinishedFiles } from '../bodies.ts';
import type { Connection } from '../connection.ts';
import type { Transactions } from '../transactions.ts';
import type { VisitedSet } from './visited-set.ts';

const NO_LIMIT = Number.MAX_SAFE_INTEGER;
const QUEUE = `urls INDEXED BY frontier WHERE host_id = ${HOST_ID} AND ${IN_FRONTIER} AND rank <= ? AND ${withinDepth('?')}`;
const CLAIM = `${selectClaims('urls u INDEXED BY frontier')}
  WHERE u.host_id = ${HOST_ID} AND coalesce(u.revisit, u.state) = 'queued' AND u.blocked_by IS NULL AND u.not_before >= 0
    AND u.rank <= ? AND ${withinDepth('?', 'u')} AND u.not_before <= ? ORDER BY u.rank, u.id LIMIT ?`;
const MARK_CLAIMED = `UPDATE urls SET ${setQueueState('fetching')}, not_before = 0 WHERE id = ?`;

/** The highest rank and depth to claim. The rank spares a host whose budget is spent a pass over its queue. */
const limitsOf = (maxDepth: number | null): [number, number] => [
  maxDepth === REQUESTED_ONLY ? REQUESTED_RANK : NO_LIMIT,
  maxDepth ?? NO_LIMIT,
];

export function sqliteFrontier(db: Connection, transactions: Transactions, visited: VisitedSet): Frontier {
  function write(...statements: Statement[]): number {
    const changed = transactions.write(() => statements.map((statement) => db.run(...statement)).at(-1) ?? 0);
    if (changed > 0) visited.forgetCache();
    return changed;
  }

  return {
    ...sharedFrontier(db, write),

    async nextDue(host, now, maxDepth) {
      const limits = limitsOf(maxDepth);
      if (db.get(`SELECT 1 FROM ${QUEUE} AND not_before <= ? LIMIT 1`, host, ...limits, now)) return now;
      return (
        db.get<{ due: number | null }>(`SELECT min(not_before) AS due FROM ${QUEUE}`, host, ...limits)?.due ?? null
      );
    },

    async claim(host, limit, now, maxDepth) {
      const rows = db.all<ClaimRow>(CLAIM, host, ...limitsOf(maxDepth), now, limit);
      for (const { id, revisit } of rows) {
        transactions.write(() => db.run(MARK_CLAIMED, id));
        if (revisit === null) visited.update(id, { state: 'fetching' });
      }
      return rows.map(toClaimed);
    },

    async recover() {
      transactions.write(() => dropUnfinishedFiles(db));
      // The second condition lets SQLite use the partial index `urls_by_state`.
      const firstVisits = write(["UPDATE urls SET state = 'queued' WHERE state = 'fetching' AND state <> 'queued'"]);
      return firstVisits + write(["UPDATE urls SET revisit = 'queued' WHERE revisit = 'fetching'"]);
    },

    async defer(origin, notBefore, { reason, evidence }) {
      const sql = `UPDATE urls SET not_before = ?1, ${setWaitReason('?2', '?3')}
                   WHERE key >= ?4 AND key < ?5 AND ${QUEUE_STATE} = 'queued' AND not_before <> ${UNTIL_HOST_RETRY}`;
      transactions.write(() => db.run(sql, notBefore, reason ?? null, toJson(evidence), ...originRange(origin)));
    },
  };
}

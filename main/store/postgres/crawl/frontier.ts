import type { Frontier } from '../../../crawl/storage.ts';
import { REQUESTED_ONLY, REQUESTED_RANK, UNTIL_HOST_RETRY } from '../../../model/batch.ts';
import { FETCHED_STATES } from '../../../model/records.ts';
import { UNREQUESTED_REVISITS } from '../../../model/totals.ts';
import { hostnameOf } from '../../../url/canonical.ts';
import {
  HOST_ID,
  IN_FRONTIER,
  oneOf,
  originRange,
  QUEUE_STATE,
  setQueueState,
  setWaitReason,
  toJson,
  withinDepth,
} from '../../sql/fragments.ts';
import { selectClaims, sharedFrontier, toClaimed, type ClaimRow } from '../../sql/frontier.ts';
import type { Statement } from '../../sql/queries.ts';
import { revisitTally, Tally } from '../../sql/tallies.ts';
import type { Sql } from '../database.ts';
import type { WriteQueue } from '../write-queue.ts';

export const NO_LIMIT = 2 ** 31 - 1;

const UNREQUESTED = UNREQUESTED_REVISITS.map(revisitTally);

/** SQL for the pages that count towards the budget of the crawl or of one host: `countSpent`, and those in flight. */
export const pagesTowardsBudget = (kind: number, owner: string): string => `(
  SELECT coalesce(sum(iif(state ${oneOf(UNREQUESTED)}, -n, n)), 0) FROM tallies WHERE kind = ${kind} AND owner = ${owner}
  AND state ${oneOf(['fetching', ...FETCHED_STATES, ...UNREQUESTED])})`;

/** A host's queue. It takes `queueValues`, and is empty for a worker that has lost the lease or spent the budget. */
const queue = (locking = ''): string => `
  urls WHERE host_id = (SELECT id FROM hosts WHERE name = ?1) AND ${IN_FRONTIER} AND ${withinDepth('?2')}
  AND (?4::uuid IS NULL OR EXISTS (
    SELECT FROM leases l JOIN workers w ON w.id = l.worker_id
    WHERE l.host_id = (SELECT id FROM hosts WHERE name = ?1) AND w.id = ?4 AND epoch = ?5 AND expires_at > now() ${locking}))
  AND rank <= (SELECT CASE WHEN ?2 > ${REQUESTED_ONLY} AND (?6::bigint IS NULL OR ${pagesTowardsBudget(Tally.crawl, '0')} < ?6)
               THEN ${NO_LIMIT} ELSE ${REQUESTED_RANK} END)`;

const CLAIM = `
  WITH claimed AS (
    UPDATE urls SET ${setQueueState('fetching')}, not_before = 0 WHERE id = ANY (ARRAY(
      SELECT id FROM ${queue('FOR KEY SHARE OF w')} AND not_before <= ?3 ORDER BY rank, id LIMIT ?7 FOR NO KEY UPDATE))
    RETURNING *)
  ${selectClaims('claimed u')} ORDER BY u.rank, u.id`;

export function postgresFrontier(writes: WriteQueue): Frontier {
  const { db, fence } = writes;
  const write = (...statements: Statement[]): Promise<number> =>
    writes.transaction(async (sql) => {
      let changed = 0;
      for (const statement of statements) changed = await sql.run(...statement);
      return changed;
    });

  /** Host, depth, time, worker, epoch and page budget. Null for a host that is not this worker's. */
  function queueValues(host: string, now: number, maxDepth: number | null): unknown[] | null {
    const epoch = fence ? fence.epochOf(host) : null;
    if (epoch === undefined) return null;
    const depth = Math.min(maxDepth ?? NO_LIMIT, NO_LIMIT);
    return [host, depth, Math.floor(now), fence?.id ?? null, epoch, fence?.limits.maxPages ?? null];
  }

  return {
    ...sharedFrontier(db.sql, write),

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
      const budgetLock = `SELECT pg_advisory_xact_lock(${db.lockKey('budget')})`;
      return (await (fence?.limits.maxPages ? db.transaction(claim, budgetLock) : claim(db.sql))).map(toClaimed);
    },

    // What other live workers are fetching or downloading is left to them.
    recover: () =>
      write(
        [
          `DELETE FROM file_parts p WHERE NOT EXISTS (SELECT FROM workers WHERE id IS DISTINCT FROM ? AND expires_at > now())
           AND NOT EXISTS (SELECT FROM bodies WHERE file = p.file)`,
          fence?.id ?? null,
        ],
        [
          `UPDATE urls u SET ${setQueueState('queued')} WHERE ${QUEUE_STATE} = 'fetching'
           AND NOT EXISTS (SELECT FROM leases l WHERE l.host_id = u.host_id AND worker_id IS NOT NULL AND worker_id IS DISTINCT FROM ?)`,
          fence?.id ?? null,
        ],
      ),

    // Keys are under a hash index here, so the origin's URLs are found through its host's patterns.
    async defer(origin, notBefore, { reason, evidence }) {
      await write([
        `UPDATE urls SET not_before = ?1, ${setWaitReason('?2::text', '?3::text')}
         WHERE pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID})
         AND key >= ? AND key < ? AND ${QUEUE_STATE} = 'queued' AND not_before <> ${UNTIL_HOST_RETRY}`,
        ...[Math.ceil(notBefore), reason ?? null, toJson(evidence), hostnameOf(`${origin}/`), ...originRange(origin)],
      ]);
    },
  };
}

import type { UrlUpdate } from '../../../model/batch.ts';
import { AMONG, QUEUE_STATE } from '../../sql/fragments.ts';
import { Tally } from '../../sql/tallies.ts';
import type { Connection } from '../connection.ts';

/** Whether the update does nothing but block or unblock. */
export const onlyBlocks = (update: UrlUpdate): boolean =>
  update.blockedBy !== undefined && Object.keys(update).length === 2;

/** What the trigger `tally_update` would do row by row. Takes the ids, and 1 if they are about to be blocked or else -1. */
const MOVE_TALLIES = `
  WITH moved AS MATERIALIZED (
    SELECT host_id, pattern_id, depth, state, count(*) * ?2 AS n FROM urls
    WHERE id IN (SELECT value FROM json_each(?1)) AND (blocked_by IS NULL) = (?2 > 0) GROUP BY pattern_id, depth, state),
  sums (kind, owner, state, n) AS (
    SELECT ${Tally.crawl}, 0, state, sum(n) FROM moved GROUP BY state
    UNION ALL SELECT ${Tally.host}, host_id, state, sum(n) FROM moved GROUP BY host_id, state
    UNION ALL SELECT ${Tally.pattern}, pattern_id, state, n FROM moved
    UNION ALL SELECT ${Tally.depth}, depth, state, sum(n) FROM moved GROUP BY depth, state)
  INSERT INTO tallies SELECT kind, owner, iif(column1 > 0, 'blocked', state), n * column1 FROM sums CROSS JOIN (VALUES (1), (-1))
  WHERE true ON CONFLICT DO UPDATE SET n = n + excluded.n`;

/** To be called within a transaction, so that nothing else ever sees the row in `bulk_change`. */
function setBlocks(db: Connection, ids: string, rule: string | null): void {
  db.run(MOVE_TALLIES, ids, rule === null ? -1 : 1);
  db.run('INSERT INTO bulk_change VALUES (1)');
  db.run(`UPDATE urls SET blocked_by = ? WHERE id ${AMONG}`, rule, ids);
  db.run('DELETE FROM bulk_change');
}

/** A few statements for each rule, since a rule may block a million URLs. Returns the hosts that get queued URLs back. */
export function markBlocks(db: Connection, updates: UrlUpdate[]): string[] {
  const byRule = new Map<string | null, number[]>();
  for (const [id, rule] of new Map(updates.map(({ id, blockedBy = null }) => [id, blockedBy]))) {
    const ids = byRule.get(rule);
    if (ids) ids.push(id);
    else byRule.set(rule, [id]);
  }
  for (const [rule, ids] of byRule) setBlocks(db, JSON.stringify(ids), rule);
  const unblocked = byRule.get(null);
  if (!unblocked) return [];
  const sql = `SELECT name FROM hosts WHERE id IN (SELECT host_id FROM urls WHERE id ${AMONG} AND ${QUEUE_STATE} = 'queued')`;
  return db.all<{ name: string }>(sql, JSON.stringify(unblocked)).map(({ name }) => name);
}

import type { UrlUpdate } from '../../../model/batch.ts';
import { AMONG, QUEUE_STATE } from '../../sql/fragments.ts';
import type { Connection } from '../connection.ts';

/** Whether the update does nothing but block or unblock. */
export const onlyBlocks = (update: UrlUpdate): boolean =>
  update.blockedBy !== undefined && Object.keys(update).length === 2;

/** One statement for each rule, since a rule may block a million URLs. Returns the hosts that get queued URLs back. */
export function markBlocks(db: Connection, updates: UrlUpdate[]): string[] {
  const byRule = new Map<string | null, number[]>();
  for (const [id, rule] of new Map(updates.map(({ id, blockedBy = null }) => [id, blockedBy]))) {
    const ids = byRule.get(rule);
    if (ids) ids.push(id);
    else byRule.set(rule, [id]);
  }
  for (const [rule, ids] of byRule)
    db.run(`UPDATE urls SET blocked_by = ? WHERE id ${AMONG}`, rule, JSON.stringify(ids));
  const unblocked = byRule.get(null);
  if (!unblocked) return [];
  const sql = `SELECT name FROM hosts WHERE id IN (SELECT host_id FROM urls WHERE id ${AMONG} AND ${QUEUE_STATE} = 'queued')`;
  return db.all<{ name: string }>(sql, JSON.stringify(unblocked)).map(({ name }) => name);
}

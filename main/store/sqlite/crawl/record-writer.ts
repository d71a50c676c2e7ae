import type { Batch } from '../../../model/batch.ts';
import { changeStatements } from '../../sql/change-statements.ts';
import { recordStatements } from '../../sql/statements.ts';
import type { Connection } from '../connection.ts';

/** Writes the parts of a batch that are not about single URLs. */
export function writeRecords(db: Connection, batch: Batch): void {
  const { detectorState, robots, sample, notes } = batch;
  for (const statement of recordStatements(batch)) db.run(...statement);
  for (const statement of changeStatements(batch)) db.run(...statement);
  for (const [name, state] of detectorState ?? []) {
    if (state.length === 0) db.run('DELETE FROM detector_state WHERE name = ?', name);
    else db.run('REPLACE INTO detector_state VALUES (?, ?)', name, state);
  }
  if (robots) {
    const { origin, host, status, body, fetchedAt, expiresAt } = robots;
    // The driver binds an empty body as NULL.
    const sql = "REPLACE INTO robots VALUES (?, ?, ?, coalesce(?, x''), ?, ?)";
    db.run(sql, origin, host, status, body, Math.round(fetchedAt), Math.round(expiresAt));
  }
  if (sample) {
    const { at, seconds, indexed, fetched, duplicate, redirected, failed, queued, held, responseMs } = sample;
    const sql = 'INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)';
    db.run(sql, at, seconds, indexed, fetched, duplicate, redirected, failed, queued, held, responseMs);
  }
  for (const [name, value] of Object.entries(notes ?? {}))
    db.run('REPLACE INTO notes VALUES (?, ?)', name, JSON.stringify(value));
}

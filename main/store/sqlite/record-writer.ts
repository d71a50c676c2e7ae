import type { Batch } from '../../model/batch.ts';
import { toJson } from '../sql/fragments.ts';
import { dropFile } from './bodies.ts';
import type { Connection } from './connection.ts';

/** Writes the parts of a batch that are not about single URLs. */
export function writeRecords(
  db: Connection,
  { filePart, dropFile: dropped, detections, detectorState, robots, parking, sample, notes, log }: Batch,
): void {
  if (filePart) db.run('INSERT INTO file_parts VALUES (?, ?, ?)', filePart.file, filePart.position, filePart.packed);
  if (dropped !== undefined) dropFile(db, dropped);
  for (const detection of detections ?? []) {
    db.run(
      'INSERT INTO detections VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET detection = excluded.detection',
      detection.id,
      Date.now(),
      JSON.stringify(detection),
    );
  }
  for (const [name, state] of detectorState ?? []) {
    if (state.length === 0) db.run('DELETE FROM detector_state WHERE name = ?', name);
    else db.run('REPLACE INTO detector_state VALUES (?, ?)', name, state);
  }
  if (robots) {
    const { origin, host, status, body, fetchedAt, expiresAt } = robots;
    db.run(
      "REPLACE INTO robots VALUES (?, ?, ?, coalesce(?, x''), ?, ?)",
      origin,
      host,
      status,
      body,
      Math.round(fetchedAt),
      Math.round(expiresAt),
    );
  }
  if (parking) db.run('UPDATE hosts SET parking = ? WHERE name = ?', toJson(parking.parking), parking.host);
  if (sample) {
    const { at, seconds, indexed, fetched, duplicate, redirected, failed, queued, held, responseMs } = sample;
    db.run(
      'INSERT INTO samples VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      at,
      seconds,
      indexed,
      fetched,
      duplicate,
      redirected,
      failed,
      queued,
      held,
      responseMs,
    );
  }
  for (const [name, value] of Object.entries(notes ?? {}))
    db.run('REPLACE INTO notes VALUES (?, ?)', name, JSON.stringify(value));
  for (const { kind, code, reason = null, facts } of log ?? []) {
    db.run(
      'INSERT INTO log (at, kind, code, reason, facts) VALUES (?, ?, ?, ?, ?)',
      Date.now(),
      kind,
      code,
      reason,
      toJson(facts),
    );
  }
}

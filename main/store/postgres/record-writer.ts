import type { Sample } from '../../../shared/progress.ts';
import type { Batch } from '../../model/batch.ts';
import { toJson } from '../sql/fragments.ts';
import type { Sql } from './database.ts';
import { given } from './dialect.ts';

/** What a B-tree takes. The detectors can do without their notes on a host with a longer name. */
const LONGEST_NAME = 2000;
const OUTCOMES = ['indexed', 'fetched', 'duplicate', 'redirected', 'failed'] as const;

async function writeSample(sql: Sql, sample: Sample): Promise<void> {
  const { at, seconds, queued, held, responseMs } = sample;
  await sql.run(
    `INSERT INTO seconds AS s VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (second) DO UPDATE
     SET ${OUTCOMES.map((outcome) => `${outcome} = s.${outcome} + excluded.${outcome}`).join(', ')},
         seconds = greatest(s.seconds, excluded.seconds), queued = excluded.queued, held = excluded.held,
         response_ms = coalesce((s.response_ms + excluded.response_ms) / 2, s.response_ms, excluded.response_ms)`,
    ...[Math.floor(at / 1000), at, seconds, ...OUTCOMES.map((outcome) => sample[outcome]), queued, held, responseMs],
  );
}

async function writeDetectorState(sql: Sql, states: Map<string, Uint8Array>): Promise<void> {
  const kept = [...states].filter(([name]) => name.length <= LONGEST_NAME);
  const rows = given(kept, { name: ['text', ([name]) => name], state: ['bytea', ([, state]) => state] });
  await sql.run(
    `WITH given AS (SELECT * FROM ${rows.sql}),
     dropped AS (DELETE FROM detector_state WHERE name IN (SELECT name FROM given WHERE length(state) = 0))
     INSERT INTO detector_state SELECT * FROM given WHERE length(state) > 0 ORDER BY name
     ON CONFLICT (name) DO UPDATE SET state = excluded.state`,
    ...rows.values,
  );
}

/** Writes the parts of a batch that are not about single URLs. */
export async function writeRecords(sql: Sql, batch: Batch): Promise<void> {
  const { filePart, dropFile, detections, detectorState, robots, parking, sample, notes, log } = batch;
  if (filePart)
    await sql.run('INSERT INTO file_parts VALUES (?, ?, ?)', filePart.file, filePart.position, filePart.packed);
  if (dropFile !== undefined) await sql.run('DELETE FROM file_parts WHERE file = ?', dropFile);
  for (const detection of detections ?? []) {
    await sql.run(
      'INSERT INTO detections VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET detection = excluded.detection',
      ...[detection.id, Date.now(), toJson(detection)],
    );
  }
  if (detectorState?.size) await writeDetectorState(sql, detectorState);
  if (robots) {
    const { origin, host, status, body, fetchedAt, expiresAt } = robots;
    await sql.run(
      `INSERT INTO robots VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT (origin) DO UPDATE SET status = ?3, body = ?4, fetched_at = ?5, expires_at = ?6`,
      ...[origin, host, status, body, Math.round(fetchedAt), Math.round(expiresAt)],
    );
  }
  if (parking) await sql.run('UPDATE hosts SET parking = ? WHERE name = ?', toJson(parking.parking), parking.host);
  if (sample) await writeSample(sql, sample);
  if (notes) {
    const rows = given(Object.entries(notes), {
      name: ['text', ([name]) => name],
      value: ['text', ([, value]) => JSON.stringify(value)],
    });
    // Workers share the running time, so the one that has seen most of it is right. Each brings the links that it has met since.
    await sql.run(
      `INSERT INTO notes SELECT * FROM ${rows.sql} ORDER BY name ON CONFLICT (name) DO UPDATE SET value = CASE notes.name
         WHEN 'elapsedMs' THEN greatest(notes.value::numeric, excluded.value::numeric)::text
         WHEN 'linksBack' THEN (notes.value::numeric + excluded.value::numeric)::text ELSE excluded.value END`,
      ...rows.values,
    );
  }
  for (const { kind, code, reason = null, facts } of log ?? []) {
    await sql.run(
      'INSERT INTO log (at, kind, code, reason, facts) VALUES (?, ?, ?, ?, ?)',
      ...[Date.now(), kind, code, reason, toJson(facts)],
    );
  }
}

import type { Sample } from '../../../../shared/progress.ts';
import type { Batch } from '../../../model/batch.ts';
import { SUMMED_NOTES } from '../../../model/records.ts';
import { changeStatements } from '../../sql/change-statements.ts';
import { oneOf } from '../../sql/fragments.ts';
import { recordStatements } from '../../sql/statements.ts';
import type { Sql } from '../database.ts';
import { asTable } from '../dialect.ts';

/** A B-tree key has a size limit. Detector state under a longer name is not saved, and is learnt again. */
const MAX_NAME_CHARS = 2000;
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
  const kept = [...states].filter(([name]) => name.length <= MAX_NAME_CHARS);
  const rows = asTable(kept, { name: ['text', ([name]) => name], state: ['bytea', ([, state]) => state] });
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
  const { detectorState, robots, sample, notes } = batch;
  for (const statement of recordStatements(batch)) await sql.run(...statement);
  for (const statement of changeStatements(batch)) await sql.run(...statement);
  if (detectorState?.size) await writeDetectorState(sql, detectorState);
  if (robots) {
    const { origin, host, status, body, fetchedAt, expiresAt } = robots;
    await sql.run(
      `INSERT INTO robots VALUES (?1, ?2, ?3, ?4, ?5, ?6)
       ON CONFLICT (origin) DO UPDATE SET status = ?3, body = ?4, fetched_at = ?5, expires_at = ?6`,
      ...[origin, host, status, body, Math.round(fetchedAt), Math.round(expiresAt)],
    );
  }
  if (sample) await writeSample(sql, sample);
  if (notes) {
    const rows = asTable(Object.entries(notes), {
      name: ['text', ([name]) => name],
      value: ['text', ([, value]) => JSON.stringify(value)],
    });
    // Workers run side by side, so the elapsed time is the greatest of theirs. Each adds its increase to the sums.
    await sql.run(
      `INSERT INTO notes SELECT * FROM ${rows.sql} ORDER BY name ON CONFLICT (name) DO UPDATE SET value = CASE
         WHEN notes.name = 'elapsedMs' THEN greatest(notes.value::numeric, excluded.value::numeric)::text
         WHEN notes.name ${oneOf(Object.keys(SUMMED_NOTES))} THEN (notes.value::numeric + excluded.value::numeric)::text
         ELSE excluded.value END`,
      ...rows.values,
    );
  }
}

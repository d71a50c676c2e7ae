// Writes that are the same in both stores. They are returned as data, since SQLite runs them synchronously.
import type { Detection } from '../../../shared/rules.ts';
import type { RevisitState, UrlState } from '../../../shared/urls.ts';
import type { Batch } from '../../model/batch.ts';
import { withoutErased } from '../../model/effects.ts';
import { AMONG, toJson } from './fragments.ts';
import type { Statement } from './queries.ts';
import { savedSearchStatements } from './saved-searches.ts';
import { setSummary } from './table-views.ts';

export const dropFileStatement = (file: string): Statement => ['DELETE FROM file_parts WHERE file = ?', file];

export function* recordStatements({
  filePart,
  dropFile,
  detections,
  parking,
  certificates,
  log,
  savedSearches,
  summaries,
}: Batch): Generator<Statement> {
  if (savedSearches) yield* savedSearchStatements(savedSearches);
  for (const [id, summary] of summaries ?? []) yield setSummary(id, summary);
  if (filePart) yield ['INSERT INTO file_parts VALUES (?, ?, ?)', filePart.file, filePart.position, filePart.packed];
  if (dropFile !== undefined) yield dropFileStatement(dropFile);
  for (const detection of detections ?? []) {
    const sql = 'INSERT INTO detections VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET detection = excluded.detection';
    yield [sql, detection.id, Date.now(), toJson(detection)];
  }
  if (parking) yield ['UPDATE hosts SET parking = ? WHERE name = ?', toJson(parking.parking), parking.host];
  for (const { origin, host, endsAt } of certificates ?? [])
    yield ['INSERT INTO certificates VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING', origin, host, endsAt, Date.now()];
  for (const { kind, code, reason = null, facts, at = Date.now() } of log ?? []) {
    const sql = 'INSERT INTO log (at, kind, code, reason, facts) VALUES (?, ?, ?, ?, ?)';
    yield [sql, at, kind, code, reason, toJson(facts)];
  }
}

/** Takes a group and 1 or 0 for whether to include blocked URLs, which would be wasted in a sample. */
export const HELD_GROUP =
  'SELECT id, detection_id AS detection FROM urls WHERE hold_group = ? AND (? = 1 OR blocked_by IS NULL) ORDER BY id';

/** A URL whose `copy_of` names a page that has changed or left the index. */
export interface CopyRow {
  id: number;
  state: UrlState;
  revisit: RevisitState | null;
}

export const DETECTIONS = 'SELECT detection FROM detections';
/** The log entries that name a URL or an origin in their facts, and not by its id. */
export const LOGGED_URLS = `SELECT id, url FROM (
  SELECT id, coalesce(facts ->> 'url', (facts ->> 'origin') || '/') AS url FROM log WHERE kind <> 'decision') named
  WHERE url IS NOT NULL`;

/** Takes erased URLs out of the rows of `DETECTIONS` and `LOGGED_URLS`. */
export function* scrubStatements(
  detections: { detection: string }[],
  loggedUrls: { id: number; url: string }[],
  isErased: (url: string) => boolean,
): Generator<Statement> {
  for (const row of detections) {
    const detection = JSON.parse(row.detection) as Detection;
    const kept = withoutErased(detection, isErased);
    yield kept
      ? ['UPDATE detections SET detection = ? WHERE id = ?', toJson(kept), detection.id]
      : ['DELETE FROM detections WHERE id = ?', detection.id];
  }
  const ids = loggedUrls.filter(({ url }) => isErased(url)).map(({ id }) => id);
  yield [`DELETE FROM log WHERE id ${AMONG}`, JSON.stringify(ids)];
}

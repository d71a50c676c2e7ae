import type { Detection } from '../../../shared/rules.ts';
import { toJson } from '../sql/fragments.ts';
import { Tally } from '../sql/tallies.ts';
import type { Sql } from './database.ts';
import { removeEntries, removeLinks } from './search/entries.ts';
import { KEY_TABLES } from './search/tables.ts';
import { UrlWriter } from './url-writer.ts';

/** All that can hold an erased URL or its words. */
const TABLES = [
  ...['urls', 'links', 'fetches', 'bodies', 'file_parts', 'log', 'hosts', 'patterns', 'robots', 'detections'],
  ...['detector_state', 'crawl', 'search_pages', ...KEY_TABLES.flatMap((table) => [table, `${table}_keys`])],
];

export async function eraseUrls(sql: Sql, ids: number[]): Promise<void> {
  await removeEntries(sql, ids);
  await new UrlWriter(sql).requeueCopiesOf(ids);
  await removeLinks(sql, 'from_id', ids);
  await removeLinks(sql, 'to_id', ids);
  await sql.run('DELETE FROM search_overrules WHERE id = ANY (?)', ids);
  await sql.run('DELETE FROM fetches WHERE url_id = ANY (?)', ids);
  await sql.run('DELETE FROM urls WHERE id = ANY (?)', ids);
}

/** Drops what only erased URLs gave a reason to keep. No other writer may be at work. */
export async function dropOrphans(sql: Sql, mentions: (url: string) => boolean): Promise<void> {
  const unless = (what: string): string => `NOT EXISTS (SELECT FROM ${what})`;
  await sql.exec(`
    SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on;
    WITH emptied AS (DELETE FROM patterns p WHERE ${unless('urls WHERE pattern_id = p.id')} RETURNING host_id)
      DELETE FROM detector_state WHERE split_part(name, '/', 1) IN (SELECT name FROM hosts JOIN emptied ON host_id = id);
    WITH unused AS (DELETE FROM bodies b WHERE ${unless('fetches WHERE body_id = b.id')} AND ${unless('fetches WHERE dom_id = b.id')} RETURNING file)
      DELETE FROM file_parts WHERE file IN (SELECT file FROM unused);
    DELETE FROM log WHERE url_id IS NOT NULL AND ${unless('urls WHERE id = url_id')};
    DELETE FROM hosts h WHERE ${unless('patterns WHERE host_id = h.id')};
    DELETE FROM robots WHERE ${unless('hosts WHERE name = host')};
    DELETE FROM tallies WHERE kind = ${Tally.host} AND ${unless('hosts WHERE id = owner')};
    DELETE FROM tallies WHERE kind = ${Tally.pattern} AND ${unless('patterns WHERE id = owner')};
    ${KEY_TABLES.map((table) => `DELETE FROM ${table}_keys WHERE ${unless(`(SELECT unnest(keys) AS used FROM ${table}) k WHERE used = key`)};`).join('')}
  `);
  for (const row of await sql.all<{ id: string; detection: string }>('SELECT id, detection FROM detections')) {
    const detection = JSON.parse(row.detection) as Detection;
    const samples = detection.samples.filter((url) => !mentions(url));
    const entry = detection.entry !== null && mentions(detection.entry) ? null : detection.entry;
    if (detection.samples.length > 0 && samples.length === 0)
      await sql.run('DELETE FROM detections WHERE id = ?', row.id);
    else
      await sql.run(
        'UPDATE detections SET detection = ? WHERE id = ?',
        toJson({ ...detection, samples, entry }),
        row.id,
      );
  }
  const notes = await sql.all<{ id: number; url: string | null }>(
    "SELECT id, coalesce(facts ->> 'url', (facts ->> 'origin') || '/') AS url FROM log WHERE kind <> 'decision'",
  );
  const ids = notes.filter(({ url }) => url !== null && mentions(url)).map(({ id }) => id);
  await sql.run('DELETE FROM log WHERE id = ANY (?)', ids);
}

/** Deleted rows linger in a table's file until it is rewritten, which would hold up any workers for as long as it takes. */
export async function clearFreeSpace(sql: Sql): Promise<void> {
  const working = await sql.get('SELECT FROM workers WHERE expires_at > now()');
  await sql.exec(`VACUUM (FULL ${!working}, ANALYZE) ${TABLES.join(', ')}`);
}

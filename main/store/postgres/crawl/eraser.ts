import { eraseChangeStatements } from '../../sql/change-statements.ts';
import { KEY_TABLES } from '../../sql/search-tables.ts';
import { DETECTIONS, LOGGED_URLS, scrubStatements } from '../../sql/statements.ts';
import { Tally } from '../../sql/tallies.ts';
import type { Sql } from '../database.ts';
import { removeEntries, removeLinks } from '../search/entries.ts';
import { UrlWriter } from './url-writer.ts';

/** The tables that can hold an erased URL or its words. */
const TABLES = [
  ...['urls', 'links', 'fetches', 'bodies', 'file_parts', 'log', 'hosts', 'patterns', 'robots', 'detections'],
  ...[
    'detector_state',
    'site_cookies',
    'certificates',
    'report_cache',
    'changes',
    'change_samples',
    'crawl',
    'search_pages',
    ...KEY_TABLES.flatMap((table) => [table, `${table}_keys`]),
  ],
];

export async function eraseUrls(sql: Sql, ids: number[]): Promise<void> {
  await removeEntries(sql, ids);
  await new UrlWriter(sql).requeueCopiesOf(ids);
  await removeLinks(sql, 'from_id', ids);
  await removeLinks(sql, 'to_id', ids);
  await sql.run('DELETE FROM search_overrules WHERE id = ANY (?)', ids);
  await sql.run('DELETE FROM fetches WHERE url_id = ANY (?)', ids);
  for (const statement of eraseChangeStatements(ids)) await sql.run(...statement);
  await sql.run('DELETE FROM urls WHERE id = ANY (?)', ids);
}

const unless = (what: string): string => `NOT EXISTS (SELECT FROM ${what})`;

export const SCAN_WHOLE_TABLES = 'SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on;';

export const DROP_UNUSED_BODIES = `
    WITH unused AS (DELETE FROM bodies b WHERE ${unless('fetches WHERE body_id = b.id')} AND ${unless('fetches WHERE dom_id = b.id')} RETURNING file)
      DELETE FROM file_parts WHERE file IN (SELECT file FROM unused);`;

/** Drops what belonged to erased URLs only. No other writer may be at work. */
export async function dropOrphans(sql: Sql, isErased: (url: string) => boolean): Promise<void> {
  await sql.exec(`
    ${SCAN_WHOLE_TABLES}
    WITH emptied AS (DELETE FROM patterns p WHERE ${unless('urls WHERE pattern_id = p.id')} RETURNING host_id)
      DELETE FROM detector_state WHERE split_part(name, '/', 1) IN (SELECT name FROM hosts JOIN emptied ON host_id = id);
    ${DROP_UNUSED_BODIES}
    DELETE FROM log WHERE url_id IS NOT NULL AND ${unless('urls WHERE id = url_id')};
    DELETE FROM hosts h WHERE ${unless('patterns WHERE host_id = h.id')};
    DELETE FROM certificates WHERE ${unless('hosts WHERE name = host')};
    DELETE FROM robots WHERE ${unless('hosts WHERE name = host')};
    DELETE FROM tallies WHERE kind = ${Tally.host} AND ${unless('hosts WHERE id = owner')};
    DELETE FROM tallies WHERE kind = ${Tally.pattern} AND ${unless('patterns WHERE id = owner')};
    ${KEY_TABLES.map((table) => `DELETE FROM ${table}_keys WHERE ${unless(`(SELECT unnest(keys) AS used FROM ${table}) k WHERE used = key`)};`).join('')}
  `);
  for (const statement of scrubStatements(await sql.all(DETECTIONS), await sql.all(LOGGED_URLS), isErased))
    await sql.run(...statement);
}

/** Deleted rows stay on disk until VACUUM FULL. That locks the tables, so it is left out while workers run. */
export async function clearFreeSpace(sql: Sql): Promise<void> {
  const working = await sql.get('SELECT FROM workers WHERE expires_at > now()');
  await sql.exec(`VACUUM (FULL ${!working}, ANALYZE) ${TABLES.join(', ')}`);
}

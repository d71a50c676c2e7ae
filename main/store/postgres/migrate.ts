import { CrawldeckError } from '../../../shared/problem.ts';
import type { Sql } from './database.ts';
import { FORMAT, migrations } from './schema.ts';

/** Brings the crawl to today's format, if it is not there yet. The caller has a transaction open, and the schema's lock. */
export async function migrate(sql: Sql, store: string): Promise<void> {
  const { version = FORMAT } = (await sql.get<{ version: number }>('SELECT version FROM format')) ?? {};
  if (version >= FORMAT) return;
  if (await sql.get('SELECT FROM workers WHERE expires_at > now()')) {
    const detail = 'workers of an earlier release are still running on it, and must be stopped first';
    throw new CrawldeckError('store-refused', { store, detail });
  }
  // A step goes over whole tables, which the connection's own settings are made to prevent.
  await sql.exec(`SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on;
    ${migrations.slice(version - 1).join('')} UPDATE format SET version = ${FORMAT}`);
}

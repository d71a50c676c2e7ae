import { CrawldeckError } from '../../../shared/problem.ts';
import { ANALYSER_VERSION } from '../../search/index/keys.ts';
import type { Database } from './database.ts';
import { FOLD_TALLIES, FORMAT, SCHEMA } from './schema.ts';
import { readSearchState } from './search/changes.ts';

const OLDEST_SERVER = 14;

/** Also the check that a crawl is here. Returns what tells it from an earlier crawl at the same address. */
export async function checkFormat({ sql, address: { id } }: Database): Promise<string> {
  const { version: found = 0, made = '' } =
    (await sql.get<{ version: number; made: string }>('SELECT * FROM format')) ?? {};
  if (found > FORMAT) throw new CrawldeckError('newer-format', { file: id, found, supported: FORMAT });
  if (found !== FORMAT)
    throw new CrawldeckError('file-damaged', { file: id, detail: `it has the unknown format ${found}` });
  return made;
}

export async function prepareToWrite(db: Database): Promise<void> {
  await checkFormat(db);
  await readSearchState(db.sql, db.address.id);
  await db.sql.run('UPDATE search_state SET analyser = ?1 WHERE analyser < ?1', ANALYSER_VERSION);
  await db.sql.run(FOLD_TALLIES);
}

/** Whole or not at all, and never over a schema that is there. `documents` fill the row of `crawl`. */
export async function createSchema(db: Database, documents: unknown[]): Promise<void> {
  const { id: store, schema } = db.address;
  await db.transaction(
    async (sql) => {
      const server = await sql.get<{ encoding: string; version: number; taken: number }>(
        `SELECT current_setting('server_encoding') AS encoding, current_setting('server_version_num')::integer / 10000 AS version,
              EXISTS (SELECT FROM pg_namespace WHERE nspname = ?) AS taken`,
        schema,
      );
      const refusal = (detail: string): Error => new CrawldeckError('store-refused', { store, detail });
      if (server?.encoding !== 'UTF8') throw refusal(`its encoding is ${server?.encoding}, and UTF8 is needed`);
      if (server.version < OLDEST_SERVER) throw refusal(`PostgreSQL ${OLDEST_SERVER} or later is needed`);
      if (server.taken) throw new CrawldeckError('store-has-crawl', { store });
      await sql.exec(`CREATE SCHEMA ${schema}; ${SCHEMA}`);
      await sql.run('INSERT INTO crawl VALUES (?, ?, ?)', ...documents.map((document) => JSON.stringify(document)));
    },
    `SELECT pg_advisory_xact_lock(${db.lockKey('schema')})`,
  );
}

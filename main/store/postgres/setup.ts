import { CrawldeckError } from '../../../shared/problem.ts';
import { ANALYSER_VERSION } from '../../search/index/keys.ts';
import { toJson } from '../sql/fragments.ts';
import type { Database, Sql } from './database.ts';
import { migrate } from './migrate.ts';
import { FOLD_TALLIES, FORMAT, SCHEMA } from './schema.ts';

const MIN_SERVER_VERSION = 14;

/**
 * Throws unless a crawl is here whose format we know, and migrates one of an earlier format. Returns an id that tells it
 * from earlier crawls at this address.
 */
export async function checkFormat(db: Database): Promise<string> {
  const { sql } = db;
  const { id } = db.address;
  const { version: found = 0, made = '' } =
    (await sql.get<{ version: number; made: string }>('SELECT * FROM format')) ?? {};
  if (found > FORMAT) throw new CrawldeckError('newer-format', { file: id, found, supported: FORMAT });
  if (found < 1) throw new CrawldeckError('file-damaged', { file: id, detail: `it has the unknown format ${found}` });
  if (found < FORMAT) {
    await readSearchState(sql, id);
    await db.transaction((sql) => migrate(sql, id), `SELECT pg_advisory_xact_lock(${db.lockKey('schema')})`);
  }
  return made;
}

/** Refuses an index from a later release. Every transaction with an id below `oldestActive` has ended. */
export async function readSearchState(sql: Sql, store: string): Promise<{ epoch: string; oldestActive: number }> {
  const state = await sql.get<{ analyser: number; epoch: string; oldestActive: number }>(
    'SELECT analyser, epoch, pg_snapshot_xmin(pg_current_snapshot())::text::bigint AS "oldestActive" FROM search_state',
  );
  if (!state) throw new CrawldeckError('file-damaged', { file: store, detail: 'its index has no version' });
  if (state.analyser <= ANALYSER_VERSION) return state;
  throw new CrawldeckError('newer-format', { file: store, found: state.analyser, supported: ANALYSER_VERSION });
}

export async function prepareToWrite(db: Database): Promise<void> {
  await checkFormat(db);
  await readSearchState(db.sql, db.address.id);
  await db.sql.run('UPDATE search_state SET analyser = ?1 WHERE analyser < ?1', ANALYSER_VERSION);
  await db.sql.run(FOLD_TALLIES);
}

/** Creates the crawl whole or not at all, and never over a schema that exists. */
export async function createSchema(
  db: Database,
  { config, access, sharedRules }: Record<'config' | 'access' | 'sharedRules', object>,
): Promise<void> {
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
      if (server.version < MIN_SERVER_VERSION) throw refusal(`PostgreSQL ${MIN_SERVER_VERSION} or later is needed`);
      if (server.taken) throw new CrawldeckError('store-has-crawl', { store });
      await sql.exec(`CREATE SCHEMA ${schema}; ${SCHEMA}`);
      await migrate(sql, store);
      await sql.run('INSERT INTO crawl VALUES (?, ?, ?)', ...[config, access, sharedRules].map(toJson));
    },
    `SELECT pg_advisory_xact_lock(${db.lockKey('schema')})`,
  );
}

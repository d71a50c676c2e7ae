import type { Client, ClientBase } from 'pg';
import { CrawldeckError } from '../../../shared/problem.ts';
import type { StoreAddress } from './address.ts';

/**
 * Behind a pooler that ignored its settings, release 0.1.0 made the crawl's schema but put the tables into `public`.
 * Only such a crawl has a schema with no table in it.
 */
const searchPath = (schema: string): string => `
  CASE WHEN to_regnamespace('${schema}') IS NOT NULL
        AND NOT EXISTS (SELECT FROM pg_tables WHERE tablename = 'format' AND schemaname = '${schema}')
        AND EXISTS (SELECT FROM pg_tables WHERE tablename = 'search_state' AND schemaname = 'public')
       THEN 'public' ELSE '${schema}' END`;

/** Sent as statements. As `options` of the connection, a pooler such as PgBouncer would refuse or drop them. */
export async function setUpSession(client: ClientBase, { schema }: StoreAddress, settings: string[]): Promise<void> {
  const statements = settings.map((setting) => `SET ${setting};`).join(' ');
  await client.query(`${statements} SELECT set_config('search_path', ${searchPath(schema)}, false)`);
}

async function serverProcess(client: ClientBase): Promise<number | undefined> {
  return (await client.query<{ pid: number }>('SELECT pg_backend_pid() AS pid')).rows[0]?.pid;
}

/** Refuses a pooler in transaction mode. There, one crawl's `search_path` would reach the statements of another. */
export async function checkOwnSession(client: ClientBase, newClient: () => Client, store: string): Promise<void> {
  const first = await serverProcess(client);
  // With no pooler in between, this is the process that greeted us.
  if (first === (client as { processID?: number }).processID) return;
  const other = newClient();
  try {
    await other.connect();
    if ((await serverProcess(other)) === first || (await serverProcess(client)) !== first)
      throw new CrawldeckError('store-pooled', { store });
  } finally {
    await other.end();
  }
}

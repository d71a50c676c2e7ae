import { afterAll, beforeAll } from 'vitest';
import { lacks } from './needs.ts';
import { startPostgres, type Postgres } from './postgres.ts';

/** One server for a test file. Guard the tests with `skipIf(postgres.lacking)`; the other members are set once they run. */
export function ownPostgres() {
  const postgres = { lacking: lacks('postgresql') } as Postgres & { lacking: boolean };
  if (postgres.lacking) return postgres;
  beforeAll(async () => void Object.assign(postgres, await startPostgres()));
  afterAll(() => postgres.close());
  return postgres;
}

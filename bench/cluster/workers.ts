import { setTimeout as sleep } from 'node:timers/promises';
import type { Postgres } from '../../test/support/postgres.ts';
import { start } from '../search/product.ts';

export async function until(holds: () => Promise<boolean> | boolean) {
  while (!(await holds())) await sleep(100);
}

/** A new crawl with so many worker processes, the one that starts it included. */
export async function startWorkers(postgres: Postgres, size: number, ...crawl: string[]) {
  const store = postgres.newStore();
  const query = (sql: string) => postgres.query(sql, store);
  const count = async (what: string) => (await query(`SELECT FROM ${what}`).catch(() => [])).length;
  const workers = [start('crawl', ...crawl, '--store', store, '--quiet')];
  await until(async () => workers[0]!.child.exitCode !== null || (await count('workers')) > 0);
  while (workers.length < size) workers.push(start('worker', '--store', store, '--quiet'));
  return {
    store,
    query,
    everyoneAtWork: () =>
      until(async () => (await count('leases WHERE worker_id IS NOT NULL GROUP BY worker_id')) === size),
    stop: () => Promise.all(workers.map(({ stop }) => stop())),
    async finished() {
      for (const { ended, errors } of workers)
        if ((await ended)[0] !== 0 || errors()) throw new Error(`A worker failed: ${errors()}`);
    },
  };
}

import { expect, onTestFinished } from 'vitest';
import type { UrlRow } from '../../shared/urls.ts';
import { cli, startCli } from '../support/cli.ts';
import type { Postgres } from '../support/postgres.ts';
import { serveWeb, type WebShape } from './web.ts';

export const SLOW = { timeout: 300_000 };

export const eventually = <Value>(read: () => Value | Promise<Value>) =>
  expect.poll(read, { timeout: 120_000, interval: 50 });

export async function webOf(shape: WebShape) {
  const web = await serveWeb(shape);
  onTestFinished(web.close);
  return web;
}

/** Keeps the server from answering for pages until the returned function is called. */
export function holdAnswers(web: Awaited<ReturnType<typeof webOf>>) {
  const before = web.beforeAnswer;
  let open = () => {};
  const opened = new Promise<void>((resolve) => (open = resolve));
  web.beforeAnswer = () => opened;
  return () => {
    web.beforeAnswer = before;
    open();
  };
}

export async function exportedUrls(...where: string[]): Promise<UrlRow[]> {
  const { stdout } = await cli('export', 'urls', ...where);
  return stdout.split('\n').flatMap((line) => (line ? [JSON.parse(line)] : []));
}

export const indexedAmong = (rows: UrlRow[]) =>
  rows.flatMap(({ url, state }) => (state === 'indexed' ? url : [])).sort();

/** A new crawl, and real processes to work on it. */
export function clusterOn(postgres: Postgres) {
  const store = postgres.newStore();
  const where = ['--store', store];
  const query = (sql: string) => postgres.query(sql, store);
  const rows = (sql: string) => query(sql).catch(() => []);
  return {
    store,
    where,
    query,
    run: (...args: string[]) => cli(...args, ...where),
    start: (...args: string[]) => startCli([...args, ...where]),
    exists: () => eventually(() => rows('SELECT FROM workers')).not.toEqual([]),
    worker: (name: string, ...args: string[]) => startCli(['worker', '--name', name, '--quiet', ...args, ...where]),
    /** How many hosts each worker has leased. */
    async leases(): Promise<Record<string, number>> {
      const held = await rows(
        'SELECT name, count(host_id)::int FROM workers LEFT JOIN leases ON worker_id = id GROUP BY name',
      );
      return Object.fromEntries(held.map(({ name, count }) => [name, count]));
    },
    indexed: async () => indexedAmong(await exportedUrls(...where)),
    storedTwice: () => query('SELECT url_id FROM fetches GROUP BY url_id HAVING count(*) > 1'),
  };
}

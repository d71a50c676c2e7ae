import { readFileSync } from 'node:fs';
import type { Postgres } from '../../test/support/postgres.ts';
import { report } from '../search/figure.ts';
import { serveGeneratedWeb } from '../support/generated-web.ts';
import { startWorkers } from './workers.ts';

const HOSTS = 200;
const TICKS_PER_SECOND = 100;

/** Of the server and all its processes, living or ended. Linux only. */
function cpuSeconds(pid: number | string): number {
  try {
    const times = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]!.split(' ').slice(11, 15);
    const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean);
    return [...times.map((ticks) => Number(ticks) / TICKS_PER_SECOND), ...children.map(cpuSeconds)].reduce(
      (a, b) => a + b,
    );
  } catch {
    return 0;
  }
}

/** What the server spends on a whole crawl by two unpaced workers, PageRank and anchor text included. */
export async function measureCost(postgres: Postgres, pages: number, profile: boolean) {
  const web = await serveGeneratedWeb({ hosts: HOSTS, pagesPerHost: Math.ceil(pages / HOSTS) });
  await postgres.query('CREATE EXTENSION IF NOT EXISTS pg_stat_statements SCHEMA public');
  const [{ position }] = await postgres.query('SELECT pg_stat_statements_reset(), pg_current_wal_lsn() AS position');
  const cpuBefore = cpuSeconds(postgres.pid());
  const cluster = await startWorkers(postgres, 2, ...web.roots, '--delay', '0');
  await cluster.finished().finally(web.close);
  const cpu = cpuSeconds(postgres.pid()) - cpuBefore;
  const [total] = await cluster.query(
    `SELECT (SELECT count(*) FROM search_pages) AS pages, (SELECT count(*) FROM links) AS links,
       (SELECT sum(calls) FROM pg_stat_statements WHERE toplevel) AS statements, pg_current_wal_lsn() - '${position}' AS wal,
       sum(pg_total_relation_size(oid)) AS stored, sum(pg_indexes_size(oid)) AS indexes
     FROM pg_class WHERE relnamespace = current_schema()::regnamespace AND relkind = 'r'`,
  );
  const each = (amount: number) => (amount / total.pages).toFixed(1);
  console.log(`\nDatabase cost a page, over ${total.pages} pages with ${each(total.links)} links each`);
  report('  CPU time', `${each(cpu * 1000)} ms`);
  report('  Statements', each(total.statements));
  report('  Write-ahead log', `${each(total.wal / 1000)} kB`);
  report('  Stored', `${each(total.stored / 1000)} kB`);
  report('  of which indexes', `${each(total.indexes / 1000)} kB`);
  report('  Deadlocks in all', `${postgres.log().split('deadlock detected').length - 1}`);
  if (!profile) return;
  console.table(
    await cluster.query(
      `SELECT calls::int, total_exec_time::int AS ms, ((shared_blks_hit + shared_blks_read) / ${total.pages})::int AS "blocks a page",
         left(regexp_replace(query, '\\s+', ' ', 'g'), 110) AS statement FROM pg_stat_statements ORDER BY total_exec_time DESC LIMIT 20`,
    ),
  );
}

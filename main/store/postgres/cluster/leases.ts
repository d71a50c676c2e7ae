import { REQUESTED_RANK } from '../../../model/batch.ts';
import type { BusyHost, Lease, Limits } from '../../interfaces/cluster.ts';
import { IN_FRONTIER, QUEUE_STATE, setQueueState } from '../../sql/fragments.ts';
import { Tally } from '../../sql/tallies.ts';
import { NO_LIMIT, pagesTowardsBudget } from '../crawl/frontier.ts';
import type { Sql } from '../database.ts';

/** The `application_name` of a worker's connections is this, followed by its id. */
export const WORKER_CONNECTION = 'crawldeck worker ';

/** Takes `limitValues`. It skips from host to host along the frontier's index, so long queues cost nothing extra. */
export const BUSY_HOSTS = `
  WITH RECURSIVE waiting (id) AS (
    (SELECT host_id FROM urls WHERE ${IN_FRONTIER} ORDER BY host_id LIMIT 1)
    UNION ALL SELECT (SELECT host_id FROM urls WHERE ${IN_FRONTIER} AND host_id > w.id ORDER BY host_id LIMIT 1)
    FROM waiting w WHERE w.id IS NOT NULL),
  busy AS (
    SELECT id FROM waiting w WHERE (?1 = ${NO_LIMIT} OR EXISTS (SELECT FROM urls WHERE host_id = w.id AND ${IN_FRONTIER} AND depth <= ?1))
      AND (?2::bigint IS NULL OR ${pagesTowardsBudget(Tally.crawl, '0')} < ?2) AND (?3::bigint IS NULL OR ${pagesTowardsBudget(Tally.host, 'w.id')} < ?3)
      OR EXISTS (SELECT FROM urls WHERE host_id = w.id AND ${IN_FRONTIER} AND rank <= ${REQUESTED_RANK})
    UNION SELECT host_id FROM urls WHERE ${QUEUE_STATE} = 'fetching')
  SELECT name AS host, worker_id AS owner FROM busy JOIN hosts USING (id) LEFT JOIN leases ON host_id = id WHERE parking IS NULL ORDER BY id`;

export function limitValues({ maxDepth, maxPages, maxPagesPerHost }: Limits): (number | null)[] {
  return [Math.min(maxDepth ?? NO_LIMIT, NO_LIMIT), maxPages, maxPagesPerHost];
}

export function busyHosts(sql: Sql, limits: Limits): Promise<BusyHost[]> {
  return sql.all(BUSY_HOSTS, ...limitValues(limits));
}

const NAMED = 'SELECT id FROM unnest(?::text[]) wanted JOIN hosts ON name = wanted';

export async function acquireLeases(
  sql: Sql,
  worker: string,
  hosts: string[],
  limit: number,
): Promise<(Lease & { epoch: number })[]> {
  await sql.run(`INSERT INTO leases (host_id) ${NAMED} ORDER BY id ON CONFLICT DO NOTHING`, hosts);
  const rows = await sql.all<Omit<Lease, 'inherited'> & { epoch: number }>(
    `UPDATE leases SET worker_id = ?, epoch = epoch + 1 WHERE host_id = ANY (ARRAY(
       SELECT host_id FROM leases WHERE host_id = ANY (ARRAY(${NAMED})) AND worker_id IS NULL LIMIT ? FOR UPDATE SKIP LOCKED))
     RETURNING (SELECT name FROM hosts WHERE id = host_id) AS host, epoch,
               greatest(0, extract(epoch FROM rest_until - now()) * 1000) AS "backoffMs"`,
    ...[worker, hosts, limit],
  );
  return rows.map((row) => ({ ...row, inherited: row.epoch > 1 }));
}

/** Frees the matching leases, and queues again the URLs that their hosts had in flight. Returns how many URLs. */
function free(sql: Sql, which: string, ...values: unknown[]): Promise<number> {
  return sql.run(
    `WITH freed AS (UPDATE leases SET worker_id = NULL WHERE ${which} RETURNING host_id)
     UPDATE urls SET ${setQueueState('queued')} WHERE ${QUEUE_STATE} = 'fetching' AND host_id = ANY (ARRAY(SELECT host_id FROM freed))`,
    ...values,
  );
}

export async function releaseLeases(sql: Sql, worker: string, hosts: string[]): Promise<void> {
  await free(sql, `worker_id = ? AND host_id = ANY (ARRAY(${NAMED}))`, worker, hosts);
}

export async function removeWorker(sql: Sql, worker: string): Promise<number> {
  await sql.run('DELETE FROM workers WHERE id = ?', worker);
  return free(sql, 'worker_id = ?', worker);
}

/**
 * A worker in the middle of a write has its own row locked, and is skipped until that write has committed or failed.
 * So none of its writes can land after its hosts are free.
 */
export async function evictExpiredWorkers(sql: Sql): Promise<{ name: string; urls: number }[]> {
  await sql.run(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = current_user
     AND application_name = ANY (ARRAY(SELECT ? || id FROM workers WHERE expires_at <= now()))`,
    WORKER_CONNECTION,
  );
  const expired = await sql.all<{ id: string; name: string }>(
    'SELECT id, name FROM workers WHERE expires_at <= now() FOR UPDATE SKIP LOCKED',
  );
  const evicted = [];
  for (const { id, name } of expired) evicted.push({ name, urls: await removeWorker(sql, id) });
  return evicted;
}

import { IDLE_TRANSACTION_MS, type Database } from './database.ts';

export interface Lock {
  release(): Promise<void>;
}

/**
 * Null if another process has the lock and `wait` is false. The lock belongs to a transaction, which the server ends if
 * it idles. So a frozen process loses its locks, just as a dead one does.
 */
export async function takeLock(db: Database, name: string, wait: boolean): Promise<Lock | null> {
  const { client, sql } = await db.connect();
  try {
    await sql.exec('BEGIN');
    if (wait) await sql.run('SELECT pg_advisory_xact_lock(?)', db.lockKey(name));
    else if (!(await sql.run('SELECT WHERE pg_try_advisory_xact_lock(?)', db.lockKey(name)))) {
      await client.end();
      return null;
    }
  } catch (error) {
    await client.end();
    throw error;
  }
  const keepAlive = setInterval(() => void sql.exec('SELECT').catch(() => undefined), IDLE_TRANSACTION_MS / 10);
  return {
    async release() {
      clearInterval(keepAlive);
      await client.end();
    },
  };
}

export async function withLock<Result>(db: Database, name: string, work: () => Promise<Result>): Promise<Result> {
  const lock = await takeLock(db, name, true);
  try {
    return await work();
  } finally {
    await lock?.release();
  }
}

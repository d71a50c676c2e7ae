import { IDLE_TRANSACTION_MS, type Database } from './database.ts';

export interface Lock {
  release(): Promise<void>;
}

/**
 * Null if another process has the lock and `wait` is false. It is held by a transaction that must keep talking, so the
 * server takes it from a process that is frozen as well as from one that is dead.
 */
export async function takeLock(db: Database, name: string, wait: boolean): Promise<Lock | null> {
  const { client, sql } = await db.line();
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
  const talk = setInterval(() => void sql.exec('SELECT').catch(() => undefined), IDLE_TRANSACTION_MS / 10);
  return {
    async release() {
      clearInterval(talk);
      await client.end();
    },
  };
}

export async function underLock<Result>(db: Database, name: string, work: () => Promise<Result>): Promise<Result> {
  const lock = await takeLock(db, name, true);
  try {
    return await work();
  } finally {
    await lock?.release();
  }
}

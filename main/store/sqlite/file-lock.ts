import { existsSync } from 'node:fs';
import { Connection } from './connection.ts';
import { explainStoreError, isBusy } from './open.ts';

/**
 * An exclusive lock on an empty SQLite file; null if another holds it for longer than `waitMs`.
 * Unlike a file with a process id in it, the system releases it when its holder dies, on every platform.
 */
export function lockFile(file: string, waitMs: number): { release(): void } | null {
  let db: Connection | undefined;
  try {
    const held = (db = new Connection(file, { timeout: waitMs }));
    held.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return { release: () => held.close() };
  } catch (error) {
    db?.close();
    if (isBusy(error)) return null;
    throw explainStoreError(error, file);
  }
}

export function isLocked(file: string): boolean {
  if (!existsSync(file)) return false;
  let db: Connection | undefined;
  try {
    db = new Connection(file, { readOnly: true, timeout: 0 });
    db.exec('SELECT 1 FROM sqlite_schema');
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    db?.close();
  }
}

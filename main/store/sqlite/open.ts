import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { CrawldeckError, messageOf } from '../../../shared/problem.ts';
import { Connection } from './connection.ts';
import { APPLICATION_ID, migrations } from './schema.ts';

const SQLITE = { busy: 5, readOnly: 8, ioError: 10, corrupt: 11, full: 13, cannotOpen: 14, notADatabase: 26 };

/** IOERR_WRITE, which a quota or a limit on file size gives, and IOERR_SHMSIZE. */
const OUT_OF_SPACE = [778, 4874];

function extendedCode(error: unknown): number {
  const { errcode, sqliteExtendedCode } = (error ?? {}) as Record<string, unknown>;
  return Number(sqliteExtendedCode ?? errcode ?? 0);
}

const resultCode = (error: unknown): number => extendedCode(error) & 0xff;

export function isBusy(error: unknown): boolean {
  return resultCode(error) === SQLITE.busy || /database is locked/.test(messageOf(error));
}

/** Turns an error of the file or the disk into a `CrawldeckError`. Other errors pass unchanged. */
export function explainStoreError(error: unknown, file: string): unknown {
  if (error instanceof CrawldeckError) return error;
  const code = resultCode(error);
  const detail = messageOf(error);
  if (
    code === SQLITE.corrupt ||
    code === SQLITE.notADatabase ||
    /malformed|not a database|no such table/.test(detail)
  ) {
    return new CrawldeckError('file-damaged', { file, detail });
  }
  if (code === SQLITE.full || OUT_OF_SPACE.includes(extendedCode(error)) || /disk is full/.test(detail))
    return new CrawldeckError('disk-full', { folder: dirname(file) });
  if (
    code === SQLITE.readOnly ||
    code === SQLITE.cannotOpen ||
    code === SQLITE.ioError ||
    /unable to open|readonly|disk I\/O/.test(detail)
  ) {
    return new CrawldeckError('folder-unwritable', { folder: dirname(file), detail });
  }
  return error;
}

function pragma(db: Connection, name: string): number {
  return db.get<Record<string, number>>(`PRAGMA ${name}`)?.[name] ?? 0;
}

function checkFormat(db: Connection, file: string): void {
  if (pragma(db, 'application_id') !== APPLICATION_ID) {
    throw new CrawldeckError('file-damaged', { file, detail: 'it is not a Crawldeck database' });
  }
  const found = pragma(db, 'user_version');
  if (found > migrations.length)
    throw new CrawldeckError('newer-format', { file, found, supported: migrations.length });
  db.get('SELECT 1 FROM notes LIMIT 1');
}

function openChecked(location: string | URL, file: string): Connection {
  let db: Connection | undefined;
  try {
    db = new Connection(location, { readOnly: true });
    checkFormat(db, file);
    return db;
  } catch (error) {
    db?.close();
    throw explainStoreError(error, file);
  }
}

export function openForReading(file: string): Connection {
  try {
    return openChecked(file, file);
  } catch (error) {
    if (!(error instanceof CrawldeckError) || error.code !== 'folder-unwritable') throw error;
    // To read a WAL database SQLite creates a file beside it, which fails on a read-only disk. `immutable` needs none.
    return openChecked(new URL(`${pathToFileURL(file).href}?immutable=1`), file);
  }
}

/** Creates or migrates the file. The caller has checked one that exists. */
export function openForWriting(file: string): Connection {
  let db: Connection | undefined;
  try {
    db = new Connection(file);
    db.exec(`
      PRAGMA journal_mode = WAL;
      PRAGMA synchronous = NORMAL;
      PRAGMA cache_size = -16384;
      PRAGMA wal_autocheckpoint = 8000;
      PRAGMA journal_size_limit = 67108864;
      PRAGMA temp_store = MEMORY;
    `);
    for (let version = pragma(db, 'user_version'); version < migrations.length; version++) {
      db.exec(
        `BEGIN; ${migrations[version]}; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${version + 1}; COMMIT`,
      );
    }
    return db;
  } catch (error) {
    db?.close();
    throw explainStoreError(error, file);
  }
}

// Temporary tables are in a local SQLite file, whichever store holds the crawl.
import { DatabaseSync } from '@photostructure/sqlite';
import type { Scratch, ScratchTable } from '../../model/scratch.ts';

const ROWS_PER_READ = 200;
const LAST_CHARACTER = '\u{10ffff}';

type Row = { key: string; value: string };

function tableIn<Value>(db: InstanceType<typeof DatabaseSync>, name: string): ScratchTable<Value> {
  db.exec(`CREATE TABLE ${name} (key TEXT PRIMARY KEY, value TEXT NOT NULL)`);
  const select = db.prepare(`SELECT key, value FROM ${name} WHERE key = ?`);
  const replace = db.prepare(`INSERT OR REPLACE INTO ${name} VALUES (?, ?)`);
  const insert = db.prepare(`INSERT OR IGNORE INTO ${name} VALUES (?, ?)`);
  const remove = db.prepare(`DELETE FROM ${name} WHERE key = ?`);
  const range = db.prepare(
    `SELECT key, value FROM ${name} WHERE key >= ? AND key < ? AND key IS NOT ? ORDER BY key LIMIT ? + 0`,
  );
  return {
    get: (key) => (select.all(key) as Row[]).map(({ value }) => JSON.parse(value) as Value)[0],
    has: (key) => select.all(key).length > 0,
    set: (key, value) => void replace.run(key, JSON.stringify(value)),
    add: (key, value) => insert.run(key, JSON.stringify(value)).changes > 0,
    delete: (key) => void remove.run(key),
    *entries(prefix = '', rowsPerRead = ROWS_PER_READ) {
      for (let last: string | null = null, isFull = true; isFull;) {
        const rows = range.all(last ?? prefix, prefix + LAST_CHARACTER, last, rowsPerRead) as Row[];
        for (const { key, value } of rows) yield [key, JSON.parse(value) as Value];
        [last, isFull] = [rows.at(-1)?.key ?? null, rows.length === rowsPerRead];
      }
    },
  };
}

/** A database with no name is a temporary file, which SQLite creates only once its cache is full, and deletes itself. */
export function openScratch(): Scratch {
  const db = new DatabaseSync('');
  db.exec('PRAGMA temp_store = FILE; PRAGMA journal_mode = OFF; PRAGMA cache_size = -8192; BEGIN');
  let tables = 0;
  return { table: () => tableIn(db, `t${tables++}`), close: () => db.close() };
}

import type { StoredBody } from '../../model/batch.ts';
import { dropFileStatement } from '../sql/statements.ts';
import type { Connection } from './connection.ts';

/** Returns the body's id. Identical bodies are kept once. */
export function writeBody(db: Connection, body: StoredBody): number {
  const known = db.get<{ id: number }>('SELECT id FROM bodies WHERE checksum = ?', body.checksum);
  if (known && 'file' in body) db.run(...dropFileStatement(body.file));
  const [packed, file] = 'file' in body ? [null, body.file] : [body.packed, null];
  return (
    known?.id ?? db.insert('INSERT INTO bodies (checksum, file, packed) VALUES (?, ?, ?)', body.checksum, file, packed)
  );
}

/** Drops what a killed process had downloaded in part. No download may be under way. */
export function dropUnfinishedFiles(db: Connection): void {
  db.run('DELETE FROM file_parts WHERE file NOT IN (SELECT file FROM bodies WHERE file IS NOT NULL)');
}

export function dropUnusedBodies(db: Connection): void {
  const unused = `FROM bodies WHERE id NOT IN (SELECT body_id FROM fetches WHERE body_id IS NOT NULL)
                                AND id NOT IN (SELECT dom_id FROM fetches WHERE dom_id IS NOT NULL)`;
  db.exec(`DELETE FROM file_parts WHERE file IN (SELECT file ${unused}); DELETE ${unused}`);
}

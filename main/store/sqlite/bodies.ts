import type { StoredBody } from '../../model/batch.ts';
import { asDelta, baseIdOf, fromChain, PACKED_BODY } from '../sql/body-deltas.ts';
import { dropFileStatement } from '../sql/statements.ts';
import type { Connection } from './connection.ts';

/** Reading an old version applies up to this many deltas. */
const MAX_CHAIN_DELTAS = 30;

const USED = `(SELECT body_id FROM fetches WHERE body_id IS NOT NULL UNION SELECT dom_id FROM fetches WHERE dom_id IS NOT NULL)`;

function makeWhole(db: Connection, id: number, packed: Uint8Array): void {
  if (db.run('DELETE FROM body_deltas WHERE id = ?', id) > 0)
    db.run('UPDATE bodies SET packed = ? WHERE id = ?', packed, id);
}

/** Returns the body's id. Identical bodies are kept once. */
export function writeBody(db: Connection, body: StoredBody): number {
  const known = db.get<{ id: number }>('SELECT id FROM bodies WHERE checksum = ?', body.checksum);
  if (known && 'file' in body) db.run(...dropFileStatement(body.file));
  // The search index reads a page's text out of its current body, so that is always whole.
  if (known && 'packed' in body) makeWhole(db, known.id, body.packed);
  const [packed, file] = 'file' in body ? [null, body.file] : [body.packed, null];
  return (
    known?.id ?? db.insert('INSERT INTO bodies (checksum, file, packed) VALUES (?, ?, ?)', body.checksum, file, packed)
  );
}

/** Stores the bodies of a replaced fetch as deltas on those of the new one, unless another page still shows them. */
export function shrinkReplaced(db: Connection, oldFetch: number, newFetch: number): void {
  const pairs = db.all<{
    id: number;
    checksum: string;
    packed: Uint8Array;
    baseId: number;
    base: Uint8Array;
    chain: number;
  }>(
    `SELECT old.id, old.checksum, old.packed, base.id AS "baseId", base.packed AS base,
            (SELECT coalesce(max(chain), 0) + 1 FROM body_deltas WHERE base_id = old.id) AS chain
     FROM fetches f, fetches n, (VALUES (0), (1)) JOIN bodies old ON old.id = iif(column1, f.dom_id, f.body_id)
       JOIN bodies base ON base.id = iif(column1, n.dom_id, n.body_id)
     WHERE f.id = ? AND n.id = ? AND old.id NOT IN (n.body_id, coalesce(n.dom_id, 0)) AND old.file IS NULL AND base.file IS NULL
       AND NOT EXISTS (SELECT 1 FROM urls WHERE checksum = old.checksum) AND old.id NOT IN (SELECT id FROM body_deltas)`,
    ...[oldFetch, newFetch],
  );
  for (const { id, checksum, packed, baseId, base, chain } of pairs) {
    const delta = chain <= MAX_CHAIN_DELTAS && asDelta(packed, { id: baseId, packed: base });
    if (!delta || db.run('INSERT OR IGNORE INTO body_deltas VALUES (?, ?, ?)', id, baseId, chain) === 0) continue;
    // SQLite merges pages that a DELETE has emptied, but not those where an UPDATE has left room.
    db.run('DELETE FROM bodies WHERE id = ?', id);
    db.run('INSERT INTO bodies (id, checksum, packed) VALUES (?, ?, ?)', id, checksum, delta);
  }
}

function chainOf(db: Connection, id: number | null): Uint8Array[] {
  const packed = id === null ? undefined : db.get<{ packed: Uint8Array }>(PACKED_BODY, id)?.packed;
  return packed ? [packed, ...chainOf(db, baseIdOf(packed))] : [];
}

/** Drops what a killed process had downloaded in part. No download may be under way. */
export function dropUnfinishedFiles(db: Connection): void {
  db.run('DELETE FROM file_parts WHERE file NOT IN (SELECT file FROM bodies WHERE file IS NOT NULL)');
}

export function dropUnusedBodies(db: Connection): void {
  const losingBase = db.all<{ id: number }>(
    `SELECT id FROM body_deltas WHERE id IN ${USED} AND base_id NOT IN ${USED}`,
  );
  for (const { id } of losingBase) makeWhole(db, id, fromChain(chainOf(db, id)));
  const unused = `FROM bodies WHERE id NOT IN ${USED}`;
  db.exec(`DELETE FROM file_parts WHERE file IN (SELECT file ${unused}); DELETE ${unused}`);
  db.exec('DELETE FROM body_deltas WHERE id NOT IN (SELECT id FROM bodies)');
}

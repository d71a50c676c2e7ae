import type { FetchRecord } from '../../model/batch.ts';
import { packHeaders, type StoredHeaders } from '../sql/stored-headers.ts';
import { summaryValues } from '../sql/table-views.ts';
import { Tally } from '../sql/tallies.ts';
import { writeBody } from './bodies.ts';
import type { Connection } from './connection.ts';

type FetchRow = Record<string, number | StoredHeaders | null> &
  Record<'request_headers' | 'response_headers', StoredHeaders> & { status: number };

/** Returns the fetch's id. `isSpare`: the URL keeps another fetch as its version, as after a 304. */
export function writeFetch(db: Connection, urlId: number, fetch: FetchRecord, isSpare: boolean): number {
  const { at, ms, status, bytes, requestHeaders, responseHeaders, body, dom, summary } = fetch;
  const headers = [JSON.stringify(requestHeaders), JSON.stringify(responseHeaders)];
  return db.insert(
    `INSERT INTO fetches (url_id, at, ms, status, bytes, request_headers, response_headers, body_id, dom_id,
       description, heading, words, page_language, page_date)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    ...[urlId, Math.round(at), Math.round(ms), status, bytes],
    ...(isSpare ? headers.map(packHeaders) : headers),
    ...[body && writeBody(db, body), dom ? writeBody(db, dom) : null],
    ...summaryValues(summary),
  );
}

/** For a fetch that a newer one has replaced as its URL's version. */
export function packReplacedHeaders(db: Connection, id: number): void {
  // SQLite merges pages that a DELETE has emptied, but not those where an UPDATE has left room.
  const row = db.get<FetchRow>('DELETE FROM fetches WHERE id = ? RETURNING *', id);
  if (!row) return;
  for (const column of ['request_headers', 'response_headers'] as const) row[column] = packHeaders(row[column]);
  const columns = Object.keys(row);
  db.run(`INSERT INTO fetches (${columns.join()}) VALUES (${columns.map(() => '?').join()})`, ...Object.values(row));
  // A trigger has counted its status a second time.
  db.run(`UPDATE tallies SET n = n - 1 WHERE kind = ${Tally.status} AND owner = ?`, row.status);
}

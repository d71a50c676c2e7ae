import type { Connections, FetchRow, HeaderList, LinkRow } from '../../../shared/urls.ts';
import { shortestCycle } from '../cycle.ts';
import type { Connection } from './connection.ts';
import { shownState } from './schema.ts';

const LISTED = 100;
const LONGEST_PATH = 1000;

function linksOf(
  db: Connection,
  id: number,
  own: 'from_id' | 'to_id',
  other: 'from_id' | 'to_id',
): [LinkRow[], number] {
  const rows = db.all<Omit<LinkRow, 'nofollow'> & { nofollow: number }>(
    `SELECT coalesce(u.href, u.key) AS url, ${shownState('u')} AS state, text, nofollow FROM links JOIN urls u ON u.id = ${other} WHERE ${own} = ? LIMIT ${LISTED}`,
    id,
  );
  const total = db.get<{ n: number }>(`SELECT count(*) AS n FROM links WHERE ${own} = ?`, id)?.n ?? 0;
  return [rows.map((row) => ({ ...row, nofollow: row.nofollow === 1 })), total];
}

function fetchesOf(db: Connection, id: number): FetchRow[] {
  type Row = Pick<FetchRow, 'id' | 'at' | 'status' | 'ms' | 'bytes'> & {
    bodyId: number | null;
    request: string;
    response: string;
  };
  const rows = db.all<Row>(
    `SELECT id, at, status, ms, bytes, body_id AS bodyId, request_headers AS request, response_headers AS response
     FROM fetches WHERE url_id = ? ORDER BY id DESC LIMIT ${LISTED}`,
    id,
  );
  return rows.map(({ bodyId, request, response, ...row }) => ({
    ...row,
    hasBody: bodyId !== null,
    requestHeaders: JSON.parse(request) as HeaderList,
    responseHeaders: JSON.parse(response) as HeaderList,
  }));
}

/** All that the inspector shows around one URL. */
export async function connectionsOf(db: Connection, id: number): Promise<Connections> {
  const urls = (sql: string, ...values: number[]): string[] =>
    db.all<{ url: string }>(sql, ...values).map((row) => row.url);
  const neighbours = (own: string, other: string) => async (of: number) =>
    db.all<{ id: number }>(`SELECT ${other} AS id FROM links WHERE ${own} = ?`, of).map((row) => row.id);
  const cycle = await shortestCycle(id, neighbours('from_id', 'to_id'), neighbours('to_id', 'from_id'));
  const [linksIn, linksInTotal] = linksOf(db, id, 'to_id', 'from_id');
  const [linksOut, linksOutTotal] = linksOf(db, id, 'from_id', 'to_id');
  return {
    path: urls(
      `WITH RECURSIVE way (id, step) AS (
         SELECT ?, 0 UNION ALL SELECT referrer_id, step + 1 FROM way JOIN urls USING (id) WHERE step < ${LONGEST_PATH})
       SELECT coalesce(href, key) AS url FROM way JOIN urls USING (id) ORDER BY step DESC`,
      id,
    ),
    cycle: cycle.flatMap((step) => urls('SELECT coalesce(href, key) AS url FROM urls WHERE id = ?', step)),
    linksIn,
    linksInTotal,
    linksOut,
    linksOutTotal,
    copies: urls(
      `WITH original AS (SELECT coalesce(copy_of, id) AS id FROM urls WHERE id = ?1)
       SELECT coalesce(href, key) AS url FROM urls WHERE (id IN original OR copy_of IN original) AND id <> ?1 LIMIT ${LISTED}`,
      id,
    ),
    fetches: fetchesOf(db, id),
  };
}

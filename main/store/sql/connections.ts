import type { Connections, FetchRow, LinkRow } from '../../../shared/urls.ts';
import { shownState } from './fragments.ts';
import type { Queries } from './queries.ts';
import { shortestCycle } from './shortest-cycle.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

const MAX_LISTED_ROWS = 100;
const MAX_PATH_STEPS = 1000;

async function linksOf(
  db: Queries,
  id: number,
  own: 'from_id' | 'to_id',
  other: 'from_id' | 'to_id',
): Promise<[LinkRow[], number]> {
  const rows = await db.all<Omit<LinkRow, 'nofollow'> & { nofollow: number }>(
    `SELECT coalesce(u.href, u.key) AS url, ${shownState('u')} AS state, text, nofollow FROM links JOIN urls u ON u.id = ${other} WHERE ${own} = ? ORDER BY ${other} LIMIT ${MAX_LISTED_ROWS}`,
    id,
  );
  const total = (await db.get<{ n: number }>(`SELECT count(*) AS n FROM links WHERE ${own} = ?`, id))?.n ?? 0;
  return [rows.map((row) => ({ ...row, nofollow: row.nofollow === 1 })), total];
}

async function fetchesOf(db: Queries, id: number): Promise<FetchRow[]> {
  type Row = Pick<FetchRow, 'id' | 'at' | 'status' | 'ms' | 'bytes'> & {
    bodyId: number | null;
    request: StoredHeaders;
    response: StoredHeaders;
  };
  const rows = await db.all<Row>(
    `SELECT id, at, status, ms, bytes, body_id AS "bodyId", request_headers AS request, response_headers AS response
     FROM fetches WHERE url_id = ? ORDER BY id DESC LIMIT ${MAX_LISTED_ROWS}`,
    id,
  );
  return rows.map(({ bodyId, request, response, ...row }) => ({
    ...row,
    hasBody: bodyId !== null,
    requestHeaders: readHeaders(request),
    responseHeaders: readHeaders(response),
  }));
}

/** What the inspector shows of one URL: its path from a root, its links, copies and fetches. */
export async function connectionsOf(db: Queries, id: number): Promise<Connections> {
  const urls = async (sql: string, ...values: number[]): Promise<string[]> =>
    (await db.all<{ url: string }>(sql, ...values)).map((row) => row.url);
  const neighbours = (own: string, other: string) => async (of: number) =>
    (await db.all<{ id: number }>(`SELECT ${other} AS id FROM links WHERE ${own} = ?`, of)).map((row) => row.id);
  const cycle = await shortestCycle(id, neighbours('from_id', 'to_id'), neighbours('to_id', 'from_id'));
  const [linksIn, linksInTotal] = await linksOf(db, id, 'to_id', 'from_id');
  const [linksOut, linksOutTotal] = await linksOf(db, id, 'from_id', 'to_id');
  return {
    path: await urls(
      `WITH RECURSIVE chain (id, step) AS (
         SELECT CAST(? AS INTEGER), 0 UNION ALL SELECT referrer_id, step + 1 FROM chain JOIN urls USING (id) WHERE step < ${MAX_PATH_STEPS})
       SELECT coalesce(href, key) AS url FROM chain JOIN urls USING (id) ORDER BY step DESC`,
      id,
    ),
    cycle: (
      await Promise.all(cycle.map((step) => urls('SELECT coalesce(href, key) AS url FROM urls WHERE id = ?', step)))
    ).flat(),
    linksIn,
    linksInTotal,
    linksOut,
    linksOutTotal,
    copies: await urls(
      `WITH original AS (SELECT coalesce(copy_of, id) AS id FROM urls WHERE id = ?1)
       SELECT coalesce(href, key) AS url FROM urls WHERE (id = (SELECT id FROM original) OR copy_of = (SELECT id FROM original)) AND id <> ?1 LIMIT ${MAX_LISTED_ROWS}`,
      id,
    ),
    fetches: await fetchesOf(db, id),
  };
}

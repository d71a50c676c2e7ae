import type { Connections, FetchRow, HeaderList, LinkRow } from '../../../shared/urls.ts';
import { shortestCycle } from '../cycle.ts';
import { shownState } from './fragments.ts';
import type { Queries } from './queries.ts';

const LISTED = 100;
const LONGEST_PATH = 1000;

async function linksOf(
  db: Queries,
  id: number,
  own: 'from_id' | 'to_id',
  other: 'from_id' | 'to_id',
): Promise<[LinkRow[], number]> {
  const rows = await db.all<Omit<LinkRow, 'nofollow'> & { nofollow: number }>(
    `SELECT coalesce(u.href, u.key) AS url, ${shownState('u')} AS state, text, nofollow FROM links JOIN urls u ON u.id = ${other} WHERE ${own} = ? ORDER BY ${other} LIMIT ${LISTED}`,
    id,
  );
  const total = (await db.get<{ n: number }>(`SELECT count(*) AS n FROM links WHERE ${own} = ?`, id))?.n ?? 0;
  return [rows.map((row) => ({ ...row, nofollow: row.nofollow === 1 })), total];
}

async function fetchesOf(db: Queries, id: number): Promise<FetchRow[]> {
  type Row = Pick<FetchRow, 'id' | 'at' | 'status' | 'ms' | 'bytes'> & {
    bodyId: number | null;
    request: string;
    response: string;
  };
  const rows = await db.all<Row>(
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
      `WITH RECURSIVE way (id, step) AS (
         SELECT CAST(? AS INTEGER), 0 UNION ALL SELECT referrer_id, step + 1 FROM way JOIN urls USING (id) WHERE step < ${LONGEST_PATH})
       SELECT coalesce(href, key) AS url FROM way JOIN urls USING (id) ORDER BY step DESC`,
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
       SELECT coalesce(href, key) AS url FROM urls WHERE (id = (SELECT id FROM original) OR copy_of = (SELECT id FROM original)) AND id <> ?1 LIMIT ${LISTED}`,
      id,
    ),
    fetches: await fetchesOf(db, id),
  };
}

import type { SavedSearch } from '../../../shared/saved-searches.ts';
import type { SavedSearchBatch } from '../../model/saved-searches.ts';
import type { SavedSearchViews } from '../interfaces/store.ts';
import { AMONG } from './fragments.ts';
import { withOwnTitles } from './own-titles.ts';
import type { Queries, Statement } from './queries.ts';

const MAX_LISTED_MATCHES = 100;

/** A page that a recrawl found unchanged is no news, though it may match by now, as through a new link's text. */
const ADD_MATCHES = `
  INSERT INTO search_matches (query, url_id, found_at, is_unread)
  SELECT s.query, u.id, CAST(? AS BIGINT), iif(u.fetched_at >= s.checked_at AND coalesce(u.change, '') <> 'unchanged', 1, 0)
  FROM saved_searches s, urls u WHERE s.query = ? AND u.id ${AMONG} ON CONFLICT DO NOTHING`;

export function* savedSearchStatements({ checked, read, removed }: SavedSearchBatch = {}): Generator<Statement> {
  if (checked) {
    const { query, at, ids } = checked;
    yield ['INSERT INTO saved_searches VALUES (?, ?) ON CONFLICT DO NOTHING', query, at];
    yield [ADD_MATCHES, at, query, JSON.stringify(ids)];
    yield ['UPDATE saved_searches SET checked_at = ? WHERE query = ?', at, query];
  }
  if (read !== undefined) yield ['UPDATE search_matches SET is_unread = 0 WHERE query = ? AND is_unread = 1', read];
  if (removed === undefined) return;
  yield ['DELETE FROM search_matches WHERE query = ?', removed];
  yield ['DELETE FROM saved_searches WHERE query = ?', removed];
}

/** Only ids are stored, so an erased, blocked or gone page drops out by itself. */
const UNREAD = `FROM search_matches m JOIN urls u ON u.id = m.url_id
  WHERE m.query = ? AND m.is_unread = 1 AND m.found_at >= ? AND u.state = 'indexed' AND u.blocked_by IS NULL`;

async function unreadMatches(db: Queries, query: string, since: number): Promise<SavedSearch> {
  const rows = await db.all<{ id: number; url: string; title: string | null; foundAt: number }>(
    `SELECT u.id, coalesce(u.href, u.key) AS url, u.title, m.found_at AS "foundAt" ${UNREAD}
     ORDER BY m.found_at DESC, u.id LIMIT ${MAX_LISTED_MATCHES}`,
    ...[query, since],
  );
  const matches = (await withOwnTitles(db, rows)).map(({ url, title, foundAt }) => ({
    url,
    title: title || url,
    foundAt,
  }));
  const total = (await db.get<{ n: number }>(`SELECT count(*) AS n ${UNREAD}`, query, since))?.n ?? 0;
  return { query, matches, total };
}

export function savedSearchViews(db: Queries): SavedSearchViews {
  return {
    async savedSearches(since = 0) {
      const searches: SavedSearch[] = [];
      for (const { query } of await db.all<{ query: string }>('SELECT query FROM saved_searches ORDER BY query'))
        searches.push(await unreadMatches(db, query, since));
      return searches;
    },
  };
}

import { MAX_COPIES, type IndexChanges, type PageFacts } from '../../../search/index/storage.ts';
import { CHANGES_PER_READ, RANKS_ID, toPageRanks } from '../../sql/search-tables.ts';
import type { Sql } from '../database.ts';
import { readSearchState } from '../setup.ts';

const location = (url: string): string =>
  `'key', ${url}.key, 'href', coalesce(${url}.href, ${url}.key), 'blocked', ${url}.blocked_by IS NOT NULL`;

const FACTS = `
  SELECT coalesce(json_agg(json_build_object(
    'id', id, ${location('u')}, 'depth', depth, 'language', language, 'date', date, 'length', length, 'titleLength', title_length,
    'listing', round(listing::numeric, 3), 'untranslated', untranslated, 'digest', digest, 'gone', gone,
    'spam', coalesce(own_signals, scheme_signals) IS NOT NULL AND NOT EXISTS (SELECT FROM search_overrules o WHERE o.id = u.id),
    'copies', ARRAY(SELECT json_build_object(${location('c')}) FROM urls c WHERE c.copy_of = u.id ORDER BY c.id LIMIT ${MAX_COPIES})
  ) ORDER BY id), '[]') AS pages FROM search_pages JOIN urls u USING (id) WHERE id = ANY (?)`;

/**
 * A revision is a transaction's id, and writers commit in any order. So the next read starts at the oldest transaction
 * that is still open now, and may see some changes a second time.
 */
export async function readChanges(sql: Sql, store: string, since: number): Promise<IndexChanges> {
  const { epoch, oldestActive } = await readSearchState(sql, store);
  const cut = await sql.get<{ revision: number }>(
    `SELECT revision FROM search_changes WHERE revision > ? AND revision < ? ORDER BY revision OFFSET ${CHANGES_PER_READ} LIMIT 1`,
    ...[since, oldestActive],
  );
  const changed = await sql.all<{ id: number }>(
    'SELECT DISTINCT id FROM search_changes WHERE revision > ? AND revision <= ?',
    ...[since, cut?.revision ?? Number.MAX_SAFE_INTEGER],
  );
  const ids = new Set(changed.map(({ id }) => id));
  const ranks = ids.delete(RANKS_ID) ? toPageRanks(await sql.get('SELECT ids, ranks FROM search_ranks')) : null;
  const found = ids.size > 0 ? await sql.get<{ pages: string }>(FACTS, [...ids]) : undefined;
  const pages = JSON.parse(found?.pages ?? '[]') as PageFacts[];
  for (const { id } of pages) ids.delete(id);
  return {
    epoch,
    revision: cut?.revision ?? oldestActive - 1,
    pages,
    removed: [...ids],
    ranks,
    more: cut !== undefined,
  };
}

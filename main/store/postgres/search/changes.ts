import { CrawldeckError } from '../../../../shared/problem.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { MAX_COPIES, type Changes, type PageFacts, type PageRanks } from '../../../search/index/storage.ts';
import type { Sql } from '../database.ts';
import { RANKS_ID } from './tables.ts';

const BATCH = 5000;

const location = (url: string): string =>
  `'key', ${url}.key, 'href', coalesce(${url}.href, ${url}.key), 'blocked', ${url}.blocked_by IS NOT NULL`;

const FACTS = `
  SELECT coalesce(json_agg(json_build_object(
    'id', id, ${location('u')}, 'depth', depth, 'language', language, 'date', date, 'length', length, 'titleLength', title_length,
    'listing', round(listing::numeric, 3), 'untranslated', untranslated, 'digest', digest, 'gone', gone,
    'spam', coalesce(own_signals, scheme_signals) IS NOT NULL AND NOT EXISTS (SELECT FROM search_overrules o WHERE o.id = u.id),
    'copies', ARRAY(SELECT json_build_object(${location('c')}) FROM urls c WHERE c.copy_of = u.id ORDER BY c.id LIMIT ${MAX_COPIES})
  ) ORDER BY id), '[]') AS pages FROM search_pages JOIN urls u USING (id) WHERE id = ANY (?)`;

async function readRanks(sql: Sql): Promise<PageRanks | null> {
  const row = await sql.get<{ ids: Uint8Array; ranks: Uint8Array }>('SELECT ids, ranks FROM search_ranks');
  const aligned = (bytes: Uint8Array): ArrayBuffer => new Uint8Array(bytes).buffer;
  return row ? { ids: new Int32Array(aligned(row.ids)), ranks: new Float32Array(aligned(row.ranks)) } : null;
}

/** Refuses an index from a later release. Every transaction before `settled` has ended. */
export async function readSearchState(sql: Sql, store: string): Promise<{ epoch: string; settled: number }> {
  const state = await sql.get<{ analyser: number; epoch: string; settled: number }>(
    'SELECT analyser, epoch, pg_snapshot_xmin(pg_current_snapshot())::text::bigint AS settled FROM search_state',
  );
  if (!state) throw new CrawldeckError('file-damaged', { file: store, detail: 'its index has no version' });
  if (state.analyser <= ANALYSER_VERSION) return state;
  throw new CrawldeckError('newer-format', { file: store, found: state.analyser, supported: ANALYSER_VERSION });
}

/** Writers commit in any order, so a reader goes on from the oldest that was still at work, and sees some changes twice. */
export async function readChanges(sql: Sql, store: string, since: number): Promise<Changes> {
  const { epoch, settled } = await readSearchState(sql, store);
  const cut = await sql.get<{ revision: number }>(
    `SELECT revision FROM search_changes WHERE revision > ? AND revision < ? ORDER BY revision OFFSET ${BATCH} LIMIT 1`,
    ...[since, settled],
  );
  const changed = await sql.all<{ id: number }>(
    'SELECT DISTINCT id FROM search_changes WHERE revision > ? AND revision <= ?',
    ...[since, cut?.revision ?? Number.MAX_SAFE_INTEGER],
  );
  const ids = new Set(changed.map(({ id }) => id));
  const ranks = ids.delete(RANKS_ID) ? await readRanks(sql) : null;
  const found = ids.size > 0 ? await sql.get<{ pages: string }>(FACTS, [...ids]) : undefined;
  const pages = JSON.parse(found?.pages ?? '[]') as PageFacts[];
  for (const { id } of pages) ids.delete(id);
  return { epoch, revision: cut?.revision ?? settled - 1, pages, removed: [...ids], ranks, more: cut !== undefined };
}

import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Lookups } from '../../crawl/storage.ts';
import type { IndexedPage, RedirectStep } from '../../model/records.ts';
import { AMONG, fromJson, HOST_ID, QUEUE_STATE } from './fragments.ts';
import { hasEvidence } from './missed-views.ts';
import type { Queries } from './queries.ts';

const MAX_REDIRECT_STEPS = 64;
const MAX_NEAR_PAGES = 100;
/** Without a bound, a host that has no pages would cost a pass over all URLs. */
const MAX_NEAR_IDS = 5000;
/** For one checksum, key or canonical URL. */
export const MAX_MATCHING_PAGES = 100;

/** Selects each `IndexedPage`, and takes further conditions. */
export const INDEXED_PAGES = `SELECT id, key, coalesce(href, key) AS href, checksum, gist, similarity, canonical FROM urls
  WHERE state = 'indexed'`;

/** The lookups that are the same in both stores. The others run for every page, and each store has its quickest way. */
export function sharedLookups(db: Queries): Omit<Lookups, 'known' | 'indexedPages'> {
  return {
    async heldLinks(ids) {
      const held = new Map<number, Set<number>>();
      if (ids.length === 0) return held;
      const rows = await db.all<{ page: number; id: number }>(
        `SELECT from_id AS page, id FROM links CROSS JOIN urls WHERE from_id ${AMONG} AND id = to_id AND state = 'held'`,
        JSON.stringify(ids),
      );
      for (const { page, id } of rows) held.set(page, (held.get(page) ?? new Set<number>()).add(id));
      return held;
    },

    async redirectsFrom(key) {
      const rows = await db.all<Omit<RedirectStep, 'evidence'> & { evidence: string | null }>(
        `WITH RECURSIVE chain (id, step) AS (
           SELECT id, 1 FROM urls WHERE key = ?
           UNION ALL SELECT target_id, step + 1 FROM chain JOIN urls USING (id) WHERE step < ${MAX_REDIRECT_STEPS})
         SELECT id, key, coalesce(href, key) AS href, ${QUEUE_STATE} AS state, attempts, evidence
         FROM (SELECT id, min(step) AS step FROM chain GROUP BY id) steps JOIN urls USING (id) ORDER BY step`,
        key,
      );
      return rows.map((row) => ({ ...row, evidence: fromJson<Facts>(row.evidence) }));
    },

    async goodPage(host, exceptIds) {
      const sql = `${INDEXED_PAGES} AND pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID})
                   AND blocked_by IS NULL AND id NOT ${AMONG} LIMIT 1`;
      return (await db.get<IndexedPage>(sql, host, JSON.stringify(exceptIds))) ?? null;
    },

    async pagesNear(id) {
      const own = (column: string): string => `(SELECT ${column} FROM urls WHERE id = ?1)`;
      const near = [
        `id = ${own('referrer_id')}`,
        `pattern_id = ${own('pattern_id')}`,
        `id < ?1 AND id > ?1 - ${MAX_NEAR_IDS} ORDER BY id DESC`,
        `id > ?1 AND id < ?1 + ${MAX_NEAR_IDS} ORDER BY id`,
      ];
      const good = `${INDEXED_PAGES} AND host_id = ${own('host_id')} AND blocked_by IS NULL AND target_id IS NULL
                    AND (evidence IS NULL OR NOT ${hasEvidence('login', 'urls')})`;
      const pages = near.map((condition) =>
        db.all<IndexedPage>(`${good} AND ${condition} LIMIT ${MAX_NEAR_PAGES}`, id),
      );
      return (await Promise.all(pages)).flat();
    },

    async missingFromIndex(after, limit) {
      const sql = `SELECT id FROM urls u WHERE state = 'indexed' AND id > ?
                   AND NOT EXISTS (SELECT 1 FROM search_pages p WHERE p.id = u.id) ORDER BY id LIMIT ?`;
      return (await db.all<{ id: number }>(sql, after, limit)).map(({ id }) => id);
    },

    async detectorState(prefix) {
      const sql = 'SELECT name, state FROM detector_state WHERE name >= ? AND name < ?';
      const rows = await db.all<{ name: string; state: Uint8Array }>(sql, prefix, `${prefix}\u{10ffff}`);
      return new Map(rows.map(({ name, state }) => [name, state]));
    },
  };
}

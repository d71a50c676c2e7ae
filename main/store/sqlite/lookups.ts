import type { Facts } from '../../../shared/codes/phrases.ts';
import type { Lookups } from '../../crawl/storage.ts';
import type { IndexedPage, KnownUrl, RedirectStep } from '../../model/records.ts';
import { fromJson, HOST_ID, IS_INDEXED } from '../sql/fragments.ts';
import type { Connection } from './connection.ts';
import type { VisitedSet } from './visited-set.ts';

const PAGE = 'SELECT id, key, coalesce(href, key) AS href, checksum, gist, similarity, canonical FROM urls';
const LONGEST_CIRCLE = 64;

export function sqliteLookups(db: Connection, visited: VisitedSet): Lookups {
  const pagesBy = (column: string, values: string[]): IndexedPage[] =>
    values.flatMap((value) => db.all<IndexedPage>(`${PAGE} WHERE ${column} = ? AND ${IS_INDEXED} LIMIT 100`, value));

  return {
    async known(keys) {
      visited.fillSome();
      const found = new Map<string, KnownUrl>();
      for (const key of keys) {
        const known = visited.get(key);
        if (known) found.set(key, known);
      }
      return found;
    },

    async indexedPages({ checksums, keys, canonicals }) {
      return [...pagesBy('checksum', checksums), ...pagesBy('key', keys), ...pagesBy('canonical', canonicals)];
    },

    async redirectsFrom(key) {
      type Row = Omit<RedirectStep, 'evidence'> & { evidence: string | null; target: number | null };
      const steps = new Map<number, RedirectStep>();
      let id = visited.get(key)?.id ?? null;
      while (id !== null && !steps.has(id) && steps.size < LONGEST_CIRCLE) {
        const row: Row | undefined = db.get<Row>(
          `SELECT id, key, coalesce(href, key) AS href, state, attempts, evidence, target_id AS target FROM urls WHERE id = ?`,
          id,
        );
        if (!row) break;
        const { target, evidence, ...step } = row;
        steps.set(id, { ...step, evidence: fromJson<Facts>(evidence) });
        id = target;
      }
      return [...steps.values()];
    },

    async goodPage(host, exceptIds) {
      const sql = `${PAGE} WHERE pattern_id IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID}) AND ${IS_INDEXED}
                   AND blocked_by IS NULL AND id NOT IN (SELECT value FROM json_each(?)) LIMIT 1`;
      return db.get<IndexedPage>(sql, host, JSON.stringify(exceptIds)) ?? null;
    },

    async detectorState(prefix) {
      const sql = 'SELECT name, state FROM detector_state WHERE name >= ? AND name < ?';
      const rows = db.all<{ name: string; state: Uint8Array }>(sql, prefix, `${prefix}\u{10ffff}`);
      return new Map(rows.map(({ name, state }) => [name, state]));
    },
  };
}

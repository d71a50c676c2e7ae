import type { Frontier } from '../../crawl/storage.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import { stateIn, type EarlierValues, type UrlFields, type UrlSnapshot } from '../../model/snapshots.ts';
import { AMONG, QUEUE_STATE } from './fragments.ts';
import type { Queries, Statement } from './queries.ts';

const COLUMNS: Record<keyof UrlFields, string> = {
  state: 'state',
  reason: 'reason',
  evidence: 'evidence',
  revisit: 'revisit',
  revisitReason: 'revisit_reason',
  revisitEvidence: 'revisit_evidence',
  group: 'hold_group',
  detection: 'detection_id',
  attempts: 'attempts',
  blockedBy: 'blocked_by',
  role: 'role',
  rank: 'rank',
  depth: 'depth',
  referrerId: 'referrer_id',
};
const FIELDS = Object.keys(COLUMNS) as (keyof UrlFields)[];

const SNAPSHOTS = `
  SELECT id, coalesce(href, key) AS href, ${FIELDS.map((field) => `${COLUMNS[field]} AS "${field}"`).join(', ')}, fetched_at AS "fetchedAt",
         EXISTS (SELECT 1 FROM links WHERE to_id = urls.id) AS "isLinked" FROM urls WHERE id ${AMONG}`;

const STILL_WAITING = `${QUEUE_STATE} IN ('queued', 'held', 'skipped') AND coalesce(fetched_at, 0) <= ?`;

function restoreStatement({ values, ids }: EarlierValues, since: number): Statement {
  const fields = FIELDS.filter((field) => values[field] !== undefined);
  const assignments = fields.map((field) => `${COLUMNS[field]} = ?`).join(', ');
  const sql = `UPDATE urls SET ${assignments} WHERE id ${AMONG}`;
  const bound = [...fields.map((field) => values[field] ?? null), JSON.stringify(ids)];
  return stateIn(values) !== undefined ? [`${sql} AND ${STILL_WAITING}`, ...bound, since] : [sql, ...bound];
}

/** Reads and writes back the fields that undo needs. The same in both stores. */
export function urlSnapshots(
  db: Queries,
  write: (...statements: Statement[]) => MaybePromise<number>,
): Pick<Frontier, 'snapshots' | 'restore'> {
  return {
    async snapshots(ids) {
      const rows = await db.all<Omit<UrlSnapshot, 'isLinked'> & { isLinked: number }>(SNAPSHOTS, JSON.stringify(ids));
      return rows.map((row) => ({ ...row, isLinked: row.isLinked === 1 }));
    },

    restore: async (earlier, since) => write(restoreStatement(earlier, since)),
  };
}

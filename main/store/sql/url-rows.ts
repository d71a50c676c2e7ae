// URLs as the screens list them.
import type { Facts } from '../../../shared/codes/phrases.ts';
import type { UrlRow, UrlState } from '../../../shared/urls.ts';
import type { UrlFilter } from '../../export/storage.ts';
import type { Found } from '../../model/paging.ts';
import { AMONG, fromJson, HOST_ID } from './fragments.ts';
import type { Queries, SqlValue } from './queries.ts';
import { findInStretches, type Pass } from './stretches.ts';
import { countsOf, Tally } from './tallies.ts';

export const URLS_PER_STRETCH = 20_000;

type Condition = [sql: string, value: SqlValue | undefined];

export type Row = Omit<UrlRow, 'evidence'> & { id: number; evidence: string | null; blockedBy: string | null };

export const URL_ROWS = `
  SELECT u.id, coalesce(u.href, u.key) AS url, u.state, u.reason, u.status, u.depth, coalesce(r.href, r.key) AS referrer, u.evidence,
         p.text AS pattern, u.title, u.fetched_at AS fetchedAt, u.change, u.blocked_by AS blockedBy
  FROM urls u JOIN patterns p ON p.id = u.pattern_id LEFT JOIN urls r ON r.id = u.referrer_id`;

export function toUrlRow({ blockedBy, ...row }: Row): UrlRow & { id: number } {
  if (blockedBy !== null) return { ...row, state: 'blocked', reason: 'blacklisted', evidence: { rule: blockedBy } };
  return { ...row, evidence: fromJson<Facts>(row.evidence) };
}

/** Spelt so that SQLite sees which of its partial indexes will do. That of blocked URLs is not in order of id. */
function stateCondition(state: UrlState | undefined, fewBlocked: boolean): string {
  if (fewBlocked) return "u.id IN (SELECT id FROM urls WHERE blocked_by IS NOT NULL AND ? = 'blocked')";
  if (state === 'blocked') return "u.blocked_by IS NOT NULL AND ? = 'blocked'";
  return `u.state = ? AND u.blocked_by IS NULL ${state === 'queued' ? '' : "AND u.state <> 'queued'"}`;
}

/** Addresses are stored with spaces and letters beyond ASCII percent-encoded. */
const asInAddress = (text: string): string =>
  text.replace(/[^!-~]+/g, (letters) => Buffer.from(letters).toString('hex').replace(/../g, '%$&')).toLowerCase();

/** Leaves out the conditions that have no value. */
function allOf(...conditions: Condition[]): { sql: string; values: SqlValue[] } {
  const given = conditions.filter(([, value]) => value !== undefined);
  return { sql: given.map(([sql]) => sql).join(' AND '), values: given.map(([, value]) => value ?? null) };
}

/** As JSON. Undefined where the filter takes any pattern. */
async function patternIds(db: Queries, { host, pattern }: UrlFilter): Promise<string | undefined> {
  const { sql, values } = allOf([`host_id = ${HOST_ID}`, host], ['text = ?', pattern]);
  if (values.length === 0) return undefined;
  const rows = await db.all<{ id: number }>(`SELECT id FROM patterns WHERE ${sql}`, ...values);
  return JSON.stringify(rows.map(({ id }) => id));
}

export async function findUrls(
  db: Queries,
  filter: UrlFilter,
  pass: Pick<Pass, 'from' | 'limit' | 'deadline'>,
): Promise<Found<UrlRow & { id: number }>> {
  const { state, containing } = filter;
  const inState = state ? (await countsOf(db, Tally.crawl, [0]))(0)[state] : Infinity;
  if (inState === 0) return { rows: [], next: null };
  const fewBlocked = state === 'blocked' && inState <= URLS_PER_STRETCH;
  const conditions: Condition[] = [
    [stateCondition(state, fewBlocked), state],
    [`u.pattern_id ${AMONG}`, await patternIds(db, filter)],
    ['instr(lower(u.key), ?) > 0', containing && asInAddress(containing)],
  ];
  const to = (await db.get<{ id: number | null }>('SELECT max(id) AS id FROM urls'))?.id ?? 0;
  const stride = fewBlocked || (!state && !containing) ? Infinity : URLS_PER_STRETCH;
  return findInStretches({ ...pass, to, stride }, async (beyond, last, limit) => {
    const { sql, values } = allOf(['u.id > ?', beyond], ['u.id <= ?', last], ...conditions);
    return (await db.all<Row>(`${URL_ROWS} WHERE ${sql} ORDER BY u.id LIMIT ?`, ...values, limit)).map(toUrlRow);
  });
}

// URLs as the screens list them.
import type { Facts } from '../../../shared/codes/phrases.ts';
import type { RevisitState, UrlRow, UrlState } from '../../../shared/urls.ts';
import type { UrlFilter } from '../../export/storage.ts';
import type { PartialPage } from '../../model/paging.ts';
import { AMONG, fromJson, HOST_ID } from './fragments.ts';
import { findInIdRanges, type IdScan } from './id-ranges.ts';
import { withOwnTitles } from './own-titles.ts';
import type { Queries, SqlValue } from './queries.ts';
import { crawlTotals } from './tallies.ts';

export const URLS_PER_RANGE = 20_000;

type Condition = [sql: string, value: SqlValue | undefined];

export type StoredUrlRow = Omit<UrlRow, 'evidence' | 'revisit'> &
  Record<'evidence' | 'blockedBy' | 'revisitReason' | 'revisitEvidence', string | null> & {
    id: number;
    revisit: RevisitState | null;
  };

export const URL_ROWS = `
  SELECT u.id, coalesce(u.href, u.key) AS url, u.state, u.reason, u.status, u.depth, coalesce(r.href, r.key) AS referrer, u.evidence,
         p.text AS pattern, u.title, u.fetched_at AS "fetchedAt", u.change, u.blocked_by AS "blockedBy",
         u.revisit, u.revisit_reason AS "revisitReason", u.revisit_evidence AS "revisitEvidence"
  FROM urls u JOIN patterns p ON p.id = u.pattern_id LEFT JOIN urls r ON r.id = u.referrer_id`;

export function toUrlRow(stored: StoredUrlRow): UrlRow & { id: number } {
  const { blockedBy: rule, revisit: state, revisitReason: reason, revisitEvidence, ...row } = stored;
  if (rule !== null) return { ...row, state: 'blocked', reason: 'blacklisted', evidence: { rule }, revisit: null };
  const revisit = state && { state, reason, evidence: fromJson<Facts>(revisitEvidence) };
  return { ...row, evidence: fromJson<Facts>(row.evidence), revisit };
}

/** Worded so that SQLite picks a partial index. That of blocked URLs is not in order of id, so it suits only a few. */
function stateCondition(state: UrlState | undefined, fewBlocked: boolean): string {
  if (fewBlocked) return "u.id IN (SELECT id FROM urls WHERE blocked_by IS NOT NULL AND ? = 'blocked')";
  if (state === 'blocked') return "u.blocked_by IS NOT NULL AND ? = 'blocked'";
  return `u.state = ? AND u.blocked_by IS NULL ${state === 'queued' ? '' : "AND u.state <> 'queued'"}`;
}

/** Addresses are stored with spaces and letters beyond ASCII percent-encoded. */
const percentEncoded = (text: string): string =>
  text.replace(/[^!-~]+/g, (letters) => Buffer.from(letters).toString('hex').replace(/../g, '%$&')).toLowerCase();

/** Leaves out the conditions that have no value. */
function allOf(...conditions: Condition[]): { sql: string; values: SqlValue[] } {
  const given = conditions.filter(([, value]) => value !== undefined);
  return { sql: given.map(([sql]) => sql).join(' AND '), values: given.map(([, value]) => value ?? null) };
}

/** The ids of the filter's patterns, as JSON. Undefined if it names neither a host nor a pattern. */
async function patternIds(db: Queries, { host, pattern }: UrlFilter): Promise<string | undefined> {
  const { sql, values } = allOf([`host_id = ${HOST_ID}`, host], ['text = ?', pattern]);
  if (values.length === 0) return undefined;
  const rows = await db.all<{ id: number }>(`SELECT id FROM patterns WHERE ${sql}`, ...values);
  return JSON.stringify(rows.map(({ id }) => id));
}

export async function findUrls(
  db: Queries,
  filter: UrlFilter,
  scan: Pick<IdScan, 'from' | 'limit' | 'deadline'>,
): Promise<PartialPage<UrlRow & { id: number }>> {
  const { state, containing } = filter;
  const inState = state ? (await crawlTotals(db)).counts[state] : Infinity;
  if (inState === 0) return { rows: [], next: null };
  const fewBlocked = state === 'blocked' && inState <= URLS_PER_RANGE;
  const conditions: Condition[] = [
    [stateCondition(state, fewBlocked), state],
    [`u.pattern_id ${AMONG}`, await patternIds(db, filter)],
    ['instr(lower(u.key), ?) > 0', containing && percentEncoded(containing)],
  ];
  const to = (await db.get<{ id: number | null }>('SELECT max(id) AS id FROM urls'))?.id ?? 0;
  const step = fewBlocked || (!state && !containing) ? Infinity : URLS_PER_RANGE;
  return findInIdRanges({ ...scan, to, step }, async (after, last, limit) => {
    const { sql, values } = allOf(['u.id > ?', after], ['u.id <= ?', last], ...conditions);
    const rows = await db.all<StoredUrlRow>(`${URL_ROWS} WHERE ${sql} ORDER BY u.id LIMIT ?`, ...values, limit);
    return withOwnTitles(db, rows.map(toUrlRow));
  });
}

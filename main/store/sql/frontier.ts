import type { HeaderList } from '../../../shared/urls.ts';
import type { UrlSelection } from '../../crawl/revisits.ts';
import type { Frontier } from '../../crawl/storage.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import type { ClaimedUrl, Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { fromJson, HOST_ID, oneOf, originRange } from './fragments.ts';
import type { Queries, SqlValue, Statement } from './queries.ts';
import { Tally } from './tallies.ts';

export type ClaimRow = Omit<ClaimedUrl, 'referrer' | 'earlier' | 'version'> &
  Record<'referrerKey' | 'referrerHref' | 'earlier' | 'checksum' | 'gist' | 'headers', string | null>;

/** Selects a `ClaimRow` for each row of `urls`, which must be called `u`. */
export const selectClaims = (urls: string): string => `
  SELECT u.id, u.key, coalesce(u.href, u.key) AS href, u.role, u.depth, u.rank, u.hops, u.attempts, u.lineage, u.earlier,
         u.checksum, u.gist, f.response_headers AS headers, r.key AS "referrerKey", r.href AS "referrerHref"
  FROM ${urls} LEFT JOIN urls r ON r.id = u.referrer_id LEFT JOIN fetches f ON f.id = u.fetch_id`;

export function toClaimed(row: ClaimRow): ClaimedUrl {
  const { referrerKey, referrerHref, earlier, checksum, gist, headers } = row;
  // Named one by one, since spreading a row of the driver's is slow.
  return {
    id: row.id,
    key: row.key,
    href: row.href,
    role: row.role,
    depth: row.depth,
    rank: row.rank,
    hops: row.hops,
    attempts: row.attempts,
    lineage: row.lineage,
    referrer: referrerKey === null ? null : { key: referrerKey, href: referrerHref ?? referrerKey },
    earlier: fromJson<Verdict>(earlier),
    version: headers === null ? null : { checksum, gist, headers: JSON.parse(headers) as HeaderList },
  };
}

/** One UPDATE that queues the selected URLs. `assignments` are further columns to set. */
function requeueStatement(urls: UrlSelection, ...assignments: string[]): Statement {
  const conditions = [`state ${oneOf(urls.states)}`];
  const values: SqlValue[] = [];
  const where = (condition: string, ...bound: SqlValue[]): void => {
    conditions.push(condition);
    values.push(...bound);
  };
  if (urls.reasons) where(`reason ${oneOf(urls.reasons)}`);
  if (urls.unblockedOnly) where('blocked_by IS NULL');
  if (urls.origin !== undefined)
    where(`host_id = ${HOST_ID} AND key >= ? AND key < ?`, hostnameOf(`${urls.origin}/`), ...originRange(urls.origin));
  for (const { reasons, fetchedSince } of urls.except ?? []) {
    const excepted = `coalesce(reason, '') ${oneOf(reasons)}`;
    if (fetchedSince === undefined) where(`NOT (${excepted})`);
    else where(`NOT (${excepted} AND fetched_at >= ?)`, Math.floor(fetchedSince));
  }
  const set = ["state = 'queued'", 'reason = NULL', 'evidence = NULL', ...assignments];
  return [`UPDATE urls SET ${set.join(', ')} WHERE ${conditions.join(' AND ')}`, ...values];
}

/**
 * The part of the frontier that is the same in both stores. `write` runs its statements in one transaction, and returns
 * how many rows the last one changed.
 */
export function sharedFrontier(
  db: Queries,
  write: (...statements: Statement[]) => MaybePromise<number>,
): Omit<Frontier, 'nextDue' | 'claim' | 'recover' | 'defer'> {
  return {
    async hostsWithWork() {
      const rows = await db.all<{ name: string }>(
        `SELECT name FROM hosts WHERE id IN (
           SELECT owner FROM tallies WHERE kind = ${Tally.host} AND state = 'queued' GROUP BY owner HAVING sum(n) > 0) ORDER BY id`,
      );
      return rows.map(({ name }) => name);
    },

    async clearWaits(host) {
      const sql = 'UPDATE urls SET not_before = 0 WHERE not_before <> 0';
      await write(host === undefined ? [sql] : [`${sql} AND host_id = ${HOST_ID}`, host]);
    },

    requeue: async (urls) => write(requeueStatement(urls)),

    async queueRevisits({ urls, keepVerdictsOf }) {
      const { jsonObject, parseJson } = db.dialect;
      const verdict = `${jsonObject}('state', state, 'reason', reason, 'evidence', ${parseJson('evidence')})`;
      const earlier = `earlier = CASE WHEN state ${oneOf(keepVerdictsOf)} THEN CAST(${verdict} AS TEXT) END`;
      return write(
        ['UPDATE urls SET change = NULL WHERE change IS NOT NULL'],
        requeueStatement(urls, earlier, 'attempts = 0', 'not_before = 0', 'rank = depth'),
      );
    },
  };
}

import type { Facts } from '../../../shared/codes/phrases.ts';
import type { HeaderList } from '../../../shared/urls.ts';
import type { UrlSelection } from '../../crawl/revisits.ts';
import type { Frontier } from '../../crawl/storage.ts';
import { REQUESTED_RANK } from '../../model/batch.ts';
import type { MaybePromise } from '../../model/maybe-promise.ts';
import { CAPTURED_STATES, GONE_REASONS, isGone, type ClaimedUrl, type Verdict } from '../../model/records.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { AMONG, fromJson, HOST_ID, oneOf, originRange, QUEUE_STATE } from './fragments.ts';
import type { Queries, SqlValue, Statement } from './queries.ts';
import { urlSnapshots } from './snapshots.ts';
import { revisitTally, Tally } from './tallies.ts';

export type ClaimRow = Omit<ClaimedUrl, 'referrer' | 'isRevisit' | 'earlier' | 'version'> & {
  fetchId: number;
} & Required<Pick<Verdict, 'state' | 'reason'>> &
  Record<
    'referrerKey' | 'referrerHref' | 'revisit' | 'evidence' | 'title' | 'checksum' | 'gist' | 'headers',
    string | null
  >;

/** Selects a `ClaimRow` for each row of `urls`, which must be called `u`. */
export const selectClaims = (urls: string): string => `
  SELECT u.id, u.key, coalesce(u.href, u.key) AS href, u.role, u.depth, u.rank, u.hops, u.attempts, u.lineage,
         u.state, u.reason, u.evidence, u.revisit, u.status, u.title, u.checksum, u.gist, f.response_headers AS headers,
         u.fetch_id AS "fetchId",
         r.key AS "referrerKey", r.href AS "referrerHref"
  FROM ${urls} LEFT JOIN urls r ON r.id = u.referrer_id LEFT JOIN fetches f ON f.id = u.fetch_id`;

export function toClaimed(row: ClaimRow): ClaimedUrl {
  const { referrerKey, referrerHref, state, reason, title, checksum, gist, headers } = row;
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
    isRevisit: row.revisit !== null,
    earlier: CAPTURED_STATES.includes(state) ? { state, reason, evidence: fromJson<Facts>(row.evidence) } : null,
    wasGone: isGone(row),
    status: row.status,
    version:
      headers === null
        ? null
        : { fetchId: row.fetchId, title, checksum, gist, headers: JSON.parse(headers) as HeaderList },
  };
}

const NEW_REVISIT = `revisit = 'queued', revisit_reason = NULL, revisit_evidence = NULL, hold_group = NULL,
  detection_id = NULL, attempts = 0, not_before = 0, rank = iif(role = 'requested', ${REQUESTED_RANK}, depth)`;

/** A gone page keeps its links for the record, so those do not count. */
const IS_UNLINKED_GONE = `state = 'failed' AND coalesce(reason, '') ${oneOf(GONE_REASONS)} AND referrer_id IS NOT NULL AND role <> 'root'
  AND NOT EXISTS (SELECT 1 FROM links l JOIN urls h ON h.id = l.from_id WHERE l.to_id = urls.id AND h.state <> 'failed')`;

function updateSelected(urls: UrlSelection, assignments: string): Statement {
  const conditions = [`state ${oneOf(urls.states)}`, `${QUEUE_STATE} <> 'fetching'`];
  const values: SqlValue[] = [];
  const where = (condition: string, ...bound: SqlValue[]): void => {
    conditions.push(condition);
    values.push(...bound);
  };
  if (urls.reasons) where(`reason ${oneOf(urls.reasons)}`);
  if (urls.unblockedOnly) where('blocked_by IS NULL');
  if (urls.origin !== undefined)
    where(`host_id = ${HOST_ID} AND key >= ? AND key < ?`, hostnameOf(`${urls.origin}/`), ...originRange(urls.origin));
  if (urls.ids) where(`(id ${AMONG}${urls.orRoots ? " OR role = 'root'" : ''})`, JSON.stringify(urls.ids));
  if (urls.fetchedBefore !== undefined) where('revisit IS NULL AND fetched_at < ?', Math.floor(urls.fetchedBefore));
  if (urls.exceptUnlinkedGoneSince !== undefined)
    where(`NOT (${IS_UNLINKED_GONE} AND fetched_at >= ?)`, Math.floor(urls.exceptUnlinkedGoneSince));
  return [`UPDATE urls SET ${assignments} WHERE ${conditions.join(' AND ')}`, ...values];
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
    ...urlSnapshots(db, write),

    async hostsWithWork() {
      const rows = await db.all<{ name: string }>(
        `SELECT name FROM hosts WHERE id IN (
           SELECT owner FROM tallies WHERE kind = ${Tally.host} AND state ${oneOf(['queued', revisitTally('queued')])}
           GROUP BY owner HAVING sum(n) > 0) ORDER BY id`,
      );
      return rows.map(({ name }) => name);
    },

    async clearWaits(host) {
      const sql = 'UPDATE urls SET not_before = 0 WHERE not_before <> 0';
      await write(host === undefined ? [sql] : [`${sql} AND host_id = ${HOST_ID}`, host]);
    },

    requeue: async (urls) => write(updateSelected(urls, "state = 'queued', reason = NULL, evidence = NULL")),

    addRevisits: async (urls) => write(updateSelected(urls, NEW_REVISIT)),

    queueRevisits: async (urls) =>
      write(['UPDATE urls SET change = NULL WHERE change IS NOT NULL'], updateSelected(urls, NEW_REVISIT)),
  };
}

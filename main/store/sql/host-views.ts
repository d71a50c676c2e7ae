import type { Slice } from '../../model/paging.ts';
import type { HostRecord, Parking, StoredRobots } from '../../model/records.ts';
import { countWaitingRevisits } from '../../model/totals.ts';
import { hostnameOf } from '../../url/canonical.ts';
import type { StoreViews } from '../interfaces/store.ts';
import { fromJson, HOST_ID, oneOf, originRange } from './fragments.ts';
import type { Queries } from './queries.ts';
import { revisitTally, SUM_OF_URLS, Tally, totalsOf } from './tallies.ts';

interface HostRow {
  id: number;
  name: string;
  parking: string | null;
}

interface PatternRow {
  id: number;
  host: string;
  pattern: string;
  observed: number;
  novel: number;
  growth: number;
}

type HostViews = Pick<StoreViews, 'host' | 'hosts' | 'parkedHosts' | 'robots' | 'robotsHits' | 'patterns'>;

const WAITING_STATES = ['queued', 'fetching', 'held', revisitTally('queued'), revisitTally('fetching')];
const WAITING = `sum(iif(state ${oneOf(WAITING_STATES)}, n, 0))`;
const NOT_SKIPPED = "sum(iif(state = 'skipped', 0, n))";

const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

export function hostViews(db: Queries): HostViews {
  async function toRecords(rows: HostRow[]): Promise<HostRecord[]> {
    const totals = await totalsOf(db, Tally.host, idsOf(rows));
    return rows.map(({ id, name, parking }) => ({
      host: name,
      ...totals(id),
      parking: fromJson<Parking>(parking),
    }));
  }

  /** A second query, needed only when the page is full, is several times quicker than `count(*) OVER ()`. */
  async function totalOf(
    rows: unknown[],
    { offset, limit }: Slice,
    from: string,
    ...values: string[]
  ): Promise<number> {
    if (rows.length < limit && (rows.length > 0 || offset === 0)) return offset + rows.length;
    return (await db.get<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values))?.total ?? 0;
  }

  return {
    async host(name) {
      const row = await db.get<HostRow>('SELECT id, name, parking FROM hosts WHERE name = ?', name);
      return row ? ((await toRecords([row]))[0] ?? null) : null;
    },

    async hosts(filter, slice) {
      // A host that robots.txt shuts out entirely has only skipped URLs, and is the one that people ask about.
      const listed = `FROM (SELECT owner, ${WAITING} AS waiting, ${NOT_SKIPPED} AS not_skipped, ${SUM_OF_URLS} AS size
                            FROM tallies WHERE kind = ${Tally.host} GROUP BY owner) sums CROSS JOIN hosts
        WHERE id = owner AND (not_skipped > 0 OR EXISTS (SELECT 1 FROM robots WHERE host = name)) AND instr(name, ?) > 0`;
      const text = filter.trim().toLowerCase();
      const rows = await db.all<HostRow>(
        `SELECT id, name, parking ${listed} ORDER BY parking IS NULL, not_skipped = 0, waiting DESC, size DESC, id LIMIT ? OFFSET ?`,
        ...[text, slice.limit, slice.offset],
      );
      return { rows: await toRecords(rows), total: await totalOf(rows, slice, listed, text) };
    },

    async parkedHosts() {
      const rows = await db.all<{ host: string; parking: string }>(
        'SELECT name AS host, parking FROM hosts WHERE parking IS NOT NULL',
      );
      return rows.map(({ host, parking }) => ({ host, parking: JSON.parse(parking) as Parking }));
    },

    async robots(host) {
      const rows = await db.all<StoredRobots>(
        'SELECT origin, host, status, body, fetched_at AS "fetchedAt", expires_at AS "expiresAt" FROM robots WHERE host = ?',
        host,
      );
      return rows.map((row) => ({ ...row, body: row.body ?? new Uint8Array() }));
    },

    async robotsHits(origin) {
      return db.all(
        `SELECT CAST(evidence ->> 'line' AS INTEGER) AS line, count(*) AS urls FROM urls
         WHERE host_id = ${HOST_ID} AND key >= ? AND key < ? AND reason = 'robots-disallowed' GROUP BY 1 ORDER BY 1`,
        ...[hostnameOf(`${origin}/`), ...originRange(origin)],
      );
    },

    async patterns(host, order, slice) {
      const minutes = Date.now() / 60_000;
      const ofHost = host === undefined ? [] : [host];
      // There may be a hundred thousand patterns, so nothing is summed that the answer does not need.
      const tallies = `FROM tallies WHERE kind = ${Tally.pattern} AND n <> 0
        ${host === undefined ? '' : `AND owner IN (SELECT id FROM patterns WHERE host_id = ${HOST_ID})`}`;
      const sums = `${SUM_OF_URLS} AS size${order === 'waiting' ? `, ${WAITING} AS waiting` : ''}`;
      const listed = `FROM (SELECT 1 ${tallies} AND state <> 'skipped' GROUP BY owner HAVING sum(n) > 0) not_skipped`;
      const ranking = `ORDER BY ${order} DESC, size DESC, owner`;
      // Growth is URLs found in the last 60 seconds: all of this minute's, and a share of the previous minute's.
      const rows = await db.all<PatternRow>(
        `SELECT p.id, h.name AS host, p.text AS pattern, observed, paid AS novel,
                round(CASE ? - minute WHEN 0 THEN found_now ELSE 0 END
                      + CAST(? AS REAL) * CASE ? - minute WHEN 0 THEN found_before WHEN 1 THEN found_now ELSE 0 END) AS growth
         FROM (SELECT owner, ${sums} ${tallies} GROUP BY owner HAVING ${NOT_SKIPPED} > 0 ${ranking} LIMIT ? OFFSET ?) shown
         JOIN patterns p ON p.id = owner JOIN hosts h ON h.id = p.host_id ${ranking}`,
        ...[Math.floor(minutes), 1 - (minutes % 1), Math.floor(minutes), ...ofHost, slice.limit, slice.offset],
      );
      const totals = await totalsOf(db, Tally.pattern, idsOf(rows));
      return {
        rows: rows.map(({ id, host, pattern, observed, novel, growth }) => ({
          host,
          pattern,
          counts: totals(id).counts,
          revisits: countWaitingRevisits(totals(id)),
          growth,
          yield: observed === 0 ? null : novel / observed,
        })),
        total: await totalOf(rows, slice, listed, ...ofHost),
      };
    },
  };
}

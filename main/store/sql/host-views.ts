import { hostnameOf } from '../../crawl/urls/canonical.ts';
import type { Parking, StoredRobots } from '../records.ts';
import type { HostRecord, StoreViews } from '../store.ts';
import type { Queries } from './queries.ts';
import { fromJson, HOST_ID, originRange } from './fragments.ts';
import { activeOwners, countsOf, Tally } from './tallies.ts';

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
  paid: number;
  growth: number;
  total: number;
}

type HostViews = Pick<StoreViews, 'host' | 'hosts' | 'parkedHosts' | 'robots' | 'robotsHits' | 'patterns'>;

const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);

export function hostViews(db: Queries): HostViews {
  async function toRecords(rows: HostRow[]): Promise<HostRecord[]> {
    const counts = await countsOf(db, Tally.host, idsOf(rows));
    return rows.map(({ id, name, parking }) => ({
      host: name,
      counts: counts(id),
      parking: fromJson<Parking>(parking),
    }));
  }

  return {
    async host(name) {
      const row = await db.get<HostRow>('SELECT id, name, parking FROM hosts WHERE name = ?', name);
      return row ? ((await toRecords([row]))[0] ?? null) : null;
    },

    async hosts(filter, { offset, limit }) {
      // A host that robots.txt shuts out entirely has only skipped URLs, and is the one that people ask about.
      const rows = await db.all<HostRow & { total: number }>(
        `SELECT id, name, parking, count(*) OVER () AS total FROM hosts LEFT JOIN ${activeOwners(Tally.host)} ON owner = id
         WHERE (owner IS NOT NULL OR name IN (SELECT host FROM robots)) AND instr(name, ?) > 0
         ORDER BY parking IS NULL, waiting DESC NULLS LAST, size DESC NULLS LAST, id LIMIT ? OFFSET ?`,
        ...[filter.trim().toLowerCase(), limit, offset],
      );
      return { rows: await toRecords(rows), total: rows[0]?.total ?? 0 };
    },

    async parkedHosts() {
      const rows = await db.all<{ host: string; parking: string }>(
        'SELECT name AS host, parking FROM hosts WHERE parking IS NOT NULL',
      );
      return rows.map(({ host, parking }) => ({ host, parking: JSON.parse(parking) as Parking }));
    },

    async robots(host) {
      const rows = await db.all<StoredRobots>(
        'SELECT origin, host, status, body, fetched_at AS fetchedAt, expires_at AS expiresAt FROM robots WHERE host = ?',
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

    async patterns(host, order, { offset, limit }) {
      const minutes = Date.now() / 60_000;
      // The minute before counts for the part of it that lies within the last sixty seconds.
      const rows = await db.all<PatternRow>(
        `SELECT p.id, h.name AS host, p.text AS pattern, observed, paid, count(*) OVER () AS total,
                round(CASE minute WHEN ?1 THEN found_now + found_before * CAST(?2 AS REAL) WHEN ?1 - 1 THEN found_now * ?2 ELSE 0 END) AS growth
         FROM ${activeOwners(Tally.pattern)} JOIN patterns p ON p.id = owner JOIN hosts h ON h.id = p.host_id
         WHERE h.name = ?3 OR ?3 IS NULL ORDER BY ${order} DESC, size DESC, p.id LIMIT ?4 OFFSET ?5`,
        ...[Math.floor(minutes), 1 - (minutes % 1), host ?? null, limit, offset],
      );
      const counts = await countsOf(db, Tally.pattern, idsOf(rows));
      return {
        rows: rows.map(({ id, host, pattern, observed, paid, growth }) => ({
          host,
          pattern,
          counts: counts(id),
          growth,
          yield: observed === 0 ? null : paid / observed,
        })),
        total: rows[0]?.total ?? 0,
      };
    },
  };
}

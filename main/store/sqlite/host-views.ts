import type { Parking, StoredRobots } from '../records.ts';
import type { HostRecord, StoreViews } from '../store.ts';
import type { Connection } from './connection.ts';
import { Tally } from './schema.ts';
import { fromJson, originRange } from './sql.ts';
import { activeOwners, countsOf } from './tallies.ts';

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

export function hostViews(db: Connection): HostViews {
  const toRecord = ({ id, name, parking }: HostRow): HostRecord => ({
    host: name,
    counts: countsOf(db, Tally.host, id),
    parking: fromJson<Parking>(parking),
  });

  return {
    async host(name) {
      const row = db.get<HostRow>('SELECT id, name, parking FROM hosts WHERE name = ?', name);
      return row ? toRecord(row) : null;
    },

    async hosts(filter, { offset, limit }) {
      // A host that robots.txt shuts out entirely has only skipped URLs, and is the one that people ask about.
      const rows = db.all<HostRow & { total: number }>(
        `SELECT id, name, parking, count(*) OVER () AS total FROM hosts LEFT JOIN (${activeOwners(Tally.host)}) ON owner = id
         WHERE (owner IS NOT NULL OR name IN (SELECT host FROM robots)) AND instr(name, ?)
         ORDER BY parking IS NULL, waiting DESC, size DESC, id LIMIT ? OFFSET ?`,
        ...[filter.trim().toLowerCase(), limit, offset],
      );
      return { rows: rows.map(toRecord), total: rows[0]?.total ?? 0 };
    },

    async parkedHosts() {
      const rows = db.all<{ host: string; parking: string }>(
        'SELECT name AS host, parking FROM hosts WHERE parking IS NOT NULL',
      );
      return rows.map(({ host, parking }) => ({ host, parking: JSON.parse(parking) as Parking }));
    },

    async robots(host) {
      const rows = db.all<StoredRobots>(
        'SELECT origin, host, status, body, fetched_at AS fetchedAt, expires_at AS expiresAt FROM robots WHERE host = ?',
        host,
      );
      return rows.map((row) => ({ ...row, body: row.body ?? new Uint8Array() }));
    },

    async robotsHits(origin) {
      return db.all(
        `SELECT evidence ->> 'line' AS line, count(*) AS urls FROM urls WHERE key >= ? AND key < ? AND reason = 'robots-disallowed' GROUP BY 1 ORDER BY 1`,
        ...originRange(origin),
      );
    },

    async patterns(host, order, { offset, limit }) {
      const minutes = Date.now() / 60_000;
      // The minute before counts for the part of it that lies within the last sixty seconds.
      const rows = db.all<PatternRow>(
        `SELECT p.id, h.name AS host, p.text AS pattern, observed, paid, count(*) OVER () AS total,
                round(CASE minute WHEN ?1 THEN found_now + found_before * ?2 WHEN ?1 - 1 THEN found_now * ?2 ELSE 0 END) AS growth
         FROM (${activeOwners(Tally.pattern)}) JOIN patterns p ON p.id = owner JOIN hosts h ON h.id = p.host_id
         WHERE ?3 IS NULL OR h.name = ?3 ORDER BY ${order} DESC, size DESC, p.id LIMIT ?4 OFFSET ?5`,
        ...[Math.floor(minutes), 1 - (minutes % 1), host ?? null, limit, offset],
      );
      return {
        rows: rows.map(({ id, host, pattern, observed, paid, growth }) => ({
          host,
          pattern,
          counts: countsOf(db, Tally.pattern, id),
          growth,
          yield: observed === 0 ? null : paid / observed,
        })),
        total: rows[0]?.total ?? 0,
      };
    },
  };
}

import type { Facts } from '../../../shared/codes/phrases.ts';
import type { ReplayCapture, ReplayViews } from '../../replay/storage.ts';
import { fromJson } from './fragments.ts';
import type { Queries } from './queries.ts';
import { readHeaders, type StoredHeaders } from './stored-headers.ts';

/** A key is ASCII, so every key that begins with ?1 sorts before ?2. */
const UNDER_PREFIX = 'key >= ?1 AND key < ?2';
const rangeOf = (prefix: string): [string, string] => [prefix, `${prefix}\x7f`];
const MAX_ALIASES_READ = 1000;

interface UrlRow {
  id: number;
  url: string;
  reason: string | null;
  evidence: string | null;
  current: number | null;
  noarchive: number;
}

export function replayViews(db: Queries): Omit<ReplayViews, 'bodyPart'> {
  return {
    async replayUrl(key) {
      const row = await db.get<UrlRow>(
        `SELECT u.id, coalesce(u.href, u.key) AS url, u.reason, u.evidence, u.fetch_id AS "current",
                u.checksum IS NOT NULL AND latest.body_id IS NULL AS noarchive
         FROM urls u LEFT JOIN fetches latest ON latest.id = u.fetch_id WHERE u.key = ?`,
        key,
      );
      if (!row) return null;
      const { id, url, reason, evidence, current, noarchive } = row;
      const fetches = await db.all<Omit<ReplayCapture, 'url' | 'key' | 'headers'> & { headers: StoredHeaders }>(
        `SELECT f.id AS "fetch", f.at, f.status, f.bytes, f.response_headers AS headers, b.checksum AS body, d.checksum AS dom
         FROM fetches f LEFT JOIN bodies b ON b.id = f.body_id LEFT JOIN bodies d ON d.id = f.dom_id
         WHERE f.url_id = ? AND f.status <> 304 ORDER BY f.at DESC, f.id DESC`,
        id,
      );
      const captures = fetches.map((one) => ({ ...one, url, key, headers: readHeaders(one.headers) }));
      return { reason, evidence: fromJson<Facts>(evidence), current, noarchive: noarchive === 1, captures };
    },

    async fetchedUnder(prefix, parts, limit) {
      const holdsParts = parts.map((_, i) => `AND instr(key, ?${i + 4}) > 0`).join(' ');
      return db.all(
        `SELECT key, coalesce(fetched_at, 0) AS at FROM urls
         WHERE ${UNDER_PREFIX} AND fetch_id IS NOT NULL ${holdsParts} ORDER BY key LIMIT ?3`,
        ...[...rangeOf(prefix), limit, ...parts],
      );
    },

    async aliasNamesUnder(prefix) {
      const rows = await db.all<{ name: string }>(
        `SELECT DISTINCT evidence ->> 'name' AS name
         FROM (SELECT evidence FROM urls WHERE ${UNDER_PREFIX} AND reason = 'alias' LIMIT ${MAX_ALIASES_READ}) held`,
        ...rangeOf(prefix),
      );
      return rows.map(({ name }) => name);
    },

    async visitStarts() {
      return db.all(
        `SELECT 0 AS visit, at AS "startedAt" FROM (SELECT at FROM fetches ORDER BY id LIMIT 1) earliest
         UNION ALL SELECT id, started_at FROM recrawls ORDER BY 1`,
      );
    },
  };
}

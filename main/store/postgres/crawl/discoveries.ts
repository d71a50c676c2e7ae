import type { Discovery } from '../../../model/batch.ts';
import { shownState, toJson } from '../../sql/fragments.ts';
import type { Sql } from '../database.ts';
import { asTable, type Columns } from '../dialect.ts';

/** Every worker inserts in the same order, so that two with the same links wait for each other and do not deadlock. */
async function insertHostsAndPatterns(sql: Sql, discoveries: Discovery[]): Promise<void> {
  const rows = asTable(discoveries, {
    host: ['text', ({ host }) => host],
    pattern: ['text', ({ pattern }) => pattern],
  });
  const missing = `SELECT DISTINCT host, pattern FROM ${rows.sql} WHERE NOT EXISTS (
    SELECT FROM hosts h JOIN patterns p ON p.host_id = h.id WHERE h.name = host AND md5(p.text) = md5(pattern))`;
  const newPatterns = await sql.all<{ host: string; pattern: string }>(missing, ...rows.values);
  if (newPatterns.length === 0) return;
  await sql.run(
    `INSERT INTO hosts (name) SELECT DISTINCT host FROM unnest(?::text[]) host
     WHERE NOT EXISTS (SELECT FROM hosts WHERE name = host) ORDER BY 1 ON CONFLICT DO NOTHING`,
    newPatterns.map(({ host }) => host),
  );
  await sql.run(
    `INSERT INTO patterns (host_id, text) SELECT id, pattern FROM (${missing}) missing JOIN hosts ON name = host
     ORDER BY 1, 2 ON CONFLICT DO NOTHING`,
    ...rows.values,
  );
}

interface Discovered {
  key: string;
  patternId: number;
  queued: number;
}

/** Inserts the new URLs, and returns them. Ids follow the order given, since the frontier breaks ties by id. */
export async function insertDiscoveries(sql: Sql, discoveries: Discovery[]): Promise<Discovered[]> {
  await insertHostsAndPatterns(sql, discoveries);
  const columns: Columns<Discovery> = {
    key: ['text', ({ key }) => key],
    href: ['text', ({ key, href }) => (href === key ? null : href)],
    role: ['text', ({ role }) => role],
    state: ['text', ({ verdict }) => verdict.state],
    reason: ['text', ({ verdict }) => verdict.reason],
    evidence: ['text', ({ verdict }) => toJson(verdict.evidence)],
    hold_group: ['text', ({ verdict }) => verdict.group],
    detection_id: ['text', ({ verdict }) => verdict.detection],
    blocked_by: ['text', ({ blockedBy }) => blockedBy],
    depth: ['integer', ({ depth }) => depth],
    rank: ['integer', ({ rank }) => rank],
    hops: ['integer', ({ hops }) => hops],
    referrer_id: ['integer', ({ referrerId }) => referrerId],
    lineage: ['text', ({ lineage }) => lineage],
  };
  const names = Object.keys(columns).join(', ');
  const rows = asTable(discoveries, { ...columns, host: ['text', (d) => d.host], pattern: ['text', (d) => d.pattern] });
  return sql.all<Discovered>(
    `WITH numbered AS MATERIALIZED (
       SELECT nextval('urls_id_seq') AS url_id, * FROM ${rows.sql} WHERE NOT EXISTS (SELECT FROM urls WHERE key = given.key)),
     added AS (
       INSERT INTO urls (id, host_id, pattern_id, ${names}) SELECT url_id, h.id, p.id, ${names}
       FROM numbered JOIN hosts h ON h.name = host JOIN patterns p ON p.host_id = h.id AND md5(p.text) = md5(pattern)
       ORDER BY key COLLATE "C", url_id ON CONFLICT DO NOTHING RETURNING *),
     logged AS (
       INSERT INTO log (at, kind, code, url_id, reason, facts)
       SELECT ?, 'decision', ${shownState('added')}, id, iif(blocked_by IS NULL, reason, 'blacklisted'),
              iif(blocked_by IS NULL, evidence, json_build_object('rule', blocked_by)::text)
       FROM added WHERE ${shownState('added')} <> 'queued' ORDER BY id)
     SELECT key, pattern_id AS "patternId", ${shownState('added')} = 'queued' AS queued FROM added`,
    ...[...rows.values, Date.now()],
  );
}

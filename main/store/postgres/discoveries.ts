import type { Discovery, UrlUpdate } from '../../model/batch.ts';
import type { KnownUrl } from '../../model/records.ts';
import { shownState, toJson } from '../sql/fragments.ts';
import type { Sql } from './database.ts';
import { given } from './dialect.ts';

/** Rows are inserted in one order everywhere, so that two workers with the same links wait for each other and do not deadlock. */
async function makePlaces(sql: Sql, discoveries: Discovery[]): Promise<void> {
  const rows = given(discoveries, { host: ['text', ({ host }) => host], pattern: ['text', ({ pattern }) => pattern] });
  const missing = `SELECT DISTINCT host, pattern FROM ${rows.sql} WHERE NOT EXISTS (
    SELECT FROM hosts h JOIN patterns p ON p.host_id = h.id WHERE h.name = host AND md5(p.text) = md5(pattern))`;
  const places = await sql.all<{ host: string; pattern: string }>(missing, ...rows.values);
  if (places.length === 0) return;
  await sql.run(
    `INSERT INTO hosts (name) SELECT DISTINCT host FROM unnest(?::text[]) host
     WHERE NOT EXISTS (SELECT FROM hosts WHERE name = host) ORDER BY 1 ON CONFLICT DO NOTHING`,
    places.map(({ host }) => host),
  );
  await sql.run(
    `INSERT INTO patterns (host_id, text) SELECT id, pattern FROM (${missing}) missing JOIN hosts ON name = host
     ORDER BY 1, 2 ON CONFLICT DO NOTHING`,
    ...rows.values,
  );
}

export interface Discovered {
  key: string;
  patternId: number;
  queued: number;
}

/** Inserts those that the crawl has not met, and returns them. Ids follow the order given, which is the frontier's. */
export async function insertDiscoveries(sql: Sql, discoveries: Discovery[]): Promise<Discovered[]> {
  await makePlaces(sql, discoveries);
  const columns: Parameters<typeof given<Discovery>>[1] = {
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
  const rows = given(discoveries, { ...columns, host: ['text', (d) => d.host], pattern: ['text', (d) => d.pattern] });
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
              iif(blocked_by IS NULL, evidence, json_object('rule', blocked_by)::text)
       FROM added WHERE ${shownState('added')} <> 'queued' ORDER BY id)
     SELECT key, pattern_id AS patternId, ${shownState('added')} = 'queued' AS queued FROM added`,
    ...[...rows.values, Date.now()],
  );
}

/** Another worker has met the URL since this one looked. What a second way to a known URL would have changed still counts. */
export function secondMeeting(found: Discovery, { id, state, reason, depth }: KnownUrl): UrlUpdate[] {
  const { verdict, referrerId, role, rank, lineage } = found;
  if (referrerId === null || verdict.reason === 'nofollow') return [];
  const updates: UrlUpdate[] = [];
  if (found.depth < depth && role !== 'listed') updates.push({ id, nearer: { depth: found.depth, referrerId } });
  if (role === 'root') updates.push({ id, role });
  if (reason === 'nofollow' || (state === 'skipped' && (role === 'root' || role === 'asset')))
    updates.push({ id, was: state, verdict, rank, lineage, ...(role === 'asset' && { role }) });
  return updates;
}

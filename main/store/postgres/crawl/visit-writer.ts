import type { StoredBody, VisitRecord } from '../../../model/batch.ts';
import { verdictOfVisit, visitEffect, type VisitEffect } from '../../../model/effects.ts';
import type { OwnState } from '../../../model/records.ts';
import { hostnameOf } from '../../../url/canonical.ts';
import { toJson } from '../../sql/fragments.ts';
import { headingsColumn } from '../../sql/own-titles.ts';
import type { Sql } from '../database.ts';
import { asTable } from '../dialect.ts';
import { markEntriesGone, noteChanges, putEntries, removeEntries, removeLinks } from '../search/entries.ts';
import { idsOf, inRounds, type UrlWriter } from './url-writer.ts';
import { GIVEN_VERDICT, IS_ABOUT_REVISIT, LOG_VERDICTS, SET_VERDICT, setEach } from './verdict-columns.ts';

/** The URL's row before the visit. */
interface Before {
  id: number;
  key: string;
  state: OwnState;
  patternId: number;
  fetchId: number | null;
  gist: string | null;
}

type Visit = VisitRecord & VisitEffect & { before: Before };

const bodiesOf = (visits: VisitRecord[]): StoredBody[] =>
  visits.flatMap(({ fetch }) => [fetch?.body ?? [], fetch?.dom ?? []].flat());

/** Identical bodies are kept once. */
async function writeBodies(sql: Sql, bodies: StoredBody[]): Promise<void> {
  if (bodies.length === 0) return;
  const rows = asTable(bodies, {
    checksum: ['text', ({ checksum }) => checksum],
    file: ['text', (body) => ('file' in body ? body.file : null)],
    packed: ['bytea', (body) => ('file' in body ? null : body.packed)],
  });
  await sql.run(
    `INSERT INTO bodies (checksum, file, packed) SELECT * FROM ${rows.sql} ORDER BY checksum ON CONFLICT DO NOTHING`,
    ...rows.values,
  );
}

async function dropUnusedFiles(sql: Sql, bodies: StoredBody[]): Promise<void> {
  const files = bodies.flatMap((body) => ('file' in body ? body.file : []));
  if (files.length === 0) return;
  await sql.run(
    'DELETE FROM file_parts p WHERE file = ANY (?) AND NOT EXISTS (SELECT FROM bodies WHERE file = p.file)',
    files,
  );
}

const VERSION_COLUMNS = ['title', 'checksum', 'gist', 'similarity', 'canonical'] as const;

async function writeRows(sql: Sql, visits: Visit[]): Promise<void> {
  const rows = asTable(visits, {
    id: ['integer', ({ id }) => id],
    ...GIVEN_VERDICT,
    ends_revisit: ['boolean', () => true],
    status: ['integer', ({ status }) => status],
    change: ['text', ({ change }) => change],
    attempts: ['integer', ({ retry }) => retry?.attempts],
    not_before: ['bigint', ({ retry }) => retry && Math.ceil(retry.notBefore)],
    rank: ['integer', ({ retry }) => retry?.rank],
    at: ['bigint', ({ fetch }) => Math.round(fetch?.at ?? Date.now())],
    ms: ['integer', ({ fetch }) => fetch && Math.round(fetch.ms)],
    fetch_status: ['integer', ({ fetch }) => fetch?.status],
    bytes: ['bigint', ({ fetch }) => fetch?.bytes],
    request: ['text', ({ fetch }) => toJson(fetch?.requestHeaders)],
    response: ['text', ({ fetch }) => toJson(fetch?.responseHeaders)],
    body: ['text', ({ fetch }) => fetch?.body?.checksum],
    dom: ['text', ({ fetch }) => fetch?.dom?.checksum],
    description: ['text', ({ fetch }) => fetch?.summary?.description],
    heading: ['text', ({ fetch }) => fetch?.summary?.heading],
    words: ['integer', ({ fetch }) => fetch?.summary?.words],
    page_language: ['text', ({ fetch }) => fetch?.summary?.language],
    page_date: ['text', ({ fetch }) => fetch?.summary?.date],
    has_content: ['boolean', ({ content }) => content !== null],
    has_version: ['boolean', ({ version }) => version !== null],
    ...Object.fromEntries(VERSION_COLUMNS.map((name) => [name, ['text', ({ version }: Visit) => version?.[name]]])),
    headings: ['text', ({ version }) => headingsColumn(version?.entry)],
    original: ['text', ({ version }) => version?.copyOf],
    target: ['text', ({ version }) => version?.target],
  });
  await sql.run(
    `WITH given AS (SELECT * FROM ${rows.sql}),
     fetched AS (
       INSERT INTO fetches (url_id, at, ms, status, bytes, request_headers, response_headers, body_id, dom_id,
                            description, heading, words, page_language, page_date)
       SELECT id, at, ms, fetch_status, bytes, request, response,
              (SELECT id FROM bodies WHERE checksum = body), (SELECT id FROM bodies WHERE checksum = dom),
              description, heading, words, page_language, page_date
       FROM given WHERE fetch_status IS NOT NULL RETURNING id, url_id),
     changed AS (
       UPDATE urls u SET ${SET_VERDICT}, fetched_at = iif(${IS_ABOUT_REVISIT}, fetched_at, at),
         status = iif(${IS_ABOUT_REVISIT}, u.status, coalesce(given.status, u.status)),
         ${setEach(['change', 'attempts', 'not_before', 'rank'], (name) => `coalesce(given.${name}, u.${name})`)},
         ${setEach([...VERSION_COLUMNS, 'headings'], (name) => `iif(has_version, given.${name}, u.${name})`)},
         fetch_id = CASE WHEN has_version THEN (SELECT id FROM fetched WHERE url_id = u.id) ELSE fetch_id END,
         copy_of = CASE WHEN has_content THEN (SELECT nullif(coalesce(copy_of, id), u.id) FROM urls WHERE key = original) ELSE copy_of END,
         target_id = CASE WHEN has_content THEN (SELECT id FROM urls WHERE key = target) ELSE target_id END
       FROM given WHERE u.id = given.id RETURNING u.id, given.state, given.reason, given.evidence, is_logged)
     ${LOG_VERDICTS}`,
    ...[...rows.values, Date.now()],
  );
}

async function writeLinks(sql: Sql, visits: Visit[]): Promise<void> {
  const links = visits.flatMap(({ id, version }) => (version?.links ?? []).map((link) => ({ from: id, link })));
  if (links.length === 0) return;
  const rows = asTable(links, {
    from_id: ['integer', ({ from }) => from],
    target: ['text', ({ link }) => link.key],
    nofollow: ['boolean', ({ link }) => link.nofollow],
    chrome: ['boolean', ({ link }) => link.chrome],
    text: ['text', ({ link }) => link.text],
  });
  await sql.run(
    `INSERT INTO links SELECT from_id, id, nofollow, chrome, text FROM ${rows.sql} JOIN urls ON key = target ON CONFLICT DO NOTHING`,
    ...rows.values,
  );
}

async function writeRound(urls: UrlWriter, records: VisitRecord[]): Promise<void> {
  const { sql } = urls;
  const rows = await sql.all<Before>(
    'SELECT id, key, state, pattern_id AS "patternId", fetch_id AS "fetchId", gist FROM urls WHERE id = ANY (?)',
    records.map(({ id }) => id),
  );
  const befores = new Map(rows.map((row) => [row.id, row]));
  const visits = records.flatMap((record): Visit[] => {
    const before = befores.get(record.id);
    // The URL was erased during the request.
    if (!before) return [];
    const effect = visitEffect(record.content, before.fetchId === null ? null : before);
    return [{ ...record, ...effect, verdict: verdictOfVisit(record, before.state), before }];
  });
  await writeBodies(sql, bodiesOf(visits));
  await dropUnusedFiles(sql, bodiesOf(records));
  await writeRows(sql, visits);
  for (const { verdict, isNovel, before } of visits) {
    if (verdict.state === 'queued') urls.hostsWithNewWork.add(hostnameOf(before.key));
    if (isNovel === null) continue;
    urls.patterns.of(before.patternId).observed++;
    urls.patterns.of(before.patternId).novel += Number(isNovel);
  }

  const idsWhere = (test: (visit: Visit) => unknown): number[] => idsOf(visits.filter(test));
  const withOldLinks = idsWhere(({ version, before }) => version && before.fetchId !== null);
  const entries = visits.flatMap(({ id, index }) => (typeof index === 'object' ? { id, ...index } : []));
  // Putting an entry notes its page as changed. A page with none, such as a sitemap, still has links to analyse.
  const withLinksOnly = idsWhere(({ version, index }) => typeof index !== 'object' && version?.links.length);
  const gone = idsWhere(({ index }) => index === 'mark-gone');
  const unindexed = idsWhere(({ index }) => index === 'remove');
  await removeLinks(sql, 'from_id', withOldLinks);
  await writeLinks(sql, visits);
  await putEntries(sql, entries);
  await noteChanges(sql, withLinksOnly);
  await markEntriesGone(sql, gone);
  await removeEntries(sql, unindexed);
  await urls.requeueCopiesOf(idsWhere(({ requeueCopies }) => requeueCopies));
}

/** Stores the results of requests: the captures, the pages' links and their index entries. */
export async function writeVisits(urls: UrlWriter, visits: VisitRecord[]): Promise<void> {
  for (const round of inRounds(visits)) await writeRound(urls, round);
}

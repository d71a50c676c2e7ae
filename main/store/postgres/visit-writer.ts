import type { Content, StoredBody, VisitRecord } from '../../model/batch.ts';
import { hostnameOf } from '../../url/canonical.ts';
import { toJson } from '../sql/fragments.ts';
import type { Sql } from './database.ts';
import { given } from './dialect.ts';
import { markEntriesGone, noteChanges, putEntries, removeEntries, removeLinks } from './search/entries.ts';
import { inRounds, LOG_VERDICTS, SET_VERDICT, verdictColumns, type UrlWriter } from './url-writer.ts';

interface Before {
  id: number;
  key: string;
  patternId: number;
  fetchId: number | null;
  gist: string | null;
}

type Visit = VisitRecord & { before: Before };

const bodiesOf = (visits: VisitRecord[]): StoredBody[] =>
  visits.flatMap(({ fetch }) => [fetch?.body ?? [], fetch?.dom ?? []].flat());
const idsOf = (visits: Visit[]): number[] => visits.map(({ id }) => id);
/** What replaces the stored version. That of a page that is gone stays, for `is:gone` and the cached copy. */
const newContent = ({ content }: VisitRecord): Content | null => (content?.entry === 'gone' ? null : content);
const entryOf = ({ content }: VisitRecord): Exclude<Content['entry'], 'gone'> =>
  content && content.entry !== 'gone' ? content.entry : null;

/** Identical bodies are kept once. */
async function writeBodies(sql: Sql, bodies: StoredBody[]): Promise<void> {
  if (bodies.length === 0) return;
  const rows = given(bodies, {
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

const REPLACED = ['title', 'checksum', 'gist', 'similarity', 'canonical'] as const;

async function writeRows(sql: Sql, visits: Visit[]): Promise<void> {
  const rows = given(visits, {
    id: ['integer', ({ id }) => id],
    ...verdictColumns(),
    status: ['integer', ({ status }) => status],
    change: ['text', ({ change }) => change],
    attempts: ['integer', ({ retry }) => retry?.attempts],
    not_before: ['bigint', ({ retry }) => retry && Math.ceil(retry.notBefore)],
    rank: ['integer', ({ retry }) => retry?.rank],
    at: ['bigint', ({ fetch }) => Math.round(fetch?.at ?? Date.now())],
    ms: ['integer', ({ fetch }) => fetch && Math.round(fetch.ms)],
    answer: ['integer', ({ fetch }) => fetch?.status],
    bytes: ['bigint', ({ fetch }) => fetch?.bytes],
    request: ['text', ({ fetch }) => toJson(fetch?.requestHeaders)],
    response: ['text', ({ fetch }) => toJson(fetch?.responseHeaders)],
    body: ['text', ({ fetch }) => fetch?.body?.checksum],
    dom: ['text', ({ fetch }) => fetch?.dom?.checksum],
    told: ['boolean', ({ content }) => content !== null],
    replacing: ['boolean', (visit) => newContent(visit) !== null],
    ...Object.fromEntries(REPLACED.map((name) => [name, ['text', (visit: Visit) => newContent(visit)?.[name]]])),
    original: ['text', (visit) => newContent(visit)?.copyOf],
    target: ['text', (visit) => newContent(visit)?.target],
  });
  await sql.run(
    `WITH given AS (SELECT * FROM ${rows.sql}),
     fetched AS (
       INSERT INTO fetches (url_id, at, ms, status, bytes, request_headers, response_headers, body_id, dom_id)
       SELECT id, at, ms, answer, bytes, request, response,
              (SELECT id FROM bodies WHERE checksum = body), (SELECT id FROM bodies WHERE checksum = dom)
       FROM given WHERE answer IS NOT NULL RETURNING id, url_id),
     changed AS (
       UPDATE urls u SET ${SET_VERDICT}, fetched_at = at,
         ${['status', 'change', 'attempts', 'not_before', 'rank'].map((name) => `${name} = coalesce(given.${name}, u.${name})`).join(', ')},
         ${REPLACED.map((name) => `${name} = iif(replacing, given.${name}, u.${name})`).join(', ')},
         fetch_id = CASE WHEN replacing THEN (SELECT id FROM fetched WHERE url_id = u.id) ELSE fetch_id END,
         copy_of = CASE WHEN told THEN (SELECT nullif(coalesce(copy_of, id), u.id) FROM urls WHERE key = original) ELSE copy_of END,
         target_id = CASE WHEN told THEN (SELECT id FROM urls WHERE key = target) ELSE target_id END
       FROM given WHERE u.id = given.id RETURNING u.id, u.state, u.reason, u.evidence)
     ${LOG_VERDICTS}`,
    ...[...rows.values, Date.now()],
  );
}

async function writeLinks(sql: Sql, visits: Visit[]): Promise<void> {
  const links = visits.flatMap((visit) => (newContent(visit)?.links ?? []).map((link) => ({ from: visit.id, link })));
  if (links.length === 0) return;
  const rows = given(links, {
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
    'SELECT id, key, pattern_id AS patternId, fetch_id AS fetchId, gist FROM urls WHERE id = ANY (?)',
    records.map(({ id }) => id),
  );
  const befores = new Map(rows.map((row) => [row.id, row]));
  const visits = records.flatMap((record) =>
    [befores.get(record.id) ?? []].flat().map((before) => ({ ...record, before })),
  );
  await writeBodies(sql, bodiesOf(visits));
  await dropUnusedFiles(sql, bodiesOf(records));
  await writeRows(sql, visits);
  for (const { verdict, isNovel: paid, before } of visits) {
    if (verdict.state === 'queued') urls.woken.add(hostnameOf(before.key));
    if (paid === null) continue;
    urls.patterns.of(before.patternId).observed++;
    urls.patterns.of(before.patternId).paid += Number(paid);
  }

  const again = visits.filter(({ content, before }) => content && before.fetchId !== null);
  await removeLinks(sql, 'from_id', idsOf(again.filter(newContent)));
  await writeLinks(sql, visits);
  await putEntries(
    sql,
    visits.flatMap((visit) => [entryOf(visit) ?? []].flat().map((entry) => ({ id: visit.id, ...entry }))),
  );
  await noteChanges(sql, idsOf(visits.filter((visit) => !entryOf(visit) && newContent(visit)?.links.length)));
  await markEntriesGone(sql, idsOf(visits.filter(({ content }) => content?.entry === 'gone')));
  await removeEntries(sql, idsOf(again.filter(({ content }) => content?.entry === null)));
  await urls.requeueCopiesOf(
    idsOf(again.filter((visit) => !entryOf(visit) || visit.content?.gist !== visit.before.gist)),
  );
}

/** Stores what requests brought: the captures, the pages' links and their index entries. */
export async function writeVisits(urls: UrlWriter, visits: VisitRecord[]): Promise<void> {
  for (const round of inRounds(visits)) await writeRound(urls, round);
}

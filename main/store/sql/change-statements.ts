// The writes of the history of changes, which are the same in both stores.
import type { Batch } from '../../model/batch.ts';
import type { ChangeBatch } from '../../model/changes.ts';
import { AMONG } from './fragments.ts';
import type { Statement } from './queries.ts';

const LATEST_RECRAWL = '(SELECT max(id) FROM recrawls)';
const UNCOMPARED = 'difference = NULL, sample_id = NULL, change = NULL, fold = NULL, under_id = NULL';

/** A page that is fetched twice in one recrawl is still compared with what it was before that recrawl. */
const ADD_SIGHTING = `
  INSERT INTO changes (recrawl, url_id, at, after_fetch, seen, before_fetch, before_status, was, became)
  SELECT ${LATEST_RECRAWL}, url_id, at, id, ?, CAST(? AS BIGINT), CAST(? AS INTEGER), ?, ? FROM fetches
  WHERE id = (SELECT max(id) FROM fetches WHERE url_id = ?) AND EXISTS (SELECT 1 FROM recrawls)
  ON CONFLICT (url_id, recrawl) DO UPDATE SET after_fetch = excluded.after_fetch, became = excluded.became,
    seen = iif(changes.seen = 'new', 'new', excluded.seen), ${UNCOMPARED}`;

/** Either page may have been erased since it was compared. */
const ADD_SAMPLE =
  'INSERT INTO change_samples SELECT CAST(? AS BIGINT), id, ? FROM urls WHERE id = ? ON CONFLICT DO NOTHING';
const SET_DIFFERENCE = `UPDATE changes SET difference = ?1, sample_id = ?2 WHERE id = ?3 AND after_fetch = ?4
  AND (CAST(?2 AS BIGINT) IS NULL OR EXISTS (SELECT 1 FROM change_samples s WHERE s.id = ?2))`;

function* judgedStatements({ recrawl, basis, judgements }: NonNullable<ChangeBatch['judged']>): Generator<Statement> {
  for (const { id, change, fold, underId, marks } of judgements) {
    const sql =
      'UPDATE changes SET change = ?, fold = ?, under_id = ?, marks = ? WHERE id = ? AND difference IS NOT NULL';
    yield [sql, change, fold, underId, marks, id];
  }
  yield ['UPDATE recrawls SET basis = ? WHERE id = ?', basis, recrawl];
  yield [
    `UPDATE urls SET change = c.change FROM changes c
     WHERE c.url_id = urls.id AND c.recrawl = ? AND c.recrawl = ${LATEST_RECRAWL} AND c.change <> coalesce(urls.change, '')`,
    recrawl,
  ];
}

/** To be run after the batch's visits. */
export function* changeStatements({ notes, changes = {} }: Batch): Generator<Statement> {
  if (notes?.recrawls) {
    // From now on the URLs' verdicts are those of the next recrawl.
    yield [
      `UPDATE changes SET became = coalesce(u.reason, u.state) FROM urls u
       WHERE u.id = changes.url_id AND changes.recrawl = ${LATEST_RECRAWL} AND u.state IN ('indexed', 'fetched', 'duplicate')
         AND changes.became <> coalesce(u.reason, u.state)`,
    ];
    yield [
      `INSERT INTO recrawls (id, started_at, last_url) VALUES (?, ?, (SELECT max(id) FROM urls)) ON CONFLICT DO NOTHING`,
      notes.recrawls,
      notes.recrawl?.startedAt ?? Date.now(),
    ];
  }
  for (const { urlId, seen, beforeFetch, beforeStatus, was, became } of changes.sightings ?? [])
    yield [ADD_SIGHTING, seen, beforeFetch, beforeStatus, was, became, urlId];
  for (const { id, urlId, packed } of changes.samples ?? []) yield [ADD_SAMPLE, id, packed, urlId];
  for (const { id, afterFetch, packed, sampleId = null } of changes.differences ?? [])
    yield [SET_DIFFERENCE, packed, sampleId, id, afterFetch];
  for (const { recrawl, urlId, slot, witness } of changes.evidence ?? [])
    yield ['INSERT INTO noise VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING', recrawl, urlId, slot, witness];
  if (changes.judged) yield* judgedStatements(changes.judged);
  if (changes.read)
    yield [
      `UPDATE changes SET is_read = ? WHERE id ${AMONG}`,
      Number(changes.read.isRead),
      JSON.stringify(changes.read.ids),
    ];
}

/**
 * What was folded under an erased page is judged again. Noise that was packed against it is compared again, or dropped
 * where a limit on versions has left nothing to compare.
 */
export function eraseChangeStatements(urlIds: number[]): Statement[] {
  const ids = JSON.stringify(urlIds);
  const losesSample = `sample_id IN (SELECT id FROM change_samples WHERE url_id ${AMONG})`;
  return [
    [`UPDATE recrawls SET basis = '' WHERE id IN (SELECT recrawl FROM changes WHERE url_id ${AMONG})`, ids],
    [`DELETE FROM changes WHERE url_id ${AMONG}`, ids],
    [
      `DELETE FROM changes WHERE ${losesSample} AND NOT EXISTS (SELECT 1 FROM fetches f WHERE f.id = before_fetch)`,
      ids,
    ],
    [`UPDATE changes SET ${UNCOMPARED} WHERE ${losesSample}`, ids],
    [`DELETE FROM change_samples WHERE url_id ${AMONG}`, ids],
    [`DELETE FROM noise WHERE url_id ${AMONG}`, ids],
  ];
}

/** Deletes each URL's fetches from before its latest `keep` different bodies. The version in use always stays. */
export const dropOldFetchesStatement = (keep: number): Statement => [
  `DELETE FROM fetches WHERE id IN (
     SELECT f.id FROM (
       SELECT url_id, max(id) AS id, row_number() OVER (PARTITION BY url_id ORDER BY max(id) DESC) AS age,
              count(*) OVER (PARTITION BY url_id) AS versions
       FROM fetches WHERE status BETWEEN 200 AND 299 AND body_id IS NOT NULL GROUP BY url_id, coalesce(dom_id, body_id)
     ) oldest JOIN urls u ON u.id = oldest.url_id JOIN fetches f ON f.url_id = u.id
     WHERE oldest.age = ?1 AND oldest.versions > ?1 AND f.id < oldest.id AND f.id < u.fetch_id)`,
  keep,
];

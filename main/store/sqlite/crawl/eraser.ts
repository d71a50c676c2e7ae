import { eraseChangeStatements } from '../../sql/change-statements.ts';
import { AMONG } from '../../sql/fragments.ts';
import { DETECTIONS, LOGGED_URLS, scrubStatements } from '../../sql/statements.ts';
import { Tally } from '../../sql/tallies.ts';
import { dropUnusedBodies } from '../bodies.ts';
import type { Connection } from '../connection.ts';
import type { IndexWriter } from '../search/writer.ts';
import type { UrlWriter } from './url-writer.ts';

export function eraseUrls(db: Connection, urls: UrlWriter, index: IndexWriter, ids: number[]): void {
  const list = JSON.stringify(ids);
  index.erase(ids);
  for (const id of ids) urls.requeueCopiesOf(id);
  db.run(`DELETE FROM links WHERE from_id ${AMONG}`, list);
  db.run(`DELETE FROM links WHERE to_id ${AMONG}`, list);
  db.run(`DELETE FROM fetches WHERE url_id ${AMONG}`, list);
  for (const statement of eraseChangeStatements(ids)) db.run(...statement);
  // The trigger that counts changes does not fire on DELETE.
  db.run(`UPDATE urls SET change = NULL WHERE id ${AMONG}`, list);
  db.run(`DELETE FROM urls WHERE id ${AMONG}`, list);
}

/** Drops what belonged to erased URLs only. A host that lost a pattern loses its detector state, which may name it. */
export function dropOrphans(db: Connection, isErased: (url: string) => boolean): void {
  const affectedHosts = db.all<{ name: string }>(
    'SELECT name FROM hosts WHERE id IN (SELECT host_id FROM patterns WHERE id NOT IN (SELECT pattern_id FROM urls))',
  );
  dropUnusedBodies(db);
  db.exec(`
    DELETE FROM log WHERE url_id IS NOT NULL AND url_id NOT IN (SELECT id FROM urls);
    DELETE FROM patterns WHERE id NOT IN (SELECT pattern_id FROM urls);
    DELETE FROM hosts WHERE id NOT IN (SELECT host_id FROM patterns);
    DELETE FROM certificates WHERE host NOT IN (SELECT name FROM hosts);
    DELETE FROM robots WHERE host NOT IN (SELECT name FROM hosts);
    DELETE FROM tallies WHERE n = 0 AND kind IN (${Tally.host}, ${Tally.pattern});
  `);
  for (const { name } of affectedHosts)
    db.run('DELETE FROM detector_state WHERE name >= ? AND name < ?', `${name}/`, `${name}0`);
  for (const statement of scrubStatements(db.all(DETECTIONS), db.all(LOGGED_URLS), isErased)) db.run(...statement);
}

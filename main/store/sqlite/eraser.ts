import type { Detection } from '../../../shared/rules.ts';
import { dropUnusedBodies } from './bodies.ts';
import type { Connection } from './connection.ts';
import type { IndexWriter } from './index-writer.ts';
import { Tally } from '../sql/tallies.ts';
import type { UrlWriter } from './url-writer.ts';

const IDS = '(SELECT value FROM json_each(?))';

export function eraseUrls(db: Connection, urls: UrlWriter, index: IndexWriter, ids: number[]): void {
  const list = JSON.stringify(ids);
  index.erase(ids);
  for (const id of ids) urls.requeueCopiesOf(id);
  db.run(`DELETE FROM links WHERE from_id IN ${IDS}`, list);
  db.run(`DELETE FROM links WHERE to_id IN ${IDS}`, list);
  db.run(`DELETE FROM fetches WHERE url_id IN ${IDS}`, list);
  db.run(`UPDATE urls SET change = NULL WHERE id IN ${IDS}`, list);
  db.run(`DELETE FROM urls WHERE id IN ${IDS}`, list);
}

/** Drops what only erased URLs gave a reason to keep. */
export function dropOrphans(db: Connection, mentions: (url: string) => boolean): void {
  const thinnedHosts = db.all<{ name: string }>(
    'SELECT name FROM hosts WHERE id IN (SELECT host_id FROM patterns WHERE id NOT IN (SELECT pattern_id FROM urls))',
  );
  dropUnusedBodies(db);
  db.exec(`
    DELETE FROM log WHERE url_id IS NOT NULL AND url_id NOT IN (SELECT id FROM urls);
    DELETE FROM patterns WHERE id NOT IN (SELECT pattern_id FROM urls);
    DELETE FROM hosts WHERE id NOT IN (SELECT host_id FROM patterns);
    DELETE FROM robots WHERE host NOT IN (SELECT name FROM hosts);
    DELETE FROM tallies WHERE n = 0 AND kind IN (${Tally.host}, ${Tally.pattern});
  `);
  for (const { name } of thinnedHosts)
    db.run('DELETE FROM detector_state WHERE name >= ? AND name < ?', `${name}/`, `${name}0`);
  for (const { id, detection } of db.all<{ id: string; detection: string }>('SELECT id, detection FROM detections')) {
    const { entry, samples } = JSON.parse(detection) as Detection;
    const kept = samples.filter((url) => !mentions(url));
    if (samples.length > 0 && kept.length === 0) db.run('DELETE FROM detections WHERE id = ?', id);
    else {
      const sql =
        "UPDATE detections SET detection = json_set(detection, '$.samples', json(?), '$.entry', ?) WHERE id = ?";
      db.run(sql, JSON.stringify(kept), entry !== null && mentions(entry) ? null : entry, id);
    }
  }
  const notes = db.all<{ id: number; url: string }>(
    "SELECT id, coalesce(facts ->> 'url', (facts ->> 'origin') || '/') AS url FROM log WHERE kind <> 'decision' AND url IS NOT NULL",
  );
  for (const { id, url } of notes) if (mentions(url)) db.run('DELETE FROM log WHERE id = ?', id);
}

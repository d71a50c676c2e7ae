import type { Content, VisitRecord } from '../../../model/batch.ts';
import { verdictOfVisit, visitEffect } from '../../../model/effects.ts';
import type { OwnState } from '../../../model/records.ts';
import { headingsColumn } from '../../sql/own-titles.ts';
import { dropFileStatement } from '../../sql/statements.ts';
import { shrinkReplaced } from '../bodies.ts';
import type { Connection } from '../connection.ts';
import { packReplacedHeaders, writeFetch } from '../fetches.ts';
import type { IndexWriter } from '../search/writer.ts';
import type { UrlWriter } from './url-writer.ts';
import type { VisitedSet } from './visited-set.ts';

/** Stores the result of a request: the capture, the page's links and its index entry. */
export class VisitWriter {
  constructor(
    private readonly db: Connection,
    private readonly urls: UrlWriter,
    private readonly visited: VisitedSet,
    private readonly index: IndexWriter,
  ) {}

  write(visit: VisitRecord): void {
    const { id, status, fetch, content, change, isNovel, retry } = visit;
    const { db, urls } = this;
    const before = db.get<{ state: OwnState; patternId: number; fetchId: number | null; gist: string | null }>(
      'SELECT state, pattern_id AS "patternId", fetch_id AS "fetchId", gist FROM urls WHERE id = ?',
      id,
    );
    if (!before) {
      // The URL was erased during the request.
      if (fetch?.body && 'file' in fetch.body) db.run(...dropFileStatement(fetch.body.file));
      return;
    }
    const hasNewResult = urls.setVerdict(id, verdictOfVisit(visit, before.state)) === 'url';
    const hadVersion = before.fetchId !== null;
    const { version, index, requeueCopies } = visitEffect(content, hadVersion ? before : null);
    const fetchId = fetch && writeFetch(db, id, fetch, hadVersion && !version);
    const fetchedAt = fetch?.at ?? Date.now();
    if (hasNewResult)
      db.run('UPDATE urls SET status = coalesce(?, status), fetched_at = ? WHERE id = ?', status, fetchedAt, id);
    if (change) db.run('UPDATE urls SET change = ? WHERE id = ?', change, id);
    if (retry) urls.update({ id, ...retry });
    if (isNovel !== null) {
      const sql = 'UPDATE patterns SET observed = observed + 1, paid = paid + ? WHERE id = ?';
      db.run(sql, Number(isNovel), before.patternId);
    }

    if (version) this.writeVersion(id, fetchId, version, hadVersion);
    if (index === 'mark-gone') this.markGone(id);
    else if (index === 'remove') this.index.remove(id);
    else if (index !== 'keep') this.index.put(id, index.document, index.noarchive);
    if (version && fetchId !== null && before.fetchId !== null) {
      shrinkReplaced(db, before.fetchId, fetchId);
      packReplacedHeaders(db, before.fetchId);
    }
    if (requeueCopies) urls.requeueCopiesOf(id);
  }

  private markGone(id: number): void {
    this.db.run('UPDATE urls SET copy_of = NULL, target_id = NULL WHERE id = ?', id);
    this.index.markGone(id);
  }

  private writeVersion(id: number, fetchId: number | null, content: Content, hadVersion: boolean): void {
    const { title, checksum, gist, similarity, canonical, copyOf, target, links } = content;
    const originalId = copyOf === null ? null : this.urls.originalId(copyOf);
    const targetId = target === null ? null : (this.visited.get(target)?.id ?? null);
    this.db.run(
      'UPDATE urls SET fetch_id = ?, title = ?, headings = ?, checksum = ?, gist = ?, similarity = ?, canonical = ?, copy_of = ?, target_id = ? WHERE id = ?',
      ...[
        fetchId,
        title,
        headingsColumn(content.entry),
        checksum,
        gist,
        similarity,
        canonical,
        originalId === id ? null : originalId,
        targetId,
        id,
      ],
    );
    if (hadVersion) this.db.run('DELETE FROM links WHERE from_id = ?', id);
    const insertLink = 'INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?, ?)';
    for (const { key, text, nofollow, chrome } of links) {
      const to = this.visited.get(key);
      if (to) this.db.run(insertLink, id, to.id, text, Number(nofollow), Number(chrome));
    }
    if (hadVersion || links.length > 0) this.index.linksChanged(id);
  }
}

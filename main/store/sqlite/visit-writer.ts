import type { Content, FetchRecord, VisitRecord } from '../../model/batch.ts';
import { dropFile, writeBody } from './bodies.ts';
import type { Connection } from './connection.ts';
import type { IndexWriter } from './index-writer.ts';
import type { UrlWriter } from './url-writer.ts';
import type { VisitedSet } from './visited-set.ts';

/** Stores what requests brought: the capture, the page's links and its index entry. */
export class VisitWriter {
  constructor(
    private readonly db: Connection,
    private readonly urls: UrlWriter,
    private readonly visited: VisitedSet,
    private readonly index: IndexWriter,
  ) {}

  write({ id, verdict, status, fetch, content, change, isNovel: paid, retry }: VisitRecord): void {
    const before = this.db.get<{ patternId: number; fetchId: number | null; gist: string | null }>(
      'SELECT pattern_id AS patternId, fetch_id AS fetchId, gist FROM urls WHERE id = ?',
      id,
    );
    if (!before) {
      if (fetch?.body && 'file' in fetch.body) dropFile(this.db, fetch.body.file);
      return;
    }
    this.urls.decide(id, verdict);
    const fetchId = fetch && this.writeFetch(id, fetch);
    this.db.run(
      'UPDATE urls SET status = coalesce(?, status), fetched_at = ? WHERE id = ?',
      status,
      fetch?.at ?? Date.now(),
      id,
    );
    if (change) this.db.run('UPDATE urls SET change = ? WHERE id = ?', change, id);
    if (retry) this.urls.update({ id, ...retry });
    if (paid !== null)
      this.db.run(
        'UPDATE patterns SET observed = observed + 1, paid = paid + ? WHERE id = ?',
        Number(paid),
        before.patternId,
      );
    if (!content) return;

    const again = before.fetchId !== null;
    if (content.entry === 'gone') this.markGone(id);
    else this.writeContent(id, fetchId, content, again);
    const standsForItsCopies =
      typeof content.entry === 'object' && content.entry !== null && content.gist === before.gist;
    if (again && !standsForItsCopies) this.urls.requeueCopiesOf(id);
  }

  private writeFetch(
    urlId: number,
    { at, ms, status, bytes, requestHeaders, responseHeaders, body, dom }: FetchRecord,
  ): number {
    return this.db.insert(
      'INSERT INTO fetches (url_id, at, ms, status, bytes, request_headers, response_headers, body_id, dom_id) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)',
      ...[
        urlId,
        Math.round(at),
        Math.round(ms),
        status,
        bytes,
        JSON.stringify(requestHeaders),
        JSON.stringify(responseHeaders),
        body && writeBody(this.db, body),
        dom ? writeBody(this.db, dom) : null,
      ],
    );
  }

  /** Its last version stays, for `is:gone` and the cached copy. */
  private markGone(id: number): void {
    this.db.run('UPDATE urls SET copy_of = NULL, target_id = NULL WHERE id = ?', id);
    this.index.markGone(id);
  }

  private writeContent(id: number, fetchId: number | null, content: Content, again: boolean): void {
    const { title, checksum, gist, similarity, canonical, copyOf, target, links, entry } = content;
    const originalId = copyOf === null ? null : this.urls.originalId(copyOf);
    const targetId = target === null ? null : (this.visited.get(target)?.id ?? null);
    this.db.run(
      'UPDATE urls SET fetch_id = ?, title = ?, checksum = ?, gist = ?, similarity = ?, canonical = ?, copy_of = ?, target_id = ? WHERE id = ?',
      ...[fetchId, title, checksum, gist, similarity, canonical, originalId === id ? null : originalId, targetId, id],
    );
    if (again) this.db.run('DELETE FROM links WHERE from_id = ?', id);
    for (const { key, text, nofollow, chrome } of links) {
      const to = this.visited.get(key);
      if (to)
        this.db.run(
          'INSERT OR IGNORE INTO links VALUES (?, ?, ?, ?, ?)',
          id,
          to.id,
          text,
          Number(nofollow),
          Number(chrome),
        );
    }
    if (again || links.length > 0) this.index.linksChanged(id);
    if (entry !== null && entry !== 'gone') this.index.put(id, entry.document, entry.noarchive);
    else if (again) this.index.remove(id);
  }
}

import type { SearchDocument } from '../../../model/search-document.ts';
import type { Steps } from '../../../search/graph/storage.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { analyseLinks, isLinkAnalysisDue } from '../../../search/link-analysis.ts';
import type { Connection } from '../connection.ts';
import type { IndexWriter } from '../index-writer.ts';
import { countUnsurveyed, openSurveyStore } from './survey-store.ts';
import { prepareSearchTables, recordChange } from './tables.ts';

const SLICE_MS = 40;

class SqliteIndexWriter implements IndexWriter {
  private readonly db: Connection;
  /** Each page's keys, or null to drop them. */
  private readonly unwritten = new Map<number, string | null>();
  private erasing = false;
  private running: { steps: Steps<number>; reply: unknown; final: boolean } | undefined;
  private lastSurvey = { at: performance.now(), pages: 0 };
  private staleAfter = 0;
  private readonly staleAndGone = new Set<number>();

  constructor(db: Connection) {
    this.db = db;
  }

  put(id: number, page: SearchDocument, noarchive: boolean): void {
    this.db.run(
      `INSERT OR REPLACE INTO search_pages
       VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT scheme_signals FROM search_pages WHERE id = ?1), ?, ?)`,
      id,
      ANALYSER_VERSION,
      Number(!noarchive),
      Number(this.staleAndGone.delete(id)),
      page.language,
      page.date,
      page.length,
      page.titleLength,
      page.listing,
      Number(page.untranslated),
      page.digest,
      page.spam.length > 0 ? JSON.stringify(noarchive ? page.spam.map(withoutSample) : page.spam) : null,
      page.title,
      page.sketch,
    );
    this.db.run('INSERT OR REPLACE INTO search_pairs VALUES (?, ?)', id, page.pairs);
    if (noarchive) this.db.run('DELETE FROM search_texts WHERE id = ?', id);
    else this.db.run('INSERT OR REPLACE INTO search_texts VALUES (?, ?, ?)', id, page.textBase, page.text);
    this.unwritten.set(id, page.keys);
    recordChange(this.db, id);
  }

  markGone(id: number): void {
    if (this.db.run('UPDATE search_pages SET gone = 1 WHERE id = ? AND NOT gone', id)) recordChange(this.db, id);
  }

  remove(id: number): void {
    if (!this.db.run('DELETE FROM search_pages WHERE id = ?', id)) return;
    this.db.run('DELETE FROM search_pairs WHERE id = ?', id);
    this.db.run('DELETE FROM search_texts WHERE id = ?', id);
    this.unwritten.set(id, null);
    recordChange(this.db, id);
  }

  erase(ids: number[]): void {
    for (const id of ids) {
      this.remove(id);
      this.db.run('DELETE FROM search_overrules WHERE id = ?', id);
      // A survey under way may have given anchor text to a page that was removed meanwhile.
      this.unwritten.set(id, null);
      this.erasing = true;
    }
  }

  linksChanged(id: number): void {
    if (!this.unwritten.has(id)) recordChange(this.db, id);
  }

  overruleSpam(id: number, honest: boolean): void {
    this.db.run(
      honest ? 'INSERT OR IGNORE INTO search_overrules VALUES (?)' : 'DELETE FROM search_overrules WHERE id = ?',
      id,
    );
    recordChange(this.db, id);
  }

  flush(): void {
    // FTS5 also writes a segment whenever a row id is lower than the one before.
    const entries = [...this.unwritten].sort(([a], [b]) => a - b);
    const { erasing } = this;
    this.unwritten.clear();
    this.erasing = false;
    for (const [id, keys] of entries) {
      if (keys !== null) this.db.run('INSERT OR REPLACE INTO search_words (rowid, keys) VALUES (?, ?)', id, keys);
      else for (const table of KEY_TABLES) this.db.run(`DELETE FROM ${table} WHERE rowid = ?`, id);
    }
    if (erasing) this.purge();
  }

  maintain(final: boolean): boolean {
    // What a survey from mid-crawl has still to do, the last one would do again.
    if (final && !this.running?.final) this.running = undefined;
    if (!this.running) {
      const changes = countUnsurveyed(this.db);
      const { at, pages } = this.lastSurvey;
      if (final ? changes === 0 : !isLinkAnalysisDue(changes, pages, performance.now() - at)) return false;
      this.running = { steps: analyseLinks(openSurveyStore(this.db)), reply: undefined, final };
    }
    const running = this.running;
    // Should a step throw, the next call begins afresh.
    this.running = undefined;
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const step = running.steps.next(running.reply);
      if (step.done) {
        this.lastSurvey = { at: performance.now(), pages: step.value };
        return final && countUnsurveyed(this.db) > 0;
      }
      running.reply = step.value;
    }
    this.running = running;
    return true;
  }

  /** Offers each page once, so that one whose capture cannot be read does not hold up the rest. */
  stale(limit: number): number[] {
    const rows = this.db.all<{ id: number; gone: number }>(
      'SELECT id, gone FROM search_pages WHERE id > ? AND analyser < ? AND archived ORDER BY id LIMIT ?',
      this.staleAfter,
      ANALYSER_VERSION,
      limit,
    );
    this.staleAfter = rows.at(-1)?.id ?? Number.MAX_SAFE_INTEGER;
    for (const { id, gone } of rows) if (gone) this.staleAndGone.add(id);
    return rows.map((row) => row.id);
  }

  /** Withdraws the anchor text of erased pages, and rewrites the segments in which deleted keys linger. */
  private purge(): void {
    this.running = undefined;
    while (this.maintain(true));
    for (const table of KEY_TABLES) this.db.run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  }
}

const KEY_TABLES = ['search_words', 'search_anchors'];

function withoutSample(signal: SearchDocument['spam'][number]): typeof signal {
  return 'sample' in signal.facts ? { ...signal, facts: { ...signal.facts, sample: '…' } } : signal;
}

/** Call it inside a transaction. */
export function openIndexWriter(db: Connection): IndexWriter {
  prepareSearchTables(db);
  return new SqliteIndexWriter(db);
}

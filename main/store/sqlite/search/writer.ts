import { storedSpamSignals } from '../../../model/effects.ts';
import type { SearchDocument } from '../../../model/search-document.ts';
import type { Steps } from '../../../search/graph/storage.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { analyseLinks, isLinkAnalysisDue } from '../../../search/link-analysis.ts';
import { KEY_TABLES, signalsToJson } from '../../sql/search-tables.ts';
import type { Connection } from '../connection.ts';
import { countUnanalysed, openLinkAnalysisStore } from './link-analysis-store.ts';
import { prepareSearchTables, recordChange } from './tables.ts';

const SLICE_MS = 40;

/**
 * Writes the search tables, inside transactions that the store opens and commits.
 * Pages are named by `urls.id`. A copy has no entry of its own: `urls.copy_of` names its original.
 */
export class IndexWriter {
  /** The keys of each page, or null to drop them. They are written at the next `flush`. */
  private readonly unwritten = new Map<number, string | null>();
  private erasing = false;
  /** The link analysis that is under way. */
  private running: { steps: Steps<number>; reply: unknown; final: boolean } | undefined;
  private lastAnalysis = { at: performance.now(), pages: 0 };
  private staleAfter = 0;
  /** A page that is gone must stay so when its stale entry is replaced. */
  private readonly staleAndGone = new Set<number>();

  constructor(private readonly db: Connection) {}

  /** Adds the page or replaces its entry. With `noarchive`, only its title and terms are kept, and no text. */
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
      signalsToJson(storedSpamSignals({ document: page, noarchive })),
      page.title,
      page.sketch,
    );
    this.db.run('INSERT OR REPLACE INTO search_pairs VALUES (?, ?)', id, page.pairs);
    if (noarchive) this.db.run('DELETE FROM search_texts WHERE id = ?', id);
    else this.db.run('INSERT OR REPLACE INTO search_texts VALUES (?, ?, ?)', id, page.textBase, page.text);
    this.unwritten.set(id, page.keys);
    recordChange(this.db, id);
  }

  /** The page now answers 404 or 410, so only `is:gone` finds it. */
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

  /** Like `remove`, but leaves no trace of the pages' words or anchor text. Call it before their rows are deleted. */
  erase(ids: number[]): void {
    for (const id of ids) {
      this.remove(id);
      this.db.run('DELETE FROM search_overrules WHERE id = ?', id);
      // A link analysis under way may have given anchor text to a page that was removed meanwhile.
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

  /** Call it just before each commit. FTS5 writes a segment at every savepoint, so its writes are kept until now. */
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

  /** A slice of link analysis. Called about once a second, and with `final` until it returns false when a run ends. */
  maintain(final: boolean): boolean {
    // An analysis begun mid-crawl is dropped, since the final one would repeat all its work.
    if (final && !this.running?.final) this.running = undefined;
    if (!this.running) {
      const changes = countUnanalysed(this.db);
      const { at, pages } = this.lastAnalysis;
      if (final ? changes === 0 : !isLinkAnalysisDue(changes, pages, performance.now() - at)) return false;
      this.running = { steps: analyseLinks(openLinkAnalysisStore(this.db)), reply: undefined, final };
    }
    const running = this.running;
    // Should a step throw, the next call begins afresh.
    this.running = undefined;
    for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
      const step = running.steps.next(running.reply);
      if (step.done) {
        this.lastAnalysis = { at: performance.now(), pages: step.value };
        return final && countUnanalysed(this.db) > 0;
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

  /** Leaves a stale entry as it is, and offers it no more. */
  keep(id: number): void {
    this.staleAndGone.delete(id);
    this.db.run('UPDATE search_pages SET analyser = ? WHERE id = ?', ANALYSER_VERSION, id);
  }

  /** Withdraws the anchor text of erased pages, and rewrites the segments in which deleted keys linger. */
  private purge(): void {
    this.running = undefined;
    while (this.maintain(true));
    for (const table of KEY_TABLES) this.db.run(`INSERT INTO ${table} (${table}) VALUES ('optimize')`);
  }
}

/** Call it inside a transaction. */
export function openIndexWriter(db: Connection): IndexWriter {
  prepareSearchTables(db);
  return new IndexWriter(db);
}

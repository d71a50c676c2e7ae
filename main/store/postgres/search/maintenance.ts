import { setHeadings } from '../../sql/own-titles.ts';
import { setTimeout as sleep } from 'node:timers/promises';
import type { IndexMaintenance } from '../../../crawl/storage.ts';
import type { SearchDocument } from '../../../model/search-document.ts';
import type { Steps } from '../../../search/graph/storage.ts';
import { ANALYSER_VERSION } from '../../../search/index/keys.ts';
import { analyseLinks, isLinkAnalysisDue } from '../../../search/link-analysis.ts';
import { KEY_TABLES } from '../../sql/search-tables.ts';
import { takeLock, type Lock } from '../locks.ts';
import type { WriteQueue } from '../write-queue.ts';
import { noteChanges, putEntries } from './entries.ts';
import { openLinkAnalysisStore } from './link-analysis-store.ts';

const SLICE_MS = 200;

/** Every worker offers to maintain the index, and a lock lets one at a time run the link analysis. */
export class PostgresIndexMaintenance implements IndexMaintenance {
  private running: { steps: Steps<number>; reply: unknown; lock: Lock } | undefined;
  private slice: Promise<boolean> | undefined;
  private staleAfter = 0;

  constructor(private readonly writes: WriteQueue) {}

  maintain(final: boolean): Promise<boolean> {
    if (this.slice) return this.slice.then(() => true);
    return (this.slice = this.runSlice(final).finally(() => (this.slice = undefined)));
  }

  async stale(limit: number): Promise<number[]> {
    const rows = await this.writes.db.sql.all<{ id: number }>(
      'SELECT id FROM search_pages WHERE id > ? AND analyser < ? AND archived ORDER BY id LIMIT ?',
      ...[this.staleAfter, ANALYSER_VERSION, limit],
    );
    this.staleAfter = rows.at(-1)?.id ?? this.staleAfter;
    return rows.map(({ id }) => id);
  }

  replace(id: number, document: SearchDocument | null): Promise<void> {
    return this.writes.transaction(async (sql) => {
      // Another worker may have rebuilt it, or taken the page out of the index, since it was listed.
      const isDue = await sql.get(
        "SELECT 1 FROM urls u LEFT JOIN search_pages p USING (id) WHERE id = ? AND coalesce(p.analyser < ?, u.state = 'indexed')",
        ...[id, ANALYSER_VERSION],
      );
      if (!isDue) return;
      if (document) await sql.run(...setHeadings(id, document));
      if (document) await putEntries(sql, [{ id, document, noarchive: false }], { fromCapture: true });
      else await sql.run('UPDATE search_pages SET analyser = ? WHERE id = ?', ANALYSER_VERSION, id);
    });
  }

  overruleSpam(id: number, honest: boolean): Promise<void> {
    return this.writes.transaction(async (sql) => {
      if (honest) await sql.run('INSERT INTO search_overrules VALUES (?) ON CONFLICT DO NOTHING', id);
      else await sql.run('DELETE FROM search_overrules WHERE id = ?', id);
      await noteChanges(sql, [id]);
    });
  }

  /** Runs one whole analysis, after any that is under way in another process. */
  async analyseLinksNow(): Promise<void> {
    await this.abandon();
    await this.begin(true);
    while (this.running) await this.maintain(false);
  }

  /** Drops the analysis that is under way. The next process to take the lock starts it again. */
  async abandon(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    await running?.lock.release();
  }

  private async begin(wait: boolean): Promise<void> {
    // The lock keeps the name under which released workers take it.
    const lock = await takeLock(this.writes.db, 'survey', wait);
    if (lock) this.running = { steps: analyseLinks(openLinkAnalysisStore(this.writes)), reply: undefined, lock };
  }

  private async runSlice(final: boolean): Promise<boolean> {
    if (!this.running) {
      if (!(await this.isDue(final))) return false;
      await this.begin(false);
    }
    const { running } = this;
    if (!running) return final && sleep(SLICE_MS, true);
    try {
      for (const end = performance.now() + SLICE_MS; performance.now() < end;) {
        const step = running.steps.next(running.reply);
        if (step.done) return await this.finish(step.value, final);
        running.reply = await step.value;
      }
      return true;
    } catch (error) {
      await this.abandon();
      throw error;
    }
  }

  private async finish(pages: number, final: boolean): Promise<boolean> {
    await this.writes.transaction((sql) =>
      sql.run('UPDATE search_state SET surveyed_at = now(), surveyed_pages = ?', pages),
    );
    // Every look-up scans GIN's whole list of pending entries, so merge it now. Only the index's owner may do so.
    await this.writes.db.sql.run(
      `SELECT gin_clean_pending_list(oid) FROM pg_class WHERE oid = ANY (?::regclass[]) AND pg_has_role(relowner, 'USAGE')`,
      KEY_TABLES.map((table) => `${table}_postings`),
    );
    await this.abandon();
    return final && this.isDue(true);
  }

  private async isDue(final: boolean): Promise<boolean> {
    const state = await this.writes.db.sql.get<Record<'changes' | 'pages' | 'ms', number>>(
      `SELECT (SELECT count(*) FROM search_unsurveyed) AS changes, surveyed_pages AS pages,
              extract(epoch FROM now() - surveyed_at) * 1000 AS ms FROM search_state`,
    );
    return state !== undefined && (final ? state.changes > 0 : isLinkAnalysisDue(state.changes, state.pages, state.ms));
  }
}

import type { SearchDocument } from '../../model/search-document.ts';

/**
 * The search tables' side of the writer's transactions. The store opens and commits those.
 * Pages are named by `urls.id`; a copy has no entry of its own, but `urls.copy_of` names its original.
 */
export interface IndexWriter {
  /** Adds the page or replaces its entry. With `noarchive`, no text may be kept, only title and terms. */
  put(urlId: number, document: SearchDocument, noarchive: boolean): void;
  /** The page now answers 404 or 410: only `is:gone` finds it. */
  markGone(urlId: number): void;
  remove(urlId: number): void;
  /** Like remove, but no trace of these pages' words, anchor text included, may stay. Called before their rows and links go. */
  erase(urlIds: number[]): void;
  /** The page's rows in `links` were written anew. */
  linksChanged(urlId: number): void;
  overruleSpam(urlId: number, honest: boolean): void;
  /** Called just before each commit. FTS5 writes a segment at every savepoint, so writes to it are best kept until now. */
  flush(): void;
  /**
   * Some tens of ms of work on what follows from many pages: anchor text, PageRank, spam across pages.
   * Returns true while there is more. Called about once a second, and with `final` until false when a run ends.
   */
  maintain(final: boolean): boolean;
  /** Pages whose entry an older analyser made. The engine reads their captures again and calls `put`. */
  stale(limit: number): number[];
}

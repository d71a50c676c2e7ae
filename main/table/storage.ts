import type { PageColumn, PageRow } from '../../shared/pages.ts';

export type Cell = string | number | null;

/** One column of the whole crawl, indexed by the URL's id. A URL that came after it was read has no entry. */
export type ColumnCells = (Cell | undefined)[];

/** `inlinks` is counted for the whole crawl at once, since one page may have a link from every other. */
export type RowColumn = Exclude<PageColumn, 'inlinks'>;

/** The storage that the table of pages is made from. */
export interface TableViews {
  /** Differs whenever a cell of the table may have changed. */
  tableStamp(): Promise<string>;
  /** Of all URLs, ascending. */
  tableIds(): Promise<Int32Array>;
  /** The ids of the pages that an earlier release stored, and that have no summary yet. */
  withoutSummary(): Promise<number[]>;
  tableColumn(column: PageColumn): Promise<ColumnCells>;
  /** By id. A URL that has been erased is missing. */
  tableRows(ids: number[], columns: RowColumn[]): Promise<Map<number, Partial<PageRow>>>;
}

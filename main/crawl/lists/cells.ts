import type { LeftOutReason } from '../../../shared/lists.ts';
import { namedColumns, NOTE_HEADING } from './columns.ts';
import type { Layout } from './layout.ts';
import { itemsOf, type Item, type ListKind } from './lines.ts';
import { isComment, type Row } from './rows.ts';

/** In a blacklist, the last row of a spreadsheet would block a host named `total`. */
const TOTAL = /^((grand |sub)?totals?|합계|총계|소계):?$/i;
/** What people put in a cell for which they have nothing. */
const NO_VALUE = /^([\s,;"?–—-]*|#?n\/a|none|null|tbd|없음)$/i;

export interface Table extends Omit<Layout, 'delimiter'> {
  /** None in JSON. */
  delimiter?: string;
  rows(): Row[];
}

/** A lone `http://a.org/` was added below the table by hand. A lone `Amazon.com` may be a name with no address. */
function cellOf({ cells }: Row, column: number, kind: ListKind): string {
  const [first = ''] = cells;
  return cells[column] ?? (cells.length === 1 && /[/*:]/.test(first) && kind.resembles(first) ? first : '');
}

/** The items in one column, counted from 0, and one for each row that is left out. */
export function* readColumn(table: Table, column: number, kind: ListKind): Generator<Item> {
  const { header, headLine, delimiter } = table;
  const isNamed = namedColumns(header, kind).flat().includes(column);
  const headedNote = header?.cells.findIndex((cell) => NOTE_HEADING.test(cell)) ?? -1;
  const noteColumn = isNamed || headedNote >= 0 ? headedNote : column + 1;
  const whyLeftOut = (row: Row, cell: string): LeftOutReason | undefined => {
    if (isComment(row, kind)) return 'comment';
    // Tables that were pasted together repeat their header.
    if (row.line <= headLine || (cell && cell === header?.cells[column]) || kind.headings[1].test(cell))
      return 'heading';
    if (TOTAL.test(cell || (row.cells[0] ?? ''))) return 'total';
    return NO_VALUE.test(cell) ? 'empty-cell' : undefined;
  };

  for (const row of table.rows()) {
    const { cells, line } = row;
    const cell = cellOf(row, column, kind);
    const leftOut = whyLeftOut(row, cell);
    if (leftOut) {
      yield { text: cells.join(delimiter ?? ', '), note: '', line, leftOut };
      continue;
    }
    const mayBeCut = header && column === header.cells.length - 1 && cells[column + 1];
    const doubt = mayBeCut ? 'extra-cells' : undefined;
    for (const item of itemsOf(cell, line, kind)) yield { doubt, ...item, note: cells[noteColumn] || item.note };
  }
}

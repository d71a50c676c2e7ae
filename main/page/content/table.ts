// A table of data stays a table. One that only lays a page out is read cell by cell.
import { spansOf, type Block, type Span, type Table } from './blocks.ts';
import { holds, isHeading, type Element } from './tree.ts';

/** Spans are ignored past this column, so that a few bytes cannot ask for a vast grid. */
const MAX_SPANNED_COLUMNS = 64;
/** A longer cell with several paragraphs is a text of its own, as the post on a board's page is. */
const MAX_CELL_CHARS = 400;

type Read = (element: Element) => Block[];

const isCell = ({ name }: Element): boolean => name === 'td' || name === 'th';
const cellsOf = (row: Element): Element[] => row.elements.filter(isCell);

function rowsOf(part: Element): Element[] {
  return part.elements.flatMap((child) =>
    child.name === 'tr' ? [child] : child.name === 'caption' ? [] : rowsOf(child),
  );
}

const isHeader = (row: Element): boolean =>
  row.parent?.name === 'thead' || cellsOf(row).every(({ name, chars }) => name === 'th' || chars === 0);

function isLayout(table: Element, rows: Element[]): boolean {
  if (table.role === 'presentation' || table.role === 'none' || holds(table, ({ name }) => name === 'table'))
    return true;
  const cells = rows.flatMap(cellsOf);
  const caption = table.elements.find(({ name }) => name === 'caption');
  // Broken markup can leave text in no cell.
  if (cells.reduce((sum, { chars }) => sum + chars, caption?.chars ?? 0) < table.chars) return true;
  if (cells.some(({ name }) => name === 'th')) return false;
  const isFilled = (cell: Element): boolean => cell.chars > 0 || holds(cell, ({ attributes }) => !!attributes.alt);
  if (rows.every((row) => cellsOf(row).filter(isFilled).length < 2)) return true;
  // Cells of paragraphs are data if many rows are built alike, as in a list of options.
  const isRegular = rows.length > 1 && new Set(rows.map((row) => cellsOf(row).length)).size === 1;
  const maxChars = isRegular ? 4 * MAX_CELL_CHARS : MAX_CELL_CHARS;
  const isText = (cell: Element): boolean =>
    holds(cell, (inner) => isHeading(inner) || (!isRegular && /^(?:pre|ul|ol)$/.test(inner.name))) ||
    (cell.chars > maxChars && holds(cell, ({ isBlock, name }) => isBlock || name === 'br'));
  return cells.some(isText);
}

function spanOf(written: string | undefined): number {
  return Math.max(parseInt(written ?? '', 10) || 1, 1);
}

const hasLines = (block: Block): boolean => block.kind === 'code' && block.text.includes('\n');

/** Null for a layout table. A cell is one line, so code of several lines follows its row, and the table then goes on. */
export function tableBlocks(element: Element, read: Read): Block[] | null {
  const rows = rowsOf(element).filter((row) => cellsOf(row).length > 0);
  const [firstRow] = rows;
  if (!firstRow || isLayout(element, rows)) return null;
  const blocks = element.elements.filter(({ name }) => name === 'caption').flatMap(read);
  const hasColumns = rows.some((row) => cellsOf(row).length > 1);
  const hasHeader = isHeader(firstRow) && firstRow.chars > 0;
  /** Of each column, the last row that a cell above reaches. */
  const reach: number[] = [];
  let table: Table | null = null;
  let header: Span[][] | undefined;
  for (const [at, row] of rows.entries()) {
    const line: Span[][] = [];
    const after: Block[][] = [];
    const cells = cellsOf(row);
    for (const cell of cells) {
      while ((reach[line.length] ?? -1) >= at) line.push([]);
      const inner = read(cell);
      const isAlone = hasColumns && cells.length === 1 && cell.name === 'td';
      const isText = isAlone && (inner.length > 1 || cell.chars > MAX_CELL_CHARS);
      const end = isText ? 0 : inner.findIndex(hasLines);
      if (end >= 0) after.push(inner.splice(end));
      const first = line.push(spansOf(inner)) - 1;
      while (line.length < Math.min(first + spanOf(cell.attributes.colspan), MAX_SPANNED_COLUMNS)) line.push([]);
      for (let column = first; column < Math.min(line.length, MAX_SPANNED_COLUMNS); column++)
        reach[column] = at + spanOf(cell.attributes.rowspan) - 1;
    }
    if (line.some(({ length }) => length > 0)) {
      if (!table)
        blocks.push(
          (table = { kind: 'table', hasHeader: header ? true : at === 0 && hasHeader, rows: header ? [header] : [] }),
        );
      table.rows.push(line);
      if (at === 0 && hasHeader && row.chars <= MAX_CELL_CHARS && line.length <= MAX_SPANNED_COLUMNS) header = line;
    }
    for (const block of after.flat()) blocks.push(block);
    if (after.length > 0) table = null;
  }
  return blocks;
}

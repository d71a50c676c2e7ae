import { nameColumn, type ListOptions, type ParsedList } from '../../../shared/lists.ts';
import { CrawldeckError, toProblem, toWarning } from '../../../shared/problem.ts';
import { readColumn, type Table } from './cells.ts';
import { chooseColumn } from './columns.ts';
import { readJson } from './json.ts';
import { findLayout } from './layout.ts';
import { readLines, type Item, type ListKind } from './lines.ts';
import { readRows } from './rows.ts';

const MAX_LABEL_CHARS = 40;
const MAX_SAMPLE_ROWS = 200;

/** The items of a list, and how they were found. */
type Reading = Pick<ParsedList, 'columns' | 'column' | 'problems' | 'warnings'> & { items: Iterable<Item> };

function findTable(text: string, file: string, kind: ListKind): Table | undefined {
  const json = readJson(text, file);
  if (json) {
    const { header, rows } = json;
    return { header, above: [], body: rows.slice(0, MAX_SAMPLE_ROWS), headLine: 0, isTable: true, rows: () => rows };
  }
  const layout = findLayout(text, kind);
  return layout && { ...layout, rows: () => readRows(text, layout.delimiter) };
}

const isSameHeading = (a: string, b: string): boolean =>
  a.trim().normalize().toLowerCase() === b.trim().normalize().toLowerCase();

/** The wanted heading may be in a row that nothing else marks as the header. */
function withHeading(table: Table, wanted: string): { table: Table; column: number } {
  const isWanted = (cell: string): boolean => isSameHeading(cell, wanted);
  const header = [table.header, ...table.above, table.body[0]].find((row) => row?.cells.some(isWanted));
  if (!header) return { table, column: -1 };
  return { table: { ...table, header, headLine: header.line }, column: header.cells.findIndex(isWanted) };
}

function labelsOf({ header, body }: Table): string[] {
  const width = Math.max(header?.cells.length ?? 0, ...body.map(({ cells }) => cells.length));
  const labels = Array.from({ length: width }, (_, column) => (header ?? body[0])?.cells[column] ?? '');
  return width > 1 ? labels.map((label) => label.replace(/\s+/g, ' ').slice(0, MAX_LABEL_CHARS)) : [];
}

/** Reads one column of a table, or else whole lines. */
export function readItems(text: string, file: string, kind: ListKind, wanted: ListOptions['column']): Reading {
  const table = findTable(text, file, kind);
  const columns = table ? labelsOf(table) : [];
  const names = (indexes: number[]): string => indexes.map((index) => nameColumn(columns, index + 1)).join(', ');
  const reading: Reading = { columns, column: 0, problems: [], warnings: [], items: [] };
  const refuse = (error: CrawldeckError): Reading => ({ ...reading, column: null, problems: [toProblem(error)] });
  const read = (from: Table, column: number): Reading => ({
    ...reading,
    column: column + 1,
    items: readColumn(from, column, kind),
  });

  if (wanted === undefined) {
    if (!table?.isTable) return { ...reading, items: withDoubt(readLines(text, kind), table) };
    const { column, rivals } = chooseColumn(table.header, table.body, kind);
    const facts = { file, columns: names(rivals) };
    if (column === undefined) return refuse(new CrawldeckError('ambiguous-column', facts));
    if (rivals.length > 0) reading.warnings.push(toWarning('other-columns', { ...facts, column: names([column]) }));
    return read(table, column);
  }
  const number = /^\d+$/.test(String(wanted)) ? Number(wanted) : undefined;
  if (table && (number === undefined || number > 0)) {
    const found = number ? { table, column: number - 1 } : withHeading(table, String(wanted));
    if (found.column >= 0 && found.column < Math.max(1, columns.length)) return read(found.table, found.column);
  } else if (number === undefined ? isOnlyHeading(text, String(wanted)) : number <= 1) {
    // A table of one column is a plain list under its heading.
    return { ...reading, items: readLines(text, kind) };
  }
  const known = names([...columns.keys()]) || '1';
  return refuse(new CrawldeckError('no-such-column', { file, text: String(wanted), columns: known }));
}

function isOnlyHeading(text: string, wanted: string): boolean {
  const lines = text.split('\n', MAX_SAMPLE_ROWS);
  return lines.some((line) => isSameHeading(line.replaceAll('"', ''), wanted));
}

/** `a.org/docs,Docs` on every line may be a table after all. That is said once. */
function* withDoubt(items: Iterable<Item>, table: Table | undefined): Generator<Item> {
  let delimiter = table?.body.every(({ cells }) => cells.length > 1) ? table.delimiter : undefined;
  for (const item of items) {
    const isDoubtful = delimiter && !item.leftOut && item.text.includes(delimiter) && !/^(re|param):/i.test(item.text);
    if (isDoubtful) delimiter = undefined;
    yield isDoubtful ? { ...item, doubt: 'delimiter-in-entry' } : item;
  }
}

import Papa from 'papaparse';
import { splitNote, unquote, type Item, type ListKind } from './lines.ts';

const DELIMITERS = ['\t', ';', ','];
const SAMPLE_LINES = 200;
const NOTE_HEADING = /^(notes?|comments?|reason|description|메모|비고|설명|사유)$/i;
/** A URL that is complete here: whatever follows a comma is another cell, not more of its path or query. */
const FINISHED_URL = /^(\w+:\/\/)?[^/?]+$|^[^?]*(\/|\.[a-z]{2,5})$/i;

interface Row {
  cells: string[];
  line: number;
}

interface Layout {
  delimiter: string;
  column: number;
  noteColumn: number;
  /** The line of the header, or the last before the first entry. */
  headLine: number;
}

/** The entries in one column of a table. Undefined where the text is a plain list, commas in its URLs or not. */
export function readTable(text: string, kind: ListKind): Item[] | undefined {
  const lines = text.split('\n', SAMPLE_LINES);
  const sample = lines.map((line) => splitNote(line).content).join('\n');
  const layouts = DELIMITERS.filter((delimiter) => sample.includes(delimiter)).map((delimiter) => {
    const rows = readRows(sample, delimiter);
    return { headed: layoutByHeader(rows, delimiter, kind), bare: layoutByContent(rows, delimiter, kind) };
  });
  const layout = layouts.find(({ headed }) => headed)?.headed ?? layouts.find(({ bare }) => bare)?.bare;
  if (!layout) return undefined;
  return readRows(text, layout.delimiter)
    .filter(({ line }) => line > layout.headLine)
    .map(({ cells, line }) => {
      // A row without the cell is passed on whole, so that it is named rather than lost.
      const { content, note } = splitNote(cells[layout.column] ?? '');
      return { text: unquote(content) || cells.join(' ').trim(), note: cells[layout.noteColumn] || note, line };
    })
    .filter((item) => !kind.heading.test(item.text));
}

function readRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  let line = 1;
  // Papa Parse sees a quote only straight after the delimiter.
  const tight = text.replace(new RegExp(`(^|${delimiter}) +"`, 'gm'), '$1"');
  for (const written of Papa.parse<string[]>(tight, { delimiter, newline: '\n' }).data) {
    const cells = written.map((cell) => cell.trim());
    const isComment = cells[0]?.startsWith('#') && !(cells[0] === '#' && cells.slice(1).some(Boolean));
    if (!isComment && cells.some(Boolean)) rows.push({ cells, line });
    line += written.join('').split('\n').length;
  }
  return rows;
}

function layoutByHeader(rows: Row[], delimiter: string, kind: ListKind): Layout | undefined {
  const start = rows.findIndex(({ cells }) => cells.some(kind.resembles));
  const above = rows.slice(0, Math.max(start, 0));
  const header = above.findLast(({ cells }) => cells.length > 1 && cells.some((cell) => kind.heading.test(cell)));
  if (!header) return undefined;
  const named = header.cells.flatMap((cell, column) => (kind.heading.test(cell) ? column : []));
  const column = fullestColumn(rows.slice(start), named, kind);
  if (column === undefined) return undefined;
  const noteColumn = header.cells.findIndex((cell) => NOTE_HEADING.test(cell));
  return { delimiter, column, noteColumn, headLine: header.line };
}

function layoutByContent(rows: Row[], delimiter: string, kind: ListKind): Layout | undefined {
  const start = rows.findIndex(({ cells }) => cells.some(kind.resembles));
  const first = rows[start];
  if (!first || first.cells.length < 2) return undefined;
  const body = rows.slice(start);
  const column = fullestColumn(body, [...first.cells.keys()].slice(0, 100), kind) ?? 0;
  const filled = body.filter(({ cells }) => kind.resembles(cells[column] ?? ''));
  const hasHeader = rows[start - 1]?.cells.length === first.cells.length;
  const isRectangle = filled.every(({ cells }) => cells.length === first.cells.length);
  const holdsOnlyEntries = filled.every(
    ({ cells }) => cells.filter(kind.resembles).length > 1 && cells.filter(Boolean).every(kind.resembles),
  );
  const endsAtDelimiter = ({ cells }: Row): boolean => {
    const [cell = '', next = ''] = cells.slice(column);
    return !/^re:/i.test(cell) && (FINISHED_URL.test(cell) || /^$|\s/.test(next));
  };
  const isTable =
    hasHeader ||
    (!holdsOnlyEntries && (column > 0 || (isRectangle && (delimiter === '\t' || filled.some(endsAtDelimiter)))));
  if (!isTable) return undefined;
  return {
    delimiter,
    column,
    noteColumn: column + 1,
    headLine: hasHeader ? (rows[start - 1]?.line ?? 0) : titleEnd(rows.slice(0, start), kind),
  };
}

function titleEnd(above: Row[], kind: ListKind): number {
  const mistyped = above.find(({ cells }) => !cells.every(kind.isTitle));
  return mistyped ? mistyped.line - 1 : (above.at(-1)?.line ?? 0);
}

/** Whole URLs count for more than bare names, which may be a site's title. */
function fullestColumn(rows: Row[], columns: number[], kind: ListKind): number | undefined {
  const weigh = (cell = ''): number => (kind.resembles(cell) ? 2 + Number(cell.includes('://')) : 0);
  const scores = columns.map((column) => rows.reduce((sum, { cells }) => sum + weigh(cells[column]), 0));
  const best = Math.max(...scores);
  return best > 0 ? columns[scores.indexOf(best)] : undefined;
}

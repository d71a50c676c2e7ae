import { splitNote, unquote, type Item, type ListKind } from './lines.ts';
import { readRows, type Row } from './rows.ts';

const DELIMITERS = ['\t', ';', ','];
const MAX_SAMPLE_LINES = 200;
const MAX_SAMPLE_COLUMNS = 100;
const NOTE_HEADING = /^(notes?|comments?|reason|description|메모|비고|설명|사유)$/i;
/** A bare host, a folder or a file name. A comma after one of these is a delimiter, not more of the URL. */
const COMPLETE_URL = /^(\w+:\/\/)?[^/?*]+$|^[^?]*(\/\*?|\.[a-z]{2,5})$/i;

/** The first rows, as one delimiter splits them. */
interface Sample {
  delimiter: string;
  above: Row[];
  /** From the first row that holds an entry. */
  body: Row[];
}

interface Layout {
  delimiter: string;
  column: number;
  noteColumn: number;
  /** The last line of the title and header. */
  headLine: number;
}

/** The entries in one column of a table. Undefined where the text is a plain list, commas in its URLs or not. */
export function readTable(text: string, kind: ListKind): Item[] | undefined {
  const samples = sampleRows(text, kind);
  const layout = [
    ...samples.map((sample) => layoutByHeader(sample, kind)),
    ...samples.map((sample) => layoutByContent(sample, kind)),
  ].find(Boolean);
  if (!layout) return undefined;
  return readRows(text, layout.delimiter)
    .filter(({ cells, line }) => line > layout.headLine && !kind.heading.test(cells[layout.column] ?? ''))
    .map(({ cells, line }) => {
      const { content, note } = splitNote(cells[layout.column] ?? '');
      // A row that lacks the cell is passed on whole, so that it is reported rather than lost.
      return { text: unquote(content) || cells.join(' ').trim(), note: cells[layout.noteColumn] || note, line };
    });
}

function sampleRows(text: string, kind: ListKind): Sample[] {
  const lines = text.split('\n', MAX_SAMPLE_LINES).map((line) => splitNote(line).content);
  const start = lines.join('\n');
  return DELIMITERS.filter((delimiter) => start.includes(delimiter)).flatMap((delimiter) => {
    const rows = readRows(start, delimiter).map((row) => ({ ...row, cells: row.cells.slice(0, MAX_SAMPLE_COLUMNS) }));
    const first = rows.findIndex(({ cells }) => cells.some(kind.resembles));
    return first < 0 ? [] : { delimiter, above: rows.slice(0, first), body: rows.slice(first) };
  });
}

/** A title with a comma in it, such as `Sites, March`, is no header. */
function mayBeHeader({ cells, isSpaced }: Row, body: Row[]): boolean {
  const isSentence = isSpaced && !body.some((row) => row.isSpaced) && !cells.some((cell) => NOTE_HEADING.test(cell));
  return cells.length > 1 && !isSentence;
}

function layoutByHeader({ delimiter, above, body }: Sample, kind: ListKind): Layout | undefined {
  const header = above.findLast((row) => mayBeHeader(row, body) && row.cells.some((cell) => kind.heading.test(cell)));
  if (!header) return undefined;
  const named = header.cells.flatMap((cell, column) => (kind.heading.test(cell) ? column : []));
  const column = fullestColumn(body, named, kind);
  if (column === undefined) return undefined;
  const noteColumn = header.cells.findIndex((cell) => NOTE_HEADING.test(cell));
  return { delimiter, column, noteColumn, headLine: header.line };
}

function layoutByContent({ delimiter, above, body }: Sample, kind: ListKind): Layout | undefined {
  const width = Math.max(...body.map(({ cells }) => cells.length));
  const column = fullestColumn(body, [...Array(width).keys()], kind) ?? 0;
  const filled = body.filter(({ cells }) => kind.resembles(cells[column] ?? ''));
  const split = filled.filter(({ cells }) => cells.length > 1);
  if (split.length === 0) return undefined;
  const layout = { delimiter, column, noteColumn: column + 1 };

  const last = above.at(-1);
  if (last && mayBeHeader(last, body) && last.cells.length === split[0]?.cells.length) {
    return { ...layout, headLine: last.line };
  }
  const isRectangle = filled.every(({ cells }) => cells.length === width);
  const sure = split.filter(({ cells }) => isSurelyARow(cells, column, delimiter, kind));
  if (sure.length < (isRectangle ? 1 : split.length / 2)) return undefined;
  const mistyped = above.find(({ cells }) => !cells.filter(Boolean).every(kind.isTitle));
  return { ...layout, headLine: mistyped ? mistyped.line - 1 : (last?.line ?? 0) };
}

/** Tells a table's row from `a.org,b.org` (two entries) and from `a.org/map/37,127` (one entry with a comma). */
function isSurelyARow(cells: string[], column: number, delimiter: string, kind: ListKind): boolean {
  const filled = cells.filter(Boolean);
  if (filled.length > 1 && filled.every(kind.resembles)) return false;
  if (delimiter === '\t') return true;
  if (column > 0) return !kind.resembles(cells[0] ?? '');
  const [cell = '', next = ''] = cells;
  if (/^(re|param):/i.test(cell)) return false;
  return next === '' || /\s/.test(next) || (COMPLETE_URL.test(cell) && !/[=*]/.test(next));
}

/** Whole URLs count for more than bare names, which may be a site's title. */
function fullestColumn(rows: Row[], columns: number[], kind: ListKind): number | undefined {
  const weigh = (cell = ''): number => (kind.resembles(cell) ? 2 + Number(cell.includes('://')) : 0);
  const scores = columns.map((column) => rows.reduce((sum, { cells }) => sum + weigh(cells[column]), 0));
  const best = Math.max(...scores);
  return best > 0 ? columns[scores.indexOf(best)] : undefined;
}

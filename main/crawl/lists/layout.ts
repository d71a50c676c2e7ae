import { namedColumns, NOTE_HEADING } from './columns.ts';
import { splitNote, withoutBullet, type ListKind } from './lines.ts';
import { isComment, readRows, type Row } from './rows.ts';
import { isProse } from './url-text.ts';

const DELIMITERS = ['\t', ';', ',', '|'];
const MAX_SAMPLE_LINES = 200;
const MAX_SAMPLE_COLUMNS = 100;
/** A bare host, a folder or a file name. A comma after one of these is a delimiter, not more of the URL. */
const COMPLETE_URL = /^(\w+:\/\/)?[^/?*]+$|^[^?]*(\/\*?|\.[a-z]{2,5})$/i;

/** The first rows, as one delimiter splits them. */
interface Sample {
  delimiter: string;
  above: Row[];
  /** From the first row that holds an entry. */
  body: Row[];
}

export interface Layout extends Sample {
  header?: Row;
  /** The last line of the title and header. */
  headLine: number;
  /** False for lines that can be split but need not be, such as `a.org/map/37,127`. */
  isTable: boolean;
}

/** Undefined where no delimiter splits the text. */
export function findLayout(text: string, kind: ListKind): Layout | undefined {
  const lines = text.split('\n', MAX_SAMPLE_LINES).map((line) => (kind.isFormatted?.(line) ? '' : line));
  const samples = sampleRows(
    lines.map((line) => withoutListMarks(line, kind)),
    kind,
  );
  const layout = [
    ...samples.map((sample) => layoutByHeader(sample, kind)),
    ...samples.map((sample) => layoutByContent(sample, kind)),
    ...samples.map((sample) => layoutByShape(sample, kind)),
  ].find(Boolean);
  // In a table, what looked like a note may hide more cells.
  const whole = layout && sampleRows(lines, kind).find(({ delimiter }) => delimiter === layout.delimiter);
  if (whole) return { ...layout, body: whole.body.filter(({ line }) => line > layout.headLine) };
  const first = samples.find(({ body }) => body.some(({ cells }) => cells.length > 1));
  return first && { ...first, headLine: first.above.at(-1)?.line ?? 0, isTable: false };
}

/** Bullets and notes make no table: `- a.org, b.org`, `a.org # ads, mostly`. But `Shop #1,a.org` has no note. */
function withoutListMarks(line: string, kind: ListKind): string {
  const bare = withoutBullet(line).trim();
  const { content } = splitNote(bare);
  const [firstWord = ''] = content.split(/[,;]?\s/, 1);
  const isName = /^ #( ?\d|\S)/.test(bare.slice(content.length)) && !kind.resembles(firstWord);
  // Trimmed, a row would lose its empty first cell.
  return isName || bare.startsWith('#') || content === line.trim() ? line : content;
}

function sampleRows(lines: string[], kind: ListKind): Sample[] {
  const start = lines.join('\n');
  return DELIMITERS.filter((delimiter) => start.includes(delimiter)).map((delimiter) => {
    const rows = readRows(start, delimiter)
      .map((row) => ({ ...row, cells: row.cells.slice(0, MAX_SAMPLE_COLUMNS) }))
      .filter((row) => !isComment(row, kind));
    const first = Math.max(
      0,
      rows.findIndex(({ cells }) => cells.some(kind.resembles)),
    );
    return { delimiter, above: rows.slice(0, first), body: rows.slice(first) };
  });
}

/** A title with a comma in it, such as `Sites, March`, is no header. */
function mayBeHeader({ cells, isSpaced }: Row, body: Row[]): boolean {
  const isLikeBody = body.some((row) => row.isSpaced || row.cells.findIndex((cell) => cell.includes('://')) > 0);
  const isSentence = isSpaced && !isLikeBody && !cells.some((cell) => NOTE_HEADING.test(cell));
  return cells.length > 1 && !isSentence;
}

function layoutByHeader(sample: Sample, kind: ListKind): Layout | undefined {
  const { above, body } = sample;
  const namesEntries = (row: Row): boolean => {
    // A title has such words too: `Our sites,,`. It does not fill the width of the table.
    const filled = row.cells.filter(Boolean).length;
    const isFull = filled > Math.max(1, row.cells.length / 2) && body.some(({ cells }) => cells.length > 1);
    const named = namedColumns(row, kind).slice(0, isFull ? undefined : -1);
    return named.flat().some((column) => body.some(({ cells }) => kind.resembles(cells[column] ?? '')));
  };
  const header = above.findLast((row) => mayBeHeader(row, body) && namesEntries(row));
  return header && { ...sample, header, headLine: header.line, isTable: true };
}

function layoutByContent(sample: Sample, kind: ListKind): Layout | undefined {
  const { delimiter, above, body } = sample;
  const width = Math.max(0, ...body.map(({ cells }) => cells.length));
  const column = fullestColumn(body, width, kind);
  const filled = body.filter(({ cells }) => kind.resembles(cells[column] ?? ''));
  const split = filled.filter(({ cells }) => cells.length > 1);
  if (split.length === 0) return undefined;

  const header = above.at(-1);
  const fits = header?.cells.length === split[0]?.cells.length && isProse(header?.cells[column] ?? '');
  if (header && fits && mayBeHeader(header, body)) return { ...sample, header, headLine: header.line, isTable: true };
  const isRectangle = filled.every(({ cells }) => cells.length === width);
  const sure = split.filter(({ cells }) => isSurelyARow(cells, column, delimiter, kind));
  if (sure.length < (isRectangle ? 1 : split.length / 2)) return undefined;
  const mistyped = above.find(({ cells }) => !cells.filter(Boolean).every(kind.isTitle));
  return { ...sample, headLine: mistyped ? mistyped.line - 1 : (header?.line ?? 0), isTable: true };
}

/** A header that names the column, over rows of its own width or over none. No cell there need be an entry. */
function layoutByShape(sample: Sample, kind: ListKind): Layout | undefined {
  const [header, ...body] = [...sample.above, ...sample.body];
  if (!header || !mayBeHeader(header, body) || !header.cells.every((cell) => cell && isProse(cell))) return undefined;
  const fits = body.every(({ cells }) => cells.length === header.cells.length);
  if (!fits || namedColumns(header, kind).flat().length === 0) return undefined;
  return { ...sample, above: [header], body, header, headLine: header.line, isTable: true };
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
function fullestColumn(rows: Row[], width: number, kind: ListKind): number {
  const weigh = (cell = ''): number => (kind.resembles(cell) ? 2 + Number(cell.includes('://')) : 0);
  const scores = Array.from({ length: width }, (_, column) =>
    rows.reduce((sum, row) => sum + weigh(row.cells[column]), 0),
  );
  return scores.indexOf(Math.max(...scores));
}

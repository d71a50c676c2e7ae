import Papa from 'papaparse';
import type { ListKind } from './lines.ts';

export interface Row {
  cells: string[];
  line: number;
  /** A space follows a delimiter, as it does in prose. */
  isSpaced: boolean;
}

/** The rows of a table, less the empty ones. */
export function readRows(text: string, delimiter: string): Row[] {
  // Papa Parse sees a quote only straight after the delimiter.
  const tight = text.replace(new RegExp(`(^|[${delimiter}]) +"`, 'gm'), '$1"');
  const parse = (part: string): Papa.ParseResult<string[]> => Papa.parse(part, { delimiter, newline: '\n' });
  const { data, errors } = parse(tight);
  // A quote that is never closed must cost its own line at most.
  const records = errors.length === 0 ? data : tight.split('\n').map((line) => parse(line).data[0] ?? []);

  const rows: Row[] = [];
  let line = 1;
  for (const record of records) {
    const cells = record.map((cell) => cell.trim());
    const isSpaced = record.slice(1).some((cell) => cell.startsWith(' '));
    if (cells.some(Boolean)) rows.push({ cells, line, isSpaced });
    line += record.join('').split('\n').length;
  }
  return rows;
}

/** `# Sites`, `# Old,a.org` and `#a.org,Old` are comments. `#,URL`, `#1,a.org` and `#tag,a.org` are rows. */
export function isComment({ cells: [first = '', ...others] }: Row, kind: ListKind): boolean {
  if (!first.startsWith('#')) return false;
  if (others.length === 0 || kind.resembles(first.slice(1).trim())) return true;
  if (/^# ?\d+$/.test(first)) return false;
  const hasEntry = others.some(kind.resembles);
  return first === '#' ? hasEntry : !hasEntry || /^#+\s/.test(first);
}

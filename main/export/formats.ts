import Papa from 'papaparse';
import { safeJson, withoutControls } from '../../shared/plain-text.ts';

export type Format = 'jsonl' | 'csv';
export type Row = Record<string, unknown>;

/** Without it Excel reads UTF-8 as a legacy code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Excel spills a longer cell into rows of its own, which garbles the table and lets any text begin a cell. */
export const MAX_CELL_LENGTH = 32_000;
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

function toCell(value: unknown): string | number | boolean | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const text = typeof value === 'string' ? withoutControls(value, { keepLines: true }) : safeJson(value);
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

/** One piece of a file. The pieces of one export, joined, are the file. */
export function formatRows(format: Format, columns: readonly string[], rows: Row[], first: boolean): string {
  if (format === 'jsonl')
    return rows
      .map((row) => `${safeJson(Object.fromEntries(columns.map((column) => [column, row[column] ?? null])))}\n`)
      .join('');
  const lines = [...(first ? [[...columns]] : []), ...rows.map((row) => columns.map((column) => toCell(row[column])))];
  return lines.length === 0
    ? ''
    : `${first ? BYTE_ORDER_MARK : ''}${Papa.unparse(lines, { escapeFormulae: FORMULA_START })}\r\n`;
}

import Papa from 'papaparse';
import { safeJson, withoutControls } from '../../shared/plain-text.ts';

export type Format = 'jsonl' | 'csv';
export type Row = Record<string, unknown>;

/** Without it Excel reads UTF-8 as a legacy code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

function toCell(value: unknown): string | number | boolean | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  return typeof value === 'string' ? withoutControls(value, { keepLines: true }) : safeJson(value);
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

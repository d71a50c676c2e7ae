import Papa from 'papaparse';
import { safeJson, withoutControls } from '../../shared/plain-text.ts';

export type Row = Record<string, unknown>;

/** Without it Excel reads UTF-8 as a legacy code page. */
const BYTE_ORDER_MARK = '\uFEFF';
/** Excel spills a longer cell into rows of its own, which garbles the table and lets any text begin a cell. */
const MAX_CELL_CHARS = 32_000;
/** A spreadsheet would run such a cell as a formula, so it gets an apostrophe before it. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

function toCell(value: unknown): string | number | boolean | null {
  if (value === null || value === undefined) return null;
  if (typeof value === 'number' || typeof value === 'boolean') return value;
  const text = typeof value === 'string' ? withoutControls(value, { keepLines: true }) : safeJson(value);
  return text.length > MAX_CELL_CHARS ? `${text.slice(0, MAX_CELL_CHARS - 1).replace(/\p{Cs}$/u, '')}…` : text;
}

function toJsonLine(columns: string[], row: Row): string {
  return `${safeJson(Object.fromEntries(columns.map((column) => [column, row[column] ?? null])))}\n`;
}

/** One piece of a file. The `first` piece of a CSV file has the header. */
export function formatRows(format: 'jsonl' | 'csv', columns: string[], rows: Row[], first: boolean): string {
  if (format === 'jsonl') return rows.map((row) => toJsonLine(columns, row)).join('');
  const lines = [...(first ? [columns] : []), ...rows.map((row) => columns.map((column) => toCell(row[column])))];
  if (lines.length === 0) return '';
  return `${first ? BYTE_ORDER_MARK : ''}${Papa.unparse(lines, { escapeFormulae: FORMULA_START })}\r\n`;
}

export const isoTime = (at: number | null): string | null => (at === null ? null : new Date(at).toISOString());

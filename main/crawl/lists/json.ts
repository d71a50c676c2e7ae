import { CrawldeckError } from '../../../shared/problem.ts';
import type { Row } from './rows.ts';

/** `[::1]`, `[Docs](...)` and `{any}/a` begin entries, not JSON. */
const JSON_START = /^\s*(\[\s*["'{[\]]|\[\s*https?:[^\]]*\]\s*$|\{\s*")/;
const MAX_KEYS = 100;

/** The line on which each value begins at this depth of brackets. */
function linesOfValues(text: string, wanted: number): number[] {
  const lines: number[] = [];
  let [line, depth] = [1, 0];
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[\w.+-]+|[[\]{}\n]/g)) {
    if (token === '\n') line++;
    else if (token === ']' || token === '}') depth--;
    else {
      if (depth === wanted) lines.push(line);
      if (token === '[' || token === '{') depth++;
    }
  }
  return lines;
}

function parseValues(text: string, isArray: boolean): unknown[] {
  const parse = (json: string): unknown => JSON.parse(json);
  try {
    return isArray
      ? (parse(text) as unknown[])
      : text
          .split('\n')
          .filter((line) => line.trim())
          .map(parse);
  } catch {
    return [null];
  }
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const cellOf = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');

/** An array of strings, an array of records, or a record a line, as a table. Undefined if the text is not JSON. */
export function readJson(text: string, file: string): { header?: Row; rows: Row[] } | undefined {
  if (!JSON_START.test(text)) return undefined;
  const isArray = text.trimStart().startsWith('[');
  const values = parseValues(text, isArray);
  const toRows = (records: string[][]): Row[] => {
    const lines = linesOfValues(text, Number(isArray));
    return records.map((cells, index) => ({ cells, line: lines[index] ?? 1, isSpaced: false }));
  };
  if (values.every((value) => typeof value === 'string')) return { rows: toRows(values.map((one) => [cellOf(one)])) };
  const records = values.every(isRecord) ? values : [];
  const withText = records.flatMap((record) => Object.keys(record).filter((key) => cellOf(record[key])));
  const keys = [...new Set(withText)].slice(0, MAX_KEYS);
  if (keys.length === 0) throw new CrawldeckError('bad-json-list', { file });
  const rows = toRows(records.map((record) => keys.map((key) => cellOf(record[key]))));
  return { header: { cells: keys, line: 0, isSpaced: false }, rows };
}

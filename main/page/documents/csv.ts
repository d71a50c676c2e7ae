import Papa from 'papaparse';
import { MAX_TEXT_CHARS } from '../limits.ts';
import type { DocumentText } from './text.ts';

const DELIMITERS = [',', '\t', ';', '|'];
const MAX_SAMPLE_CHARS = 16 * 1024;
/** Excel's own line above the table. */
const DELIMITER_LINE = /^"?sep=(.)"?\n/i;
/** How exporters keep Excel from dropping the zeros of `="007"`. */
const TEXT_FORMULA = /^="([^"]*)"$/;

/**
 * The delimiter under which the most rows are equally wide, and then the widest. Papa's own guess fails on a title
 * above the table, and takes the commas of `1,5;2,5`.
 */
function delimiterOf(sample: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rowsByWidth = new Map<number, number>([[0, 0]]);
    for (const { length } of Papa.parse<string[]>(sample, { delimiter, newline: '\n' }).data) {
      if (length > 1) rowsByWidth.set(length, (rowsByWidth.get(length) ?? 0) + 1);
    }
    const [width = 0, rows = 0] = [...rowsByWidth].sort((one, other) => other[1] - one[1])[0] ?? [];
    return { delimiter, rows, width };
  });
  return scores.sort((one, other) => other.rows - one.rows || other.width - one.width)[0]?.delimiter ?? ',';
}

/** Values stay as they are written: nothing is taken for a date or a number. */
export function read(written: string, text: DocumentText): void {
  const lines = written.slice(0, 4 * MAX_TEXT_CHARS).replace(/\r\n?/g, '\n');
  const [line = '', named] = DELIMITER_LINE.exec(lines) ?? [];
  const table = lines.slice(line.length);
  Papa.parse<string[]>(table, {
    delimiter: named ?? delimiterOf(table.slice(0, MAX_SAMPLE_CHARS)),
    newline: '\n',
    step({ data }, parser) {
      text.addRow(data.map((cell) => cell.replace(TEXT_FORMULA, '$1')));
      if (text.isFull) parser.abort();
    },
  });
}

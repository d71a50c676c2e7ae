// How long a file of 1 MB takes to be read and made ready for the index. `npm run bench:documents [-- FORMAT...]`
import { relationshipsOf } from '../../main/demo/documents.ts';
import { createReader } from '../../main/service/reading/reader-pool.ts';
import {
  biff,
  compoundOf,
  f64,
  hwpOf,
  hwpParagraphs,
  officeOf,
  u16,
  workbookOf,
  writers,
} from '../../test/page/documents/files.ts';
import { taskOf } from '../../test/page/tasks.ts';

const FILE_BYTES = 1_000_000;
const MAX_SECONDS = 1;
const RUNS = 3;

let state = 1;
const random = (below: number) => (state = (state * 48_271) % 2_147_483_647) % below;
const listOf = <Item>(length: number, item: (index: number) => Item) => Array.from({ length }, (_, at) => item(at));

const hangul = () => String.fromCharCode(0xac00 + 28 * random(399));
const latin = () => 'bdfgklmnprstvz'.charAt(random(14)) + 'aeiou'.charAt(random(5));
const vocabulary = listOf(20_000, (at) => listOf(2 + random(3), at % 2 ? hangul : latin).join(''));
/** Few words are common and most are rare, as in real text. */
const word = () => vocabulary[Math.floor(vocabulary.length ** (random(10_000) / 10_000)) - 1];
const lines = (count: number) => listOf(count, () => listOf(20, word).join(' '));

/** A date, an amount and a share in each row, so that every cell needs formatting. */
const FORMATS = [14, 3, 10];
const values = () => [40_000 + random(9000), random(1e8), random(1e4) / 1e4];

function formattedXlsx(rows: number) {
  const row = (at: number) =>
    values().map((value, style) => `<c r="${'ABC'[style]}${at + 1}" s="${style}"><v>${value}</v></c>`);
  return officeOf('spreadsheetml.sheet', {
    'main/part.xml': '<workbook><sheet name="Sheet1" r:id="rId1"/></workbook>',
    'main/_rels/part.xml.rels': relationshipsOf(['worksheet', 'sheet.xml'], ['styles', 'styles.xml']),
    'main/styles.xml': `<cellXfs>${FORMATS.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs>`,
    'main/sheet.xml': `<sheetData>${listOf(rows, (at) => `<row r="${at + 1}">${row(at).join('')}</row>`).join('')}</sheetData>`,
  });
}

function formattedXls(rows: number) {
  const cells = listOf(rows, (row) => values().map((value, style) => biff(0x203, u16(row, style, style), f64(value))));
  const styles = FORMATS.map((id) => biff(0xe0, u16(0, id)));
  return compoundOf({ Workbook: workbookOf(styles, cells.flat()) });
}

/** Each makes a file of so many paragraphs or rows, with no picture to fill it. */
const files: [name: string, make: (count: number) => Buffer | Promise<Buffer>][] = [
  ...Object.entries(writers).map(([type, write]): (typeof files)[number] => [type, (count) => write(lines(count))]),
  ['hwp for distribution', (count) => hwpOf([Buffer.concat(lines(count).map((line) => hwpParagraphs(line)))], 5)],
  ['xlsx of numbers', formattedXlsx],
  ['xls of numbers', formattedXls],
];

const chosen = process.argv.slice(2);
const reader = createReader({ threads: 1 });
const rows = [];
for (const [name, make] of files) {
  const type = name.split(' ')[0] ?? '';
  if (chosen.length > 0 && !chosen.includes(type)) continue;
  const sample = await make(3000);
  const body = await make(Math.ceil((3000 * FILE_BYTES) / sample.length));
  const task = taskOf(body, 'application/octet-stream', { url: `http://localhost/file.${type}` });
  const [seconds, cpuSeconds]: [number[], number[]] = [[], []];
  let words = 0;
  for (let run = 0; run < RUNS; run++) {
    const [start, cpuBefore] = [performance.now(), process.cpuUsage()];
    const result = await reader.read(task);
    const { user, system } = process.cpuUsage(cpuBefore);
    seconds.push((performance.now() - start) / 1000);
    cpuSeconds.push((user + system) / 1e6);
    if (result.kind !== 'page' || result.cut?.textCut) throw new Error(`The ${name} was not read whole.`);
    words = result.document.length;
  }
  const median = (list: number[]) => Number(list.toSorted((one, other) => one - other)[1]?.toFixed(2));
  const first = Number(seconds[0]?.toFixed(2));
  rows.push({
    format: name,
    bytes: body.length,
    words,
    'first, s': first,
    'median, s': median(seconds),
    'CPU, s': median(cpuSeconds),
  });
  if (median(seconds) > MAX_SECONDS) process.exitCode = 1;
}
await reader.close();
console.table(rows);
if (process.exitCode) console.error(`A format took more than ${MAX_SECONDS} s.`);

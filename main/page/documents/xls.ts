import { numberOfRk, recordsOf, type BiffRecord } from './biff.ts';
import { CellFormats, headerText } from './cells.ts';
import type { Compound } from './compound.ts';
import { readSummary } from './summary.ts';
import type { DocumentText } from './text.ts';
import { damaged, encrypted } from './unread.ts';

const Global = {
  dateMode: 0x22,
  password: 0x2f,
  codePage: 0x42,
  sheet: 0x85,
  style: 0xe0,
  strings: 0xfc,
  format: 0x41e,
};
const Cell = {
  formula: 0x06,
  manyRk: 0xbd,
  richLabel: 0xd6,
  shared: 0xfd,
  number: 0x203,
  label: 0x204,
  boolean: 0x205,
  rk: 0x27e,
};
const Other = {
  end: 0x0a,
  header: 0x14,
  footer: 0x15,
  textBox: 0x1b6,
  link: 0x1b8,
  result: 0x207,
  begin: 0x809,
  chartText: 0x100d,
};
const CELL_TYPES = new Set(Object.values(Cell));
const EXCEL_97 = 0x600;
/** A link's record has its label, which may be an address too, and then its target. */
const ADDRESS = /https?:\/\/[^\0]+/gi;

/** Takes the records of Excel 5 to 2003 in order: first the workbook's, then each sheet's. */
class Workbook {
  private readonly formats = new CellFormats();
  private readonly strings: string[] = [];
  /** By the offset at which the sheet begins. */
  private readonly sheetNames = new Map<number, string>();
  /** Set only before Excel 97, whose strings are Unicode. */
  private codePage: number | undefined;
  /** 2 in a chart on a sheet, which has copies of the cells that it shows. */
  private depth = 0;
  private readonly row: string[] = [];
  private rowNumber = -1;

  constructor(private readonly text: DocumentText) {}

  take(record: BiffRecord): void {
    const { type, data, offset } = record;
    if (offset === 0 && type !== Other.begin) throw damaged('it holds no workbook');
    if (offset === 0 && data.readUInt16LE(0) !== EXCEL_97) this.codePage = 0;
    if (type === Other.begin) {
      this.depth++;
      this.text.addParagraph(this.sheetNames.get(offset) ?? '', 2);
    } else if (type === Other.end) {
      this.depth--;
      this.endRow();
    } else if (!CELL_TYPES.has(type)) {
      this.takeGlobal(record);
      this.takeText(record);
    } else if (this.depth === 1) {
      if (data.readUInt16LE(0) !== this.rowNumber) this.endRow();
      this.rowNumber = data.readUInt16LE(0);
      this.text.fillTo(this.row, data.readUInt16LE(2));
      this.takeCell(record);
    }
  }

  endRow(): void {
    this.text.addRow(this.row.splice(0));
  }

  private string(record: BiffRecord, lengthBytes: 1 | 2): string {
    return record.string(record.number(lengthBytes), this.codePage);
  }

  /** Excel 97 widened the length of these strings. */
  private shortString(record: BiffRecord): string {
    return this.string(record, this.codePage === undefined ? 2 : 1);
  }

  private takeGlobal(record: BiffRecord): void {
    const { type, data } = record;
    if (type === Global.password) throw encrypted();
    if (type === Global.codePage && this.codePage !== undefined) this.codePage = data.readUInt16LE(0);
    else if (type === Global.dateMode) this.formats.countsFrom1904 = data[0] === 1;
    else if (type === Global.style) this.formats.styles.push(data.readUInt16LE(2));
    else if (type === Global.format) this.formats.codes.set(record.number(2), this.shortString(record));
    else if (type === Global.sheet) this.sheetNames.set(record.number(4), this.string(record.skip(2), 1));
    else if (type === Global.strings) {
      const count = record.skip(4).number(4);
      while (this.strings.length < count && !record.isAtEnd) this.strings.push(this.string(record, 2));
    }
  }

  private takeCell(record: BiffRecord): void {
    const { type, data } = record;
    const show = (value: number, styleAt = 4): number =>
      this.row.push(this.formats.show(value, data.readUInt16LE(styleAt)));
    // An error, such as #DIV/0!, is stored in a boolean's place.
    const showBoolean = (at: number, isBoolean: boolean): unknown =>
      isBoolean && this.row.push(data[at] ? 'TRUE' : 'FALSE');
    if (type === Cell.shared) this.row.push(this.strings[data.readUInt32LE(6)] ?? '');
    else if (type === Cell.label || type === Cell.richLabel) this.row.push(this.string(record.skip(6), 2));
    else if (type === Cell.rk) show(numberOfRk(data.readInt32LE(6)));
    else if (type === Cell.manyRk)
      for (let at = 4; at + 8 <= data.length; at += 6) show(numberOfRk(data.readInt32LE(at + 2)), at);
    else if (type === Cell.boolean) showBoolean(6, data[7] === 0);
    // A formula's result that is no number is marked as NaN. A string then follows in a record of its own.
    else if (type === Cell.number || data.readUInt16LE(12) !== 0xffff) show(data.readDoubleLE(6));
    else showBoolean(8, data[6] === 1);
  }

  private takeText(record: BiffRecord): void {
    const { type, data, continued } = record;
    if (type === Other.result) this.row.push(this.string(record, 2));
    else if (type === Other.chartText) this.addAfterRow(this.string(record.skip(2), 1));
    else if ((type === Other.header || type === Other.footer) && data.length > 0) {
      this.addAfterRow(headerText(this.shortString(record)));
    } else if (type === Other.textBox && continued.length > 0) {
      // A comment is a text box too. Its characters begin with the next record.
      this.addAfterRow(record.skip(data.length).characters(data.readUInt16LE(10), 0));
    } else if (type === Other.link) this.text.addLink(data.toString('utf16le').match(ADDRESS)?.at(-1));
  }

  private addAfterRow(text: string): void {
    this.endRow();
    this.text.addParagraph(text);
  }
}

export function read(file: Compound, text: DocumentText): void {
  const workbook = new Workbook(text);
  for (const record of recordsOf(file.read(file.has('Workbook') ? 'Workbook' : 'Book'))) {
    if (text.isFull) break;
    workbook.take(record);
  }
  workbook.endRow();
  text.metadata = readSummary(file, '\x05SummaryInformation');
}

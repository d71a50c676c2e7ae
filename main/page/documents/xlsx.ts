import { CellFormats, headerText } from './cells.ts';
import { OfficePackage } from './office.ts';
import type { DocumentText } from './text.ts';
import { unsupported } from './unread.ts';
import { elementsOf, prefixed, walkXml, type Attributes } from './xml.ts';
import type { Zip } from './zip.ts';

const HEADER_OR_FOOTER = /^(?:odd|even|first)(?:Header|Footer)$/;
/** Excel's own limit. */
const MAX_COLUMNS = 16_384;
/** More than the text of a page can hold. */
const MAX_SHARED_STRINGS = 2_000_000;

/** Excel writes a control character as `_x000D_`. */
const unescaped = (text: string): string =>
  text.includes('_x')
    ? text.replace(/_x([\dA-F]{4})_/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    : text;

/** Gathers the characters of one value. `rPh` holds a Japanese word's reading, and `f` a formula. */
class Value {
  private characters = '';
  private isOpen = false;
  private isReading = false;

  open(name: string): void {
    if (name === 'rPh') this.isReading = true;
    this.isOpen = name === 'v' || (name === 't' && !this.isReading) || (name.length > 8 && HEADER_OR_FOOTER.test(name));
  }

  add(text: string): void {
    if (this.isOpen) this.characters += text;
  }

  close(name: string): void {
    if (name === 'rPh') this.isReading = false;
    this.isOpen = false;
  }

  take(): string {
    const { characters } = this;
    this.characters = '';
    return unescaped(characters);
  }
}

function readStrings(bytes: Buffer): string[] {
  const strings: string[] = [];
  const value = new Value();
  walkXml(bytes, {
    open: (name) => value.open(name),
    text: (text) => value.add(text),
    close: (name) => (name === 'si' ? void strings.push(value.take()) : value.close(name)),
    isDone: () => strings.length >= MAX_SHARED_STRINGS,
  });
  return strings;
}

function readFormats(bytes: Buffer, formats: CellFormats): void {
  for (const { parent, attributes } of elementsOf(bytes, 'numFmt', 'xf')) {
    const id = Number(attributes.numFmtId ?? 0);
    if (parent === 'numFmts') formats.codes.set(id, attributes.formatCode ?? '');
    if (parent === 'cellXfs') formats.styles.push(id);
  }
}

/** `B7` is in column 1. */
function columnOf(reference = ''): number {
  const letters = [...(/^[A-Z]{1,3}/.exec(reference)?.[0] ?? 'A')];
  return letters.reduce((column, letter) => 26 * column + parseInt(letter, 36) - 9, 0) - 1;
}

function readSheet(bytes: Buffer, strings: string[], formats: CellFormats, text: DocumentText): void {
  const value = new Value();
  let cell: Attributes = {};
  const row: string[] = [];
  const shown = (stored: string): string => {
    const { t: type = 'n', s: style = 0 } = cell;
    if (stored === '') return '';
    if (type === 's') return strings[Number(stored)] ?? '';
    if (type === 'b') return stored === '1' || stored === 'true' ? 'TRUE' : 'FALSE';
    if (type === 'd') return stored.replace(/T00:00:00[.0Z]*$/, '').replace('T', ' ');
    return type === 'n' && Number.isFinite(Number(stored)) ? formats.show(Number(stored), Number(style)) : stored;
  };
  walkXml(bytes, {
    open(name, attributes) {
      if (name === 'c') cell = attributes;
      if (name === 'c' && text.keepsCells) text.fillTo(row, columnOf(cell.r));
      value.open(name);
    },
    text: (more) => value.add(more),
    close(name) {
      value.close(name);
      if (name === 'c') row.push(shown(value.take()));
      if (name === 'row' || row.length >= MAX_COLUMNS) text.addRow(row.splice(0));
      else if (name.length > 8 && HEADER_OR_FOOTER.test(name)) text.addParagraph(headerText(value.take()));
    },
    isDone: () => text.isFull,
  });
}

/** Each sheet under its name, a row to a line. A formula gives the result that was saved with it. */
export async function read(zip: Zip, text: DocumentText): Promise<void> {
  const file = new OfficePackage(zip, text);
  const main = await file.open('xl/workbook.xml');
  if (main.endsWith('.bin')) throw unsupported('XLSB');
  const related = await file.relationshipsOf(main);
  const formats = new CellFormats();
  let strings: string[] = [];
  for (const { type, target } of related.filter((part) => zip.has(part.target))) {
    if (type === 'sharedStrings') strings = readStrings(await zip.read(target));
    if (type === 'styles') readFormats(await zip.read(target), formats);
  }
  const parts = new Map(related.map(({ id, target }) => [id, target]));
  for (const { name, attributes } of elementsOf(await zip.read(main), 'workbookPr', 'sheet')) {
    if (name === 'workbookPr') formats.countsFrom1904 ||= /^(?:1|true)$/.test(attributes.date1904 ?? '');
    if (name !== 'sheet') continue;
    // A module of macros is listed as a sheet, and has no part.
    const part = parts.get(prefixed(attributes, 'id') ?? '');
    const bytes = part && (await file.take(part));
    if (!bytes) continue;
    text.addParagraph(attributes.name ?? '', 2);
    readSheet(bytes, strings, formats, text);
    await file.readRelated(part);
  }
}
